package tape_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestLastChange(t *testing.T) {
	run := tape.New(testkit.Scenario(t, "1 down forward\n2 down shift\n3 up shift\n100 end"))
	for tick, want := range map[sim.Tick]sim.Tick{10: 0, 30: 30, 89: 60, 3000: 90} {
		if got := run.LastChange(field.Must("interp.forward_speed"), tick); got != want {
			t.Errorf("at tick %d the last change is at %d, want %d", tick, got, want)
		}
	}
}

func TestTheIndexAgreesWithTheFrames(t *testing.T) {
	for seed := range uint64(30) {
		run := tape.New(randomplay.Everything(seed, 80))
		refusals := 0
		for f := range run.Scenario().Frames {
			refusals += len(f.Refusals)
			inAir := slices.ContainsFunc(run.Air, func(s tape.Span) bool { return s.From <= f.Tick && f.Tick < s.To })
			queued := len(slices.DeleteFunc(slices.Concat(run.Nodes[sim.Mover], run.Queued), func(l sim.Life) bool {
				return l.Pushed > f.Tick || l.PoppedBy != "" && l.Popped <= f.Tick
			}))
			if inAir == f.Grounded || queued != len(f.PendingMotions) || run.Height.At(f.Tick) != f.Position[2] {
				t.Fatalf("seed %d: in the air %t, %d queued, but %+v", seed, inAir, queued, f)
			}
		}
		if refusals != len(run.Refusals) {
			t.Errorf("seed %d: %d refusals, want %d", seed, len(run.Refusals), refusals)
		}
	}
}

// BenchmarkOpen is what opening a scenario costs: parsing, playing and indexing it.
func BenchmarkOpen(b *testing.B) {
	for _, edges := range []int{2400, 24000} {
		text := randomplay.Keys(1, edges).String()
		b.Run(fmt.Sprint(edges, "events"), func(b *testing.B) {
			var before, after runtime.MemStats
			var run *tape.Tape
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				run = tape.New(testkit.Scenario(b, text))
			}
			runtime.GC()
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(run.Scenario().Events)), "kept-B/event")
		})
	}
}
