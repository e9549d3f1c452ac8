package cli_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

const castLog = `[2026-03-14 12:59:59,800] CurrentHoldKey: Run | ForwardCommand: WalkForward
[2026-03-14 12:59:59,810] CurPos: 0xA9B40001 [12.000000 12.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
[2026-03-14 01:00:00,600] CurrentHoldKey: Run
[2026-03-14 01:00:00,610] CurPos: 0xA9B40001 [12.000000 18.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
[2026-03-14 02:59:59,800] CurPos: 0xA9B40001 [50.000000 50.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
`

func variant(t *testing.T, name string) string {
	t.Helper()
	return string(testkit.Captured(t, "variants/"+name))
}

func TestEachFormOfACaptureGivesTheSameRun(t *testing.T) {
	want := run(t, string(testkit.Captured(t, "sample.pcap")), "import", "-")
	want.expect(t, 0, "s\nnote The model followed")
	if !strings.HasPrefix(want.stderr, "motionlab: The model followed") {
		t.Errorf("standard error has %q, want the count of legs", want.stderr)
	}
	for _, words := range []string{
		"real.pcapng", "unordered.pcapng", "tsoffset.pcapng", "pppoe.pcap",
		"two-link-types.pcapng", "old-packet-blocks.pcapng",
		"port-19000.pcap --port 19000", "two-clients.pcap --client 1",
	} {
		name, flags, _ := strings.Cut(words, " ")
		if got := run(t, variant(t, name), strings.Fields("import - "+flags)...); got != want {
			t.Errorf("%s: got status %d, %q and\n%.400s", words, got.status, got.stderr, got.stdout)
		}
	}
}

func TestWhatIsSaidOfACapture(t *testing.T) {
	for _, c := range []struct {
		name, args string
		status     int
		want       string
	}{
		{"two-clients.pcap", "import -", 2, "client 2: 127.0.0.1:50999 sent 274 and received 0"},
		{"two-clients.pcap", "import - --client 50999", 0, "of 273 legs"},
		{"two-clients.pcap", "import - --client 3", 2, `"3" names 0 of`},
		{"two-clients.pcap", "decode -", 0, `"dir":"c2s","client":2,`},
		{"snap160.pcap", "decode -", 0, "178 of 928 motion messages"},
		{"snap160.pcap", "import -", 0, "Not reproduced: packets that were lost"},
		{"simple-blocks.pcapng", "decode -", 0, "\n" + `{"dir":"s2c","kind":`},
		{"simple-blocks.pcapng", "import -", 2, "928 of the client's messages have no time"},
		{"simple-blocks.pcapng", "check -", 2, "928 of the client's messages have no time"},
		{"port-19000.pcap", "decode -", 2, "try --port 19000"},
		{"port-19000.pcap", "decode - --port many", 2, `--port: "many" is not a port`},
	} {
		t.Run(c.name+" "+c.args, func(t *testing.T) {
			run(t, variant(t, c.name), strings.Fields(c.args)...).expect(t, c.status, c.want)
		})
	}
}

func TestAListingWithoutTimesIsNotPlayed(t *testing.T) {
	listing := run(t, variant(t, "simple-blocks.pcapng"), "decode", "-").stdout
	run(t, listing, "import", "-").expect(t, 2, "928 of the client's messages have no time")
}

func TestAListingKeepsItsClientsApart(t *testing.T) {
	pcap := variant(t, "two-clients.pcap")
	want := run(t, pcap, "import", "-", "--client", "2")
	got := run(t, run(t, pcap, "decode", "-").stdout, "import", "-", "--client", "2")
	got.expect(t, 0, want.stdout)
}

func TestHexWithTwoMessagesGivesBoth(t *testing.T) {
	const updateMotion = "4c f7 00 00 01 00 00 50 01 00 02 00 01 00 01 00 00 00 3d 00 00 00 00 00\n"
	got := run(t, updateMotion+updateMotion, "decode", "-")
	if count := strings.Count(got.stdout, `"canonical":true`); count != 2 {
		t.Errorf("got %d whole messages, want 2, in\n%s", count, got.stdout)
	}
	run(t, updateMotion+"01 02 03 04", "decode", "-").expect(t, 0, "warning: the 4 bytes after a message")
}

func TestImportingACastLog(t *testing.T) {
	first := run(t, castLog, "import", "-")
	first.expect(t, 0, "0.800 up forward\n0.800 mark 0 6\n")
	first.expect(t, 0, "(from line 5, 0 s long) is left out; import takes it with --from 7200")
	run(t, castLog, "import", "-", "--from", "7200").expect(t, 0, "0 of 0 legs")
	run(t, castLog, "import", "-", "--from", "9000").expect(t, 2, "no position")
	run(t, castLog, "import", "-", "--client", "1").expect(t, 2, "are for a capture")
	run(t, castLog, "decode", "-").expect(t, 2, "this is a /recordcast log")
}

func TestACastLogMayNameACommandOfTheFinalClient(t *testing.T) {
	got := run(t, strings.Replace(castLog, "WalkForward", "SkillHealOther", 1), "import", "-")
	got.expect(t, 0, "0.000 do SkillHealOther\n")
	got.expect(t, 0, "Not reproduced: commands that the 2013 client lacks")
}

func TestACastLogInOtherForms(t *testing.T) {
	want := run(t, castLog, "import", "-")
	for name, form := range map[string]string{
		"gzipped":  packed(t, castLog),
		"coloured": "\x1B[1;32m" + strings.ReplaceAll(castLog, "\n", "\x1B[0m\n\x1B[37m"),
	} {
		if got := run(t, form, "import", "-"); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}

	lines := strings.Split(castLog, "\n")[:4]
	slices.Reverse(lines)
	run(t, strings.Join(lines, "\n"), "import", "-").expect(t, 0, "at the same time (3, the first being line 2)")
}

func TestACastLogPastALimitIsRefused(t *testing.T) {
	var years strings.Builder
	for year := range 1001 {
		fmt.Fprintf(&years, "[%d-03-14 09:00:00,000] CurPos: 0xA9B40001 [1 1 1] 1 0 0 0\n", 2000+year)
	}
	manyActions := "[2026-03-14 12:59:59,000] " + strings.Repeat("MotionCommand: Wave | ", 32) + "\n"
	lines := strings.SplitAfter(castLog, "\n")
	press, position := lines[0], lines[1]
	release := strings.Replace(press, "WalkForward", "Ready", 1)
	for want, log := range map[string]string{
		"limit of 500 positions in one second": strings.Repeat(position, 502),
		"limit of 10000 events":                position + strings.Repeat(press+release, 5001),
		"limit of 1000 recordings":             years.String(),
		"limit of 1000000 lines":               castLog + strings.Repeat("\n", 1_000_000),
		"at most 31 actions":                   manyActions + castLog,
	} {
		run(t, log, "import", "-").expect(t, 2, want)
	}
}
