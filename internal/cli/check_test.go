package cli_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

const sampleLogs = "../../testdata/logs/"

func TestCheckRefusesBadFlagsBeforeItReads(t *testing.T) {
	for flags, want := range map[string]string{
		"--tick-tolerance -1":        "--tick-tolerance must lie between 0 and",
		"--position-tolerance NaN":   "--position-tolerance must lie",
		"--drift-tolerance 50":       "--drift-tolerance must lie",
		"--fields pozition,heading":  `did you mean "position"`,
		"--map loc":                  "as in loc=position",
		"--map loc=pozition":         `did you mean "position"`,
		"--time-unit fortnights":     "a unit of time is",
		"--angle-unit quarter-turns": "a unit of angle is",
	} {
		t.Run(flags, func(t *testing.T) {
			run(t, "", strings.Fields("check missing.jsonl "+flags)...).expect(t, 2, want)
		})
	}
}

func TestCheckReadsALogAsTheFlagsSay(t *testing.T) {
	const log = "clock,yaw,event\n0,0,down turn-right\n500,1.13,\n1000,2.26,\n"
	run(t, log, "check", "-").expect(t, 2, "first row of names")
	run(t, log, strings.Fields("check - --map clock=time,yaw=heading --time-unit ms --angle-unit rad")...).expect(t, 0, "Clean")

	misnamed := sampleLogs + "event-time-misnamed.jsonl"
	run(t, "", "check", misnamed).expect(t, 2, "(as in --map t=time)")
	run(t, "", "check", misnamed, "--map", "t=time").expect(t, 0, "Clean")
	run(t, "", "check", sampleLogs+"last-line-cut.jsonl").expect(t, 0, "warning: the file ends in the middle of line 32")
}

func TestOurOwnExportsPassTheCheck(t *testing.T) {
	const play = `set run-skill 300
		0.5 down forward
		1 down jump
		1.4 up jump
		3 down turn-left
		3.5 down shift
		4 up turn-left
		5 up forward
		6 do Wave
		9 end`
	for _, form := range []string{"--json", "--csv"} {
		frames := output(t, play, "run", "-", form)
		run(t, frames, "check", "-", "--scenario", saved(t, play)).expect(t, 0, "Clean")

		// A jump's height needs the Jump skill, which is the default here.
		run(t, frames, "check", "-").expect(t, 0, "Clean")

		quirky := output(t, play, "run", "-", form, "--rules", "+turn-half-pi")
		run(t, quirky, "check", "-").expect(t, 1, "like retail + turn-half-pi.")
	}
}

func TestAGameFileHoldsQueueTimingTightly(t *testing.T) {
	const late = `{"time": 0, "event": "down forward"}` + "\n" + `{"time": 0.6, "pending_motions": ["RunForward"]}`
	run(t, late, "check", "-").expect(t, 0, "Queue timing")
	run(t, late, "check", "-", "--game-file", slowWalkFile(t)).expect(t, 1, "pending_motions")
}

// The capture is of the real client, in a dungeon with stairs and walls.
func TestNoRealCaptureIsBlamed(t *testing.T) {
	for _, name := range []string{"sample.pcap", "capture-academy.jsonl", "capture-jumps.jsonl"} {
		run(t, string(testkit.Captured(t, name)), "check", "-").expect(t, 3, "agrees with retail wherever it could be judged")
	}
	for _, client := range []string{"1", "2"} {
		run(t, string(testkit.Captured(t, "variants/two-clients.pcap")), "check", "-", "--client", client).expect(t, 3, "Inconclusive")
	}
}

// A stretch may begin in any state, and may lack the message that gives the run rate.
func TestNoStretchOfARealCaptureIsBlamed(t *testing.T) {
	for _, name := range []string{"sample.pcap", "capture-academy.jsonl"} {
		capture := string(testkit.Captured(t, name))
		for from := 0; from < 130; from += 130 / testkit.Count(5, 43) {
			for _, length := range []int{6, 30} {
				if r := run(t, capture, "check", "-", "--from", fmt.Sprint(from), "--to", fmt.Sprint(from+length)); r.status == 1 {
					t.Errorf("%s, for %d s from %d s:\n%s", name, length, from, r.stdout)
				}
			}
		}
	}
}

func TestAFlagForAnotherKindOfFileIsRefused(t *testing.T) {
	run(t, "", "check", sampleLogs+"good.jsonl", "--port", "9000").expect(t, 2, "--client and --port are for a capture")
	run(t, castLog, "check", "-", "--time-unit", "ms").expect(t, 2, "are for a client's own log")
}

func TestTheCommandAddsTheFlagsForItsAdvice(t *testing.T) {
	const inRadians = "time,heading,mine,event\n0,0,1,down turn-right\n0.5,1.13,,\n1,2.26,,\n1.5,3.39,,\n"
	run(t, inRadians, "check", "-").expect(t, 1, "add --angle-unit rad")
	run(t, inRadians, "check", "-").expect(t, 1, "--map loc=position")
	run(t, "time,x\n0,0\n20000,1\n", "check", "-").expect(t, 2, "(as in --time-unit ms)")
	run(t, "time,mine\n0,0\n", "check", "-").expect(t, 2, "(as in --map loc=position)")
	run(t, "time,tick,x\n0,0,0\n1,60,0\n", "check", "-").expect(t, 2, "(as in --map tick=none)")
}

func TestCheckNamesAScenario(t *testing.T) {
	run(t, "0 down forward # watch x, y, heading", "check", "-").expect(t, 2, "this is a scenario, not a trace")
}

func TestMessagesHaveTheirTimeUnderALogsNames(t *testing.T) {
	source := string(testkit.Read(t, "internal/cli/testdata/message-time.jsonl"))
	want := output(t, strings.ReplaceAll(source, `"time"`, `"t"`), "check", "-")
	if !strings.HasPrefix(want, "Clean") {
		t.Fatalf("with t it says %s", want)
	}
	for _, names := range [][]string{{}, {`"time"`, `"t_rel"`, `"dir": "c2s", "hex"`, `"payload_hex"`}, {`"time"`, `"Timestamp"`}} {
		if got := output(t, strings.NewReplacer(names...).Replace(source), "check", "-"); got != want {
			t.Errorf("with %q it says\n%s\nwant\n%s", names, got, want)
		}
	}
	hexFirst := regexp.MustCompile(`\{(.*), ("hex".*)\}`).ReplaceAllString(source, "{$2, $1}")
	run(t, hexFirst, "check", "-").expect(t, 0, want)
	run(t, strings.ReplaceAll(source, `"time": `, `"time": 179821440`), "check", "-").expect(t, 0, "Clean")
	run(t, strings.ReplaceAll(source, `"time"`, `"when"`), "check", "-").expect(t, 2, "line 1: the message has no time")
	run(t, source+strings.Repeat("x", 2<<20), "check", "-").expect(t, 0, "longer than the limit of 1 MB")
}

func TestWhatDecodePrintsForHexIsReadBack(t *testing.T) {
	decoded := output(t, "", "decode", "4cf7000001000050010001000100010000003d00060000000700000018400000")
	run(t, decoded, "decode", "-").expect(t, 0, "4cf70000")
}

func TestALogWithADirKeyIsNoListing(t *testing.T) {
	const log = `{"time": 0, "dir": "north", "x": 0, "event": "down forward"}` + "\n" + `{"time": 1, "x": 0}`
	run(t, log, "check", "-").expect(t, 0, "Clean")
}
