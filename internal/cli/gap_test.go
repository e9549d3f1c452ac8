package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/cli"
)

const (
	// aim asks for something that the game has and the built-in table lacks.
	aim     = "set stance AtlatlCombat\n1 do AimLevel\n"
	settles = "opening the game file settles"
)

// saved writes a file for a command to read, and returns its path.
func saved(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// expectNo checks that the text is on neither stream.
func (r result) expectNo(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(r.stdout+r.stderr, text) {
		t.Errorf("want no %q in\n%.2000s%s", text, r.stdout, r.stderr)
	}
}

func TestRunAndExplainDoNotGiveAGapAsARefusal(t *testing.T) {
	for _, command := range []string{"run", "explain"} {
		r := run(t, aim, command, "-")
		r.expect(t, 0, "not modelled")
		r.expect(t, 0, settles)
		r.expectNo(t, "0x43")
		r.expectNo(t, "no way to do this")
	}
	run(t, refused, "run", "-").expectNo(t, "not modelled")
	run(t, strings.Repeat("0 do 0x10000999\n", 25)+aim, "run", "-").expect(t, 0, "tick 30 (1.000 s) is not modelled")
}

func TestAGapHasAFieldAndALaterColumn(t *testing.T) {
	run(t, aim+"1 expect refusals.0.not_modelled true", "run", "-").expect(t, 0, "1 passed")
	run(t, "0 do ChestBeat\n0 expect refusals.0.not_modelled false", "run", "-").expect(t, 0, "1 passed")

	const laterColumns = "refusals.0.code,sent.count,sent.0.kind,sent.0.hex,refusals.0.not_modelled,move_to.type,"
	asCSV := run(t, aim, "run", "-", "--csv")
	asCSV.expect(t, 0, laterColumns)
	asCSV.expect(t, 0, settles)
	run(t, aim, "run", "-", "--json").expect(t, 0, settles)
	rows := strings.Split(run(t, aim+"set observer on", "run", "-", "--csv").stdout, "\n")
	column := slices.Index(strings.Split(rows[0], ","), "refusals.0.not_modelled")
	if strings.Split(rows[1+30], ",")[column] != "true" {
		t.Errorf("the row of the gap is %s", rows[1+30])
	}
}

func TestRunSaysWhenItRestsOnEstimates(t *testing.T) {
	run(t, "0 do Laugh\n3 do Wave\n3.5 end", "run", "-").expect(t, 0, "estimated clip lengths in 2 queue nodes")
	run(t, "0 down forward\n1 up forward", "run", "-").expectNo(t, "estimated")
}

func TestDiffDoesNotGiveWhatFollowsAGapAsRetails(t *testing.T) {
	const caveat = "A motion at tick 30 (1.000 s) is not modelled"
	const strafing = "set run-skill 300\n2 down strafe-right"

	atTheGap := run(t, "set stance AtlatlCombat\n1 do 0x10000999", "diff", "-", saved(t, aim))
	atTheGap.expect(t, 1, caveat)
	atTheGap.expectNo(t, "retail")
	run(t, aim, "diff", "-", saved(t, "set stance AtlatlCombat")).expect(t, 1, "A, our run of standard input: 1 (not modelled)")
	run(t, aim, "diff", "-", saved(t, "set stance AtlatlCombat\n1 do Wave")).expect(t, 1, "A, our run of standard input: not modelled")

	afterIt := run(t, aim+strafing, "diff", "-", "--against", "+no-sidestep-clamp")
	afterIt.expect(t, 1, "Cause: no-sidestep-clamp, or else a motion that is not modelled, which "+settles)
	afterIt.expectNo(t, "retail")
	asJSON := run(t, aim+strafing, "diff", "-", "--against", "+no-sidestep-clamp", "--json")
	asJSON.expect(t, 1, `"not_modelled":true`)
	asJSON.expect(t, 1, `"not_modelled_at":30`)

	beforeIt := run(t, aim+strafe, "diff", "-", "--against", "+no-sidestep-clamp")
	beforeIt.expect(t, 1, "A, retail: 3\n")
	beforeIt.expect(t, 1, "Cause: no-sidestep-clamp\n")
	run(t, aim, "diff", "-", "--against", "retail").expect(t, 0, caveat)
}

func TestCheckDoesNotBlameAClientForOurGap(t *testing.T) {
	const input = `{"event":"set stance AtlatlCombat"}` + "\n" + `{"time":1,"event":"do AimLevel"}` + "\n"

	after := run(t, input+`{"time":2,"interp":{"forward":"AimLevel"}}`, "check", "-")
	after.expect(t, 3, "Inconclusive: at 1.0 s, a motion is not modelled")
	after.expect(t, 3, settles)
	after.expectNo(t, "retail")

	before := run(t, input+`{"time":0.2,"interp":{"forward":"AimLevel"}}`, "check", "-")
	before.expect(t, 1, "Ready in retail")
	before.expectNo(t, "not modelled")
}

func TestNoToolPassesOffAGuessOrAGap(t *testing.T) {
	const swordWalk = "set stance SwordCombat\nset run-by-default off\n0 down forward\n1 end"
	cases := []struct{ stdin, args, want string }{
		{"table cycle NonCombat RunForward 10@30/0,9 E\n0 down forward\n2 end", "run -", "moved by estimated clips"},
		{swordWalk, "diff - --against acdream", "estimated"},
		{"set stance AtlatlCombat\n0 server AimLevel\n0 expect refusals.count 0", "shrink -", "set stance AtlatlCombat"},
		{"", "table --stance BowNoAmmo", "not modelled"},
		{"", "run client_portal.dat", "--game-file"},
	}
	for _, c := range cases {
		var out strings.Builder
		cli.Main(t.Context(), strings.Fields(c.args), strings.NewReader(c.stdin), &out, &out)
		if !strings.Contains(out.String(), c.want) {
			t.Errorf("%s printed\n%s\nwhich lacks %q", c.args, &out, c.want)
		}
	}
}
