package cli_test

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/motion"
)

const (
	aceVectors    = "../../testdata/conformance/ace.jsonl"
	moveToVectors = "../../testdata/move-to/move-to.jsonl"
)

// buildAdapter returns the command that starts the example adapter.
func buildAdapter(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "the adapter.exe")
	if output, err := exec.Command("go", "build", "-o", path, "../../examples/adapter").CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
	return `"` + path + `"`
}

// quirksNamed has the quirk of each group of a run's failures, or an empty name.
func quirksNamed(t *testing.T, args ...string) []string {
	t.Helper()
	var report struct {
		Groups []struct{ Quirk struct{ Name string } }
	}
	r := run(t, "", append([]string{"conform", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(r.stdout), &report); err != nil {
		t.Fatalf("%v; standard error has %q", err, r.stderr)
	}
	var names []string
	for _, g := range report.Groups {
		names = append(names, g.Quirk.Name)
	}
	return names
}

func TestConformThroughTheExampleAdapter(t *testing.T) {
	adapter := buildAdapter(t)
	for want, args := range map[string][]string{
		"307 passed, 0 failed\n": {adapter},
		"455 passed, 0 failed\n": {adapter + " -rules ace", aceVectors, moveToVectors},
	} {
		if r := run(t, "", append([]string{"conform", "--exec"}, args...)...); r != (result{stdout: want}) {
			t.Errorf("got %+v, want only %q", r, want)
		}
	}

	// The host acts on these, so no vector reaches them.
	outOfReach := []motion.Quirk{
		motion.Run800Plateau, motion.NoLedgeLeaveGround, motion.VelocityFromState, motion.TurnHalfPi, motion.ChargeDoubleRate,
	}
	for _, q := range motion.AllQuirks() {
		if slices.Contains(outOfReach, q) {
			continue
		}
		t.Run(q.String()+" is named alone", func(t *testing.T) {
			t.Parallel()
			args := []string{"--exec", adapter + " -rules +" + q.String()}
			if q >= motion.ChargeFlagIgnored && q <= motion.StackedGapIgnored { // the move-to vectors have these on
				args = []string{"--exec", adapter + ` -rules "ace -` + q.String() + `"`, moveToVectors}
			}
			if diff := cmp.Diff([]string{q.String()}, quirksNamed(t, args...)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestConformNamesQuirksOnTopOfEachOther(t *testing.T) {
	names := quirksNamed(t, "--rules", "+default-can-charge +no-sidestep-clamp +action-stamp-mask")
	if diff := cmp.Diff([]string{"default-can-charge", "no-sidestep-clamp", "action-stamp-mask"}, names); diff != "" {
		t.Error(diff)
	}
}

func TestConformExplainsACause(t *testing.T) {
	r := run(t, "", "conform", "--rules", "+no-sidestep-clamp")
	for _, want := range []string{
		"Cause 1 of 1: 15 cases", "is 3.744, want 3\n", "apply_run_to_command (0x00527be0): ",
		"no-sidestep-clamp gives exactly these answers", "\n292 passed, 15 failed\n",
	} {
		r.expect(t, 1, want)
	}
}

func TestConformFlags(t *testing.T) {
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"--only ^A2/only --list", 0, "A2/only_the_head_is_consulted\n"},
		{"--only ^A2/only --list --json", 0, `{"cases":["A2/only_the_head_is_consulted"]}`},
		{"--only ^A2/only --only random/0001", 0, "2 passed, 0 failed\n"},
		{"--only A2/ --only Z9/", 2, `no case's name matches "Z9/"`},
		{"--only *jump", 2, "not a regular expression"},
		{"--rules +default-can-charge --ignore host.flags", 0, "307 passed"},
		{"--ignore flags", 2, "host.flags"},
		{"--ignore raw.styles", 2, `"raw.style"`},
		{"--exec python3 conform.go", 2, `quote it all: --exec "python3 conform.go"`},
		{"--write-failures unwritten.txt --list", 2, "cannot go with"},
		{"--rules +no-sidestep-clamp --only random/", 1, "left out; --json has them all"},
		{"--reference", 0, "  DoMotion (0x00528d20): In order"},
		{"--reference", 0, "  BeginMoveForward (0x00529a00): "},
		{"--reference --json", 0, `{"id":"0x13000087","name":"Wave","classes":["action","chat emote"]}`},
		{"--exec=", 2, "the command is empty"},
		{"--exec no-such-port", 2, "cannot start the port"},
		{"--exec port --timeout 0", 2, "--timeout"},
	} {
		t.Run(c.args, func(t *testing.T) {
			run(t, "", strings.Fields("conform "+c.args)...).expect(t, c.status, c.want)
		})
	}
}

func TestConformKnownFailures(t *testing.T) {
	const oneFailure, name = "+no-physics-jump-code", "A10/no_physics_object"
	path := filepath.Join(t.TempDir(), "known.txt")
	run(t, "", "conform", "--rules", oneFailure, "--write-failures", path).expect(t, 1, "306 passed, 1 failed\n")
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}

	for _, c := range []struct {
		name, list, rules string
		status            int
		want              string
	}{
		{"as written", string(written), oneFailure, 0, "1 known, 0 new\n"},
		{"as typed", "\uFEFF# later\r\n\r\n\t" + name + "\u00A0 # soon\r\n", oneFailure, 0, "1 known"},
		{"UTF-16", "\xFF\xFE" + strings.Join(strings.Split(name+"\r\n", ""), "\x00") + "\x00", oneFailure, 0, "1 known"},
		{"a case that is not run", name + "\nrandom/0001", oneFailure, 0, "1 known"},
		{"a new failure", "", oneFailure, 1, "FAIL " + name},
		{"now passing", name, "retail", 1, "remove it from the known failures: " + name},
		{"far from any name", "A2/typo", oneFailure, 2, `"A2/typo"; --list prints the names`},
		{"misspelt", "\nA10/no_physics_objcet", oneFailure, 2, `line 2: unknown case "A10/no_physics_objcet"; did you mean`},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := run(t, c.list, "conform", "--only", "A10/", "--rules", c.rules, "--known-failures", "-")
			r.expect(t, c.status, c.want)
		})
	}
}

func BenchmarkConformThroughTheExampleAdapter(b *testing.B) {
	args := []string{"conform", "--exec", buildAdapter(b)}
	for b.Loop() {
		if status := cli.Main(b.Context(), args, nil, io.Discard, io.Discard); status != 0 {
			b.Fatalf("the status is %d", status)
		}
	}
}
