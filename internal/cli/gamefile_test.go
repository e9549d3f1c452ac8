package cli_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	walk     = "set run-by-default off\n0 down forward\n2 up forward\n"
	creature = "set table 0x0900F001\n"
	takeover = "the built-in table takes over"
)

// slowWalkFile is a game file whose human walks at half the built-in speed, which is 1.301 m/s.
func slowWalkFile(t *testing.T) string {
	t.Helper()
	asBytes := func(rate float32) []byte { return binary.LittleEndian.AppendUint32(nil, math.Float32bits(rate)) }
	sample := testkit.GameFile(t, "sample.dat")
	if count := bytes.Count(sample, asBytes(66.9)); count != 1 {
		t.Fatalf("the walk's rate is in the sample %d times, want 1", count)
	}
	return saved(t, string(bytes.Replace(sample, asBytes(66.9), asBytes(33.45), 1)))
}

// output returns what a command prints, if it does not find its input bad.
func output(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	r := run(t, stdin, args...)
	if r.status > 1 {
		t.Fatalf("%v: status %d: %s", args, r.status, r.stderr)
	}
	return r.stdout
}

// checkPortable checks that a printed scenario or link plays with no game file as the original does with one.
func checkPortable(t *testing.T, printed, original, file string) {
	t.Helper()
	alone := run(t, printed, "run", "-", "--json")
	alone.expectNo(t, "warning")
	if alone.stdout != output(t, original, "run", "-", "--json", "--game-file", file) {
		t.Errorf("without the game file, this gives other frames:\n%s%s", printed, alone.stderr)
	}
}

func TestEveryCommandRefusesABadGameFile(t *testing.T) {
	notOne := saved(t, "plain words")
	for _, command := range []string{
		"run -", "text -", "link -", "report -", "explain -", "svg -", "diff -", "shrink -", "explore", "check -",
		"quirks", "conform -", "decode -", "import -", "table",
	} {
		args := append(strings.Fields(command), "--game-file", notOne)
		run(t, walk, args...).expect(t, 2, "not one of the game's data files")
	}

	cutOff := saved(t, string(testkit.GameFile(t, "sample.dat")[:100_000]))
	run(t, walk, "run", "-", "--game-file", cutOff).expect(t, 2, "cut off")
	run(t, walk, "run", "-", "--game-file", t.TempDir()).expect(t, 2, "not a plain file")
	run(t, walk, "run", "-", "--game-file", "missing.dat").expect(t, 2, "missing.dat")
}

func TestWhichTableIsPlayed(t *testing.T) {
	file := slowWalkFile(t)
	const speedIs = walk + "1.5 expect ground_velocity.y "
	const carried = "table cycle NonCombat WalkForward 30@30/0,5\n"
	for _, c := range []struct {
		name, source, file string
		status             int
		want               string
	}{
		{"the file's human table", speedIs + "1.301", file, 0, "1 passed"},
		{"a carried entry wins", carried + speedIs + "5", file, 0, "1 passed"},
		{"a named table", creature + "0 down forward\n2 expect pending_motions.count 0", file, 0, "1 passed"},
		{"a count that disagrees", walk, file, 0, "cycles 165, not 366"},
		{"the loader's warning", "set table 0x0900F003", file, 0, "lacks its animation 0x0300FFFF"},
		{"a table that the file lacks", "set table 0x09000008", file, 2, "has no table 0x09000008"},
		{"a stance that the table lacks", creature + "set stance Magic", file, 2, "cannot start in Magic"},
		{"a named table and no file", creature + walk, "", 2, "--game-file"},
		{"an entry that is not carried", carried + speedIs + "5", "", 0, takeover + " at tick 0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			args := []string{"run", "-"}
			if c.file != "" {
				args = append(args, "--game-file", c.file)
			}
			run(t, c.source, args...).expect(t, c.status, c.want)
		})
	}
}

func TestTextAndLinksNeedNoGameFile(t *testing.T) {
	file := slowWalkFile(t)
	sources := []string{walk, creature + walk + "3 do Cheer\n5 do Laugh"}
	for seed := range uint64(testkit.Count(6, 100)) {
		sources = append(sources, randomplay.Everything(seed, 40).String())
	}
	for _, source := range sources {
		for _, command := range []string{"text", "link", "report"} {
			checkPortable(t, output(t, source, command, "-", "--game-file", file), source, file)
		}
	}

	unused := run(t, "table link NonCombat Ready Nod 3@30\n"+walk, "text", "-", "--game-file", file)
	unused.expect(t, 0, "table cycle NonCombat WalkForward 36@33.45/")
	unused.expectNo(t, "Nod")
}

func TestAShrunkScenarioNeedsNoGameFile(t *testing.T) {
	file := slowWalkFile(t)
	source := walk + "1.5 expect ground_velocity.y 2.602\n3 do Wave"
	small := output(t, source, "shrink", "-", "--game-file", file)
	checkPortable(t, small, small, file)
	run(t, small, "run", "-").expect(t, 1, "ground_velocity.y is 1.30")
	run(t, small, "text", "-").expectNo(t, "Wave")

	var shrunk struct{ Text string }
	asJSON := output(t, source, "shrink", "-", "--game-file", file, "--json")
	if err := json.Unmarshal([]byte(asJSON), &shrunk); err != nil {
		t.Fatal(err)
	}
	if shrunk.Text != small {
		t.Errorf("the JSON has\n%s\nwant\n%s", shrunk.Text, small)
	}
}

func TestExploresLinksNeedNoGameFile(t *testing.T) {
	file := slowWalkFile(t)
	type finding struct{ Link string }
	printed := output(t, "", "explore", "--against", "acdream", "--json", "--game-file", file)
	findings := testkit.Lines[finding](t, []byte(printed))
	if len(findings) != 3 {
		t.Fatalf("got %d findings, want 3", len(findings))
	}
	for _, f := range findings {
		run(t, "", "text", f.Link).expect(t, 0, "set table 0x09000001")
		checkPortable(t, f.Link, f.Link, file)
		diff := run(t, "", "diff", f.Link)
		diff.expect(t, 1, "First difference")
		diff.expectNo(t, "warning")
	}
}

func TestImportPlaysTheFilesTable(t *testing.T) {
	file := slowWalkFile(t)
	var capture strings.Builder
	for frame := range testkit.Scenario(t, output(t, walk, "text", "-", "--game-file", file)).Frames {
		for _, message := range frame.Sent {
			kind, _ := wire.KindOf(message.Bytes)
			fmt.Fprintf(&capture, `{"t":%f,"dir":"c2s","kind":"%v","hex":"%x"}`+"\n", frame.Time, kind, message.Bytes)
		}
	}

	run(t, capture.String(), "import", "-").expect(t, 0, "followed 1 of 3")
	imported := run(t, capture.String(), "import", "-", "--game-file", file)
	imported.expect(t, 0, "position to the next.\n")
	imported.expect(t, 0, "36@33.45")
	checkPortable(t, imported.stdout, imported.stdout, file)
}

func TestCheckDiffAndSVGPlayTheFilesTable(t *testing.T) {
	file := slowWalkFile(t)
	const log = `{"event":"set run-by-default off"}
		{"time":0,"event":"down forward"}
		{"time":2,"ground_velocity":[0,1.301,0]}`
	run(t, log, "check", "-").expect(t, 1, "differs from retail")
	run(t, log, "check", "-", "--game-file", file).expect(t, 0, "Clean")
	run(t, log, "check", "-", "--scenario", saved(t, walk+"2 down forward"), "--game-file", file).expect(t, 0, "Clean")

	portable := output(t, walk, "text", "-", "--game-file", file)
	plain := saved(t, walk)
	run(t, portable, "diff", "-", plain).expect(t, 1, "or the motion table")
	run(t, portable, "diff", "-", plain, "--game-file", file).expect(t, 0, "No difference")

	picture := output(t, walk, "svg", "-", "--game-file", file)
	if picture != output(t, portable, "svg", "-") {
		t.Error("the picture is not that of the scenario which carries the file's entries")
	}
	if picture == output(t, walk, "svg", "-") {
		t.Error("the picture is that of the built-in table")
	}
}

func TestPlayingPastWhatIsCarriedGivesAWarning(t *testing.T) {
	file := slowWalkFile(t)
	playedOn := output(t, walk, "text", "-", "--game-file", file) + "3 do Wave\n"
	const where = takeover + " at tick 90 (3.000 s), " +
		"where the scenario has no figures of its own for “link NonCombat Ready Wave”"
	for _, command := range []string{
		"run -", "text -", "link -", "report -", "explain -", "svg -", "diff - --against retail", "shrink - --against acdream",
	} {
		r := run(t, playedOn, strings.Fields(command)...)
		if count := strings.Count(r.stderr, where); count != 1 {
			t.Errorf("%s warns %d times, want 1: %s", command, count, r.stderr)
		}
	}
	run(t, `{"time":4,"heading":0}`, "check", "-", "--scenario", saved(t, playedOn)).expect(t, 0, where)
	run(t, playedOn, "run", "-", "--game-file", file).expectNo(t, takeover)
}

func TestAGameFileIsNoCorrectionToALink(t *testing.T) {
	link := output(t, walk+"1.5 expect ground_velocity.y 1.301", "link", "-")
	r := run(t, link, "run", "-", "--game-file", slowWalkFile(t))
	r.expect(t, 0, "1 passed")
	r.expectNo(t, "corrected")
}
