package sim_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestQueuesStayInStep(t *testing.T) {
	for seed := range uint64(300) {
		s := randomplay.Everything(seed, 150)
		sim.NewPlayer(s.Script, func(w *sim.World) {
			f, d := w.Frame(), w.Detail(sim.Mover)
			if len(f.PendingMotions) != len(f.PendingAnimations) {
				t.Fatalf("seed %d, tick %d: %v beside %v", seed, f.Tick, f.PendingMotions, f.PendingAnimations)
			}
			awaited := -d.ClipsEnded
			for i, node := range f.PendingAnimations {
				if awaited += node.Count; node.Motion != f.PendingMotions[i].Motion {
					t.Fatalf("seed %d, tick %d: %v beside %v", seed, f.Tick, f.PendingMotions, f.PendingAnimations)
				}
			}
			// Leaving the world drops the nodes and keeps the links, until it is entered again.
			if links := len(d.Clips) - 1; d.InWorld && len(d.Clips) < sim.DetailLimit && awaited != links {
				t.Fatalf("seed %d, tick %d: the nodes await %d clips, but %d links are pending", seed, f.Tick, awaited, links)
			}
		}).Seek(s.End)
	}
}

func TestSeekingEqualsPlaying(t *testing.T) {
	for seed := range uint64(40) {
		s := randomplay.Everything(seed, 120)
		var played []*sim.Frame
		w, events := sim.NewWorld(s.Rules, s.Settings), s.Events
		for ; w.Tick() <= s.End; w.Step() {
			for ; len(events) > 0 && events[0].Tick == w.Tick(); events = events[1:] {
				w.Apply(events[0])
			}
			played = append(played, w.Frame())
		}
		player, random := sim.NewPlayer(s.Script, nil), rand.New(rand.NewPCG(seed, 1))
		for i := range 60 {
			tick := random.IntN(len(played))
			if i%4 == 0 {
				tick = tick / 64 * 64 // a checkpoint's own tick
			}
			if got, want := testkit.JSON(t, player.Seek(sim.Tick(tick)).Frame()), testkit.JSON(t, played[tick]); got != want {
				t.Fatalf("seed %d: seeking gave\n%s\nplaying gave\n%s", seed, got, want)
			}
		}
	}
}

func TestTracingChangesNoFrame(t *testing.T) {
	for seed := range uint64(60) {
		s := randomplay.Everything(seed, 80)
		s.Rules = []motion.Rules{motion.Retail, motion.ACE, motion.Acdream}[seed%3]
		plain, traced, trace := sim.NewPlayer(s.Script, nil), sim.NewPlayer(s.Script, nil), new(motion.Trace)
		traced.Seek(0).SetTrace(sim.Role(seed%2), trace)
		for tick := range s.End {
			if a, b := plain.Seek(tick).Frame(), traced.Seek(tick).Frame(); !reflect.DeepEqual(a, b) {
				t.Fatalf("seed %d: %+v, but traced %+v", seed, a, b)
			}
			if live := trace.Take(); tick > 0 && tick%7 == 0 && !reflect.DeepEqual(live, plain.Explain(tick, sim.Role(seed%2))) {
				t.Fatalf("seed %d: Explain(%d) is not what ran", seed, tick)
			}
		}
	}
}

func TestAMillionEventsUnderEachDialect(t *testing.T) {
	var everyQuirk motion.Rules
	for _, q := range motion.AllQuirks() {
		everyQuirk = everyQuirk.With(q)
	}
	for _, rules := range []motion.Rules{motion.Retail, motion.ACE, motion.Acdream, everyQuirk} {
		t.Run(rules.String()[:3], func(t *testing.T) {
			t.Parallel()
			var f sim.Frame
			for seed := range uint64(200) {
				s := randomplay.Everything(seed, 5000)
				s.Rules = rules
				player := sim.NewPlayer(s.Script, nil)
				for _, e := range s.Events {
					player.Seek(e.Tick).View(&f)
					if !finite(&f) || f.Observer != nil && !finite(f.Observer) {
						t.Fatalf("seed %d: %+v", seed, f)
					}
				}
			}
		})
	}
}

func finite(f *sim.Frame) bool {
	sum := exact.Length(f.Position.Add(f.GroundVelocity).Add(f.StateVelocity).Add(f.PhysicsVelocity)) +
		float64(f.Heading+f.TurnRate+f.RunRate+f.Interp.ForwardSpeed+f.Interp.SidestepSpeed+f.Interp.TurnSpeed)
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

func TestObserverComesToRestBesideTheMover(t *testing.T) {
	for _, relay := range sim.Relay.Words() {
		worst := 0.0
		for seed := range uint64(400) {
			s := randomplay.Keys(seed, 1+int(seed%25))
			s.Settings = s.Settings.With(sim.Observer.ToWord("on"), sim.Relay.ToWord(relay))
			for _, c := range sim.AllControls() {
				s.Events = append(s.Events, sim.Event{Tick: s.End, Verb: sim.Up, Control: c})
			}
			w := sim.NewPlayer(s.Script, nil).Seek(s.NaturalEnd())
			if !w.Resting() {
				continue // retail's modifier bug can leave a body sliding for ever
			}
			f := w.Frame()
			gap := exact.Length(f.Position.Sub(f.Observer.Position))
			if worst = max(worst, gap); gap > 0.05 {
				t.Errorf("%s relay, seed %d: the observer rests %.3f m away", relay, seed, gap)
			}
		}
		t.Logf("%s relay: %.3f m at worst", relay, worst)
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	w, frame := sim.NewPlayer(testkit.Scenario(t, "0 down forward\n0 down turn-left").Script, nil).Seek(100).Clone(), new(sim.Frame)
	if allocations := testing.AllocsPerRun(10, func() {
		for range 100 { // enough to take in heartbeats
			w.Step()
			w.View(frame)
		}
	}); allocations != 0 {
		t.Errorf("100 ticks made %v allocations", allocations)
	}
}

func BenchmarkPipeline(b *testing.B) {
	s := randomplay.Keys(1, 7200) // an hour of busy play
	b.ReportAllocs()
	for b.Loop() {
		sim.NewPlayer(s.Script, nil).Seek(s.End)
	}
	b.ReportMetric(float64(s.End)*float64(b.N)/b.Elapsed().Seconds()/1e6, "Mticks/s")
}
