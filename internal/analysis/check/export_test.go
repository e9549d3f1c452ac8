package check_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// checkExports checks a run's CSV and its JSON Lines, as "run" prints them.
func checkExports(t *testing.T, s *scenario.Scenario, rules motion.Rules) []*check.Report {
	t.Helper()
	s = s.Clone()
	s.Rules = rules
	var table, lines strings.Builder
	const limit = 1 << 30 // bytes
	if err := errors.Join(export.CSV(&table, s, nil), export.JSONLines(&lines, s, limit, nil)); err != nil {
		t.Fatal(err)
	}
	return []*check.Report{diagnose(t, table.String()), diagnose(t, lines.String())}
}

func wantNoBlame(t *testing.T, s *scenario.Scenario) {
	t.Helper()
	for _, r := range checkExports(t, s, motion.Retail) {
		if r.Verdict != task.Clean && r.Verdict != task.Inconclusive {
			t.Fatalf("a retail run is blamed:\n%s\n%s", wording(r), s)
		}
	}
}

func TestNoExportOfTheCourseIsBlamed(t *testing.T) {
	for _, entry := range slices.Concat(course.Lessons(), course.Gallery()) {
		t.Run(entry.Name, func(t *testing.T) { wantNoBlame(t, entry.Scenario) })
	}
}

func TestNoExportOfRandomPlayIsBlamed(t *testing.T) {
	t.Run("a quirk fits by chance", func(t *testing.T) { wantNoBlame(t, randomplay.Everything(228, 20)) })
	for seed := range uint64(testkit.Count(5, 100)) {
		t.Run(fmt.Sprint("keys ", seed), func(t *testing.T) { wantNoBlame(t, randomplay.Keys(seed, 20)) })
		t.Run(fmt.Sprint("well known ", seed), func(t *testing.T) { wantNoBlame(t, randomplay.WellKnown(seed, 20)) })
		t.Run(fmt.Sprint("everything ", seed), func(t *testing.T) { wantNoBlame(t, randomplay.Everything(seed, 20)) })
	}
}

const runAndJump = "0.2 down forward\n1 down jump\n1.5 up jump\n4 down strafe-right\n5 tap jump\n6 up strafe-right\n7 up forward\n"

func TestAnExportIsCleanWhereItsFramesShowTheSetting(t *testing.T) {
	for _, lines := range []string{
		"",
		"set observer on",
		"set observer on\nset relay ace",
		"set server-copy whole-state",
		"set server-copy key-edge",
		"set stamina 50",
		"set stamina 3",
		"set run-rate 0",
		"set stamina 0\nset run-rate 2.375",
		"3.5 set stamina 20",
		"set terrain platforms",
		"set terrain platforms\nset edge-slide off",
		"set terrain platforms\n0 place 11 -3 10",
		"set run-by-default off\n3.5 down shift",
	} {
		t.Run(lines, func(t *testing.T) {
			for _, r := range checkExports(t, testkit.Scenario(t, runAndJump+lines), motion.Retail) {
				wantVerdict(t, r, task.Clean)
			}
		})
	}
}

func TestAnExportIsInconclusiveAboutWhatItDoesNotSay(t *testing.T) {
	for lines, want := range map[string]string{
		"set burden 1.5":               "Jump skill and burden",
		"set jump-skill 400":           "Jump skill and burden",
		"set stamina 50\nset burden 1": "Jump skill and burden",
		"0.5 teleport 5 5":             "teleported",
		"0.5 place 0 2 90":             "placed",
		"set observer on\nset lag 400": "lag",
		"set lag 3000\n12 end":         "lag",
		"0.5 server Wave":              "the server ordered it",
		"0.5 server turn-to 90":        "orders",
		"target guard 3 4":             "targets",
		"1.2 cancel-jump":              "which keys and commands",
	} {
		t.Run(lines, func(t *testing.T) {
			for _, r := range checkExports(t, testkit.Scenario(t, runAndJump+lines), motion.Retail) {
				wantVerdict(t, r, task.Inconclusive)
				wantWords(t, r, want)
			}
		})
	}
}

func TestAQuirkIsNamedInAnExport(t *testing.T) {
	for _, name := range []string{
		"charge-allows-sleeping", "charge-blocks-falling", "charge-double-rate", "charge-still-dispatches",
		"contact-arms-longjump", "falling-blocks-jump", "no-do-motion-gates", "no-exhaustion-reapply", "no-jump-gates",
		"no-link-strip", "no-sidestep-clamp", "no-sidestep-scale", "params-dropped", "run-rate-twice", "turn-half-pi",
		"velocity-from-state", "zero-back-left-velocity",
	} {
		t.Run(name, func(t *testing.T) {
			quirks := reachableQuirks()
			quirk := quirks[slices.IndexFunc(quirks, func(q motion.Quirk) bool { return q.String() == name })]
			rules := motion.Retail.With(quirk)
			for _, r := range checkExports(t, galleryScenario(quirk), rules) {
				wantExplanation(t, r, rules)
			}
		})
	}
}

func TestAFaultInAnExportIsStillFound(t *testing.T) {
	s := testkit.Scenario(t, runAndJump+"set observer on\nset stamina 50")
	for name, distort := range map[string]func(*sim.Frame){
		"slow":           func(f *sim.Frame) { f.Position[1] *= 0.8 },
		"frozen":         func(f *sim.Frame) { f.Position[0], f.Position[1] = 0, 0 },
		"stays down":     func(f *sim.Frame) { f.Position[2] = 0 },
		"walks":          func(f *sim.Frame) { f.Interp.Forward = f.Raw.Forward },
		"strafes slowly": func(f *sim.Frame) { f.Interp.SidestepSpeed = 1 },
		"stuck node":     func(f *sim.Frame) { f.PendingMotions = append(f.PendingMotions, motion.Node{Motion: motion.Wave}) },
	} {
		t.Run(name, func(t *testing.T) {
			var lines strings.Builder
			for frame := range s.Frames {
				distort(frame)
				fmt.Fprintln(&lines, testkit.JSON(t, frame))
			}
			wantVerdict(t, diagnose(t, lines.String()), task.Unexplained)
		})
	}
}

// In the first-person view, retail's mouse turns the body with no command.
func TestATurnWithNoCommandIsNotJudged(t *testing.T) {
	var lines strings.Builder
	for frame := range testkit.Scenario(t, runAndJump).Frames {
		frame.Heading = float32(frame.Tick)
		fmt.Fprintln(&lines, testkit.JSON(t, frame))
	}
	r := diagnose(t, lines.String())
	wantVerdict(t, r, task.Inconclusive)
	wantWords(t, r, "as by mouse")
}
