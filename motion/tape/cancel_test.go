package tape_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// burst has all its events in one tick, and the observer gets all their messages in one step.
var burst = "set observer on; set lag 1000;" + strings.Repeat("1 tap forward;", 1000) + "3 expect autorun false"

// cancelAt returns a callback that cancels its nth call, and fails the test if it is called after that.
func cancelAt(t rapid.TB, n int) progress.Func {
	return func(int, int) bool {
		n--
		if n < 0 {
			t.Error("onProgress was called after it had cancelled")
		}
		return n > 0
	}
}

func TestLongWorkCanBeCancelledAtAnyReport(t *testing.T) {
	s := parse(t, burst+"; note "+strings.Repeat("é ", 20_000))
	run := tape.New(s)
	link := s.Link("", 0)
	works := map[string]func(progress.Func) error{
		"Parse":      func(f progress.Func) error { return errorOf(scenario.Options{OnProgress: f}.Parse(s.String())) },
		"Open":       func(f progress.Func) error { return errorOf(scenario.Options{OnProgress: f}.Open(link)) },
		"Link":       func(f progress.Func) error { return errorOf(scenario.Options{OnProgress: f}.Link(s, "", 0)) },
		"LastTick":   func(f progress.Func) error { return errorOf(scenario.Options{OnProgress: f}.LastTick(s)) },
		"Play":       func(f progress.Func) error { return errorOf(tape.Play(s, f)) },
		"Twin":       func(f progress.Func) error { return errorOf(run.Twin(motion.ACE, s.Settings, f)) },
		"LastChange": func(f progress.Func) error { return errorOf(run.LastChange(field.Must("autorun"), run.End, f)) },
		"Trim": func(f progress.Func) error {
			_, _, err := run.Trim(1, run.End, f)
			return err
		},
	}
	for name, work := range works {
		t.Run(name, func(t *testing.T) {
			reports := 0
			err := work(func(int, int) bool {
				reports++
				return true
			})
			if err != nil || reports < 3 {
				t.Fatalf("got %d reports and the error %v", reports, err)
			}
			for n := reports; n > 0; n -= reports/12 + 1 {
				if err := work(cancelAt(t, n)); !errors.Is(err, progress.ErrCancelled) {
					t.Errorf("cancelling report %d of %d gives %v", n, reports, err)
				}
			}
		})
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestATapeCanBeUsedWhileItYields(t *testing.T) {
	run := tape.New(parse(t, "1 tap autorun; 200 expect position.y 0; 200 end"))
	const end = 200 * sim.Second
	_, wantWarning, _ := run.Trim(2*sim.Second, end, nil)
	meddle := func(int, int) bool {
		if err := run.Append(sim.TapEvent(run.End+1, sim.Autorun)); err != nil {
			t.Fatal(err)
		}
		run.At(0)
		return true
	}

	changed, err := run.LastChange(field.Must("autorun"), end, meddle)
	if err != nil || changed != sim.Second {
		t.Errorf("the last change is at %d (%v), want %d", changed, err, sim.Second)
	}
	_, warning, err := run.Trim(2*sim.Second, end, meddle)
	if err != nil || warning != wantWarning {
		t.Errorf("the warning is %q (%v), want %q", warning, err, wantWarning)
	}
	if run.End == end {
		t.Error("nothing yielded")
	}
}

// Long queues are shared between checkpoints, and a cancelled seek leaves a step half done. Neither may show.
func TestSeeksAmongLongQueuesGiveThePlainRun(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		s := randomplay.Everything(rapid.Uint64().Draw(t, "seed"), 40)
		s.Settings = s.Settings.With(sim.Observer.ToWord("on"))
		s.Events = append(s.Events, sim.DoEvent(10, motion.BowDeep))
		for range 150 {
			s.Events = append(s.Events, sim.TapEvent(10, sim.TurnLeft), sim.ServerEvent(10, motion.Wave))
		}
		s.Sort()

		player := sim.NewPlayer(s.Script, nil)
		ticks := rapid.IntRange(0, int(s.End))
		var tick sim.Tick
		for range 6 {
			tick = sim.Tick(ticks.Draw(t, "tick"))
			_, _ = player.SeekWith(tick, cancelAt(t, rapid.IntRange(1, 12).Draw(t, "reports")))
		}

		plain := s.NewWorld()
		for _, e := range s.Events {
			for plain.Tick() < min(e.Tick, tick) {
				plain.Step()
			}
			if e.Tick <= tick {
				plain.Apply(e)
			}
		}
		for plain.Tick() < tick {
			plain.Step()
		}
		if !reflect.DeepEqual(player.Seek(tick).Frame(), plain.Frame()) {
			t.Fatalf("the frame at tick %d differs from the plain run's", tick)
		}
	})
}

func TestExplainingABurstIsCutShort(t *testing.T) {
	run := tape.New(parse(t, burst))
	for role, tick := range map[sim.Role]sim.Tick{sim.Mover: sim.Second, sim.Remote: 2 * sim.Second} {
		_, calls := run.Explain(tick, role)
		if len(calls) < 20 || len(calls) > 500 {
			t.Fatalf("role %d has %d calls, want some dozens", role, len(calls))
		}
		if last := calls[len(calls)-1]; last.Name != "cut short" {
			t.Errorf("role %d ends with %q, want the note", role, last.Name)
		}
	}
}
