package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/wire"
)

// forSeeds runs a subtest for each of the first few seeds, or for all of them in the full run.
func forSeeds(t *testing.T, everyday, all int, test func(t *testing.T, seed uint64)) {
	t.Helper()
	for seed := range uint64(testkit.Count(everyday, all)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			test(t, seed)
		})
	}
}

func TestQueuesStayInStep(t *testing.T) {
	for i, stance := range table.Human().Styles() {
		t.Run(stance.String(), func(t *testing.T) {
			forSeeds(t, 8, 100, func(t *testing.T, seed uint64) {
				s := randomplay.EverythingIn(stance, uint64(i)<<32+seed, 150)
				player := sim.NewPlayer(s.Script, func(w *sim.World) {
					checkQueues(t, w)
				})
				player.Seek(s.End)
			})
		})
	}
}

func checkQueues(t *testing.T, w *sim.World) {
	frame := w.Frame()
	motions := frame.PendingMotions
	animations := frame.PendingAnimations
	if len(motions) != len(animations) {
		t.Fatalf("tick %d: the queues differ in length: %v and %v", frame.Tick, motions, animations)
	}

	detail := w.Detail(sim.Mover)
	awaited := -detail.ClipsEnded
	for i, node := range animations {
		if node.Motion != motions[i].Motion {
			t.Fatalf("tick %d: the queues differ at node %d: %v and %v", frame.Tick, i, motions, animations)
		}
		awaited += node.Count
	}

	// Leaving the world drops the nodes and keeps the links, until it is entered again.
	allLinksCount := detail.InWorld && len(detail.Clips) < sim.DetailLimit
	links := len(detail.Clips) - 1
	if allLinksCount && awaited != links {
		t.Fatalf("tick %d: the nodes await %d clips, but %d links are pending", frame.Tick, awaited, links)
	}
}

// playByHand returns every frame of a run, without the use of a Player.
func playByHand(s *scenario.Scenario) (frames []*sim.Frame) {
	w := s.NewWorld()
	events := s.Events
	for w.Tick() <= s.End {
		for len(events) > 0 && events[0].Tick == w.Tick() {
			w.Apply(events[0])
			events = events[1:]
		}
		frames = append(frames, w.Frame())
		w.Step()
	}
	return frames
}

func checkSeeks(t *testing.T, s *scenario.Scenario, seed uint64) {
	t.Helper()
	const checkpointGap = 64
	played := playByHand(s)
	player := sim.NewPlayer(s.Script, nil)
	random := rand.New(rand.NewPCG(seed, 1))

	for i := range 60 {
		tick := random.IntN(len(played))
		if i%4 == 0 {
			tick -= tick % checkpointGap // a checkpoint's own tick
		}
		got := testkit.JSON(t, player.Seek(sim.Tick(tick)).Frame())
		want := testkit.JSON(t, played[tick])
		if got != want {
			t.Fatalf("seeking gave\n%s\nplaying gave\n%s", got, want)
		}
	}
}

func TestSeekingEqualsPlaying(t *testing.T) {
	forSeeds(t, 20, 40, func(t *testing.T, seed uint64) {
		checkSeeks(t, randomplay.Everything(seed, 120), seed)
	})
}

// The queues here are too long for a checkpoint every few seconds.
func TestSeekingThroughABacklog(t *testing.T) {
	s := testkit.Scenario(t, "set observer on\nset server-copy whole-state\n300 end")
	for range 4000 {
		s.Events = append(s.Events, sim.ServerEvent(0, motion.Wave))
	}
	player := sim.NewPlayer(s.Script, nil)
	player.Seek(s.End)

	for _, tick := range []sim.Tick{8999, 100, 5000, 2000} {
		got := player.Seek(tick).Frame()
		want := sim.NewPlayer(s.Script, nil).Seek(tick).Frame()
		if queued := len(want.Observer.PendingMotions); queued < 10_000 {
			t.Fatalf("tick %d: the observer has %d nodes, want at least 10,000", tick, queued)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("tick %d: seeking back and playing from the start give different frames", tick)
		}
	}
}

func TestTracingChangesNoFrame(t *testing.T) {
	dialects := []motion.Rules{motion.Retail, motion.ACE, motion.Acdream}
	forSeeds(t, 18, 60, func(t *testing.T, seed uint64) {
		s := randomplay.Everything(seed, 80)
		s.Rules = dialects[seed%3]
		role := sim.Role(seed / 3 % 3)

		plain := sim.NewPlayer(s.Script, nil)
		traced := sim.NewPlayer(s.Script, nil)
		trace := new(motion.Trace)
		traced.Seek(0).SetTrace(role, trace)

		for tick := range s.End {
			got := traced.Seek(tick).Frame()
			want := plain.Seek(tick).Frame()
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("with a trace the frame is %+v, want %+v", got, want)
			}

			calls := trace.Take()
			if tick == 0 || tick%7 != 0 {
				continue // Explain replays, which is too slow for every tick
			}
			explained := plain.Explain(tick, role)
			if !reflect.DeepEqual(explained, calls) {
				t.Fatalf("Explain(%d) gives %s, want %s", tick, testkit.JSON(t, explained), testkit.JSON(t, calls))
			}
		}
	})
}

// The full run plays a million events under each set of rules.
func TestRandomEventsKeepFramesFinite(t *testing.T) {
	var everyQuirk motion.Rules
	for _, quirk := range motion.AllQuirks() {
		everyQuirk = everyQuirk.With(quirk)
	}
	cases := map[string]motion.Rules{
		"retail":      motion.Retail,
		"ace":         motion.ACE,
		"acdream":     motion.Acdream,
		"every quirk": everyQuirk,
	}
	for name, rules := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			forSeeds(t, 8, 200, func(t *testing.T, seed uint64) {
				s := randomplay.Everything(seed, 5000)
				s.Rules = rules
				player := sim.NewPlayer(s.Script, nil)

				var frame sim.Frame
				for _, e := range s.Events {
					player.Seek(e.Tick).View(&frame)
					if !isFinite(&frame) {
						t.Fatalf("a number is not finite in %+v", frame)
					}
				}
			})
		})
	}
}

func isFinite(f *sim.Frame) bool {
	if f.Observer != nil && !isFinite(f.Observer) {
		return false
	}
	if f.ServerCopy != nil && !isFinite(f.ServerCopy) {
		return false
	}
	vectors := f.Position.Add(f.GroundVelocity).Add(f.StateVelocity).Add(f.PhysicsVelocity)
	speeds := f.Interp.ForwardSpeed + f.Interp.SidestepSpeed + f.Interp.TurnSpeed
	sum := exact.Length(vectors) + float64(f.Heading+f.TurnRate+f.RunRate+speeds+f.MoveTo.Distance)
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

func TestObserverComesToRestBesideTheMover(t *testing.T) {
	for _, relay := range sim.Relay.Words() {
		t.Run(relay, func(t *testing.T) {
			runs := testkit.Count(200, 400)
			rested := 0
			for seed := range uint64(runs) {
				s := randomplay.Keys(seed, 1+int(seed%25))
				s.Settings = s.Settings.With(sim.Observer.ToWord("on"), sim.Relay.ToWord(relay))
				for _, control := range sim.AllControls() {
					s.Events = append(s.Events, sim.UpEvent(s.End, control))
				}

				s.End = s.NaturalEnd()
				w := sim.NewPlayer(s.Script, nil).Seek(s.End)
				if !w.Resting() {
					continue // retail's modifier bug can leave a body sliding for ever
				}
				frame := w.Frame()
				if relay == "ace" && !hearsOf(s, frame.Position) {
					continue // ACE can withhold the last position, or send it without contact
				}
				rested++

				gap := exact.Length(frame.Position.Sub(frame.Observer.Position))
				if gap > 0.05 {
					t.Errorf("seed %d: the observer rests %.3f m away, want at most 0.05", seed, gap)
				}
			}

			t.Logf("%d of %d runs came to rest", rested, runs)
			if least := runs * 98 / 100; rested < least {
				t.Errorf("%d runs came to rest, want at least %d", rested, least)
			}
		})
	}
}

// hearsOf reports whether the last position with contact that a run's observer gets is the given one.
func hearsOf(s *scenario.Scenario, position mgl32.Vec3) bool {
	var last mgl32.Vec3
	for frame := range s.Frames {
		for _, received := range frame.Observer.Received {
			var message wire.Message
			err := message.Decode(received.Bytes)
			if err == nil && message.Kind == wire.UpdatePosition && message.Contact {
				x, y, z := message.Position.Stage()
				last = mgl32.Vec3{float32(x), float32(y), float32(z)}
			}
		}
	}
	return exact.Length(last.Sub(position)) < 0.001
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	for _, settings := range []string{"", "set lag 300", "set relay ace", "set relay ace; set server-copy whole-state"} {
		const settled = 3000 // ticks, by which the queues have all the room that they need
		w := worldAt(t, settings+"; 0 down forward; 0 down turn-left", settled)
		frame := new(sim.Frame)

		allocations := testing.AllocsPerRun(10, func() {
			for range 100 { // enough to take in heartbeats
				w.Step()
				w.View(frame)
			}
		})
		if allocations != 0 {
			t.Errorf("with %q, 100 ticks made %v allocations, want 0", settings, allocations)
		}
	}
}

func BenchmarkPipeline(b *testing.B) {
	s := randomplay.Keys(1, 7200) // an hour of busy play
	b.ReportAllocs()
	for b.Loop() {
		sim.NewPlayer(s.Script, nil).Seek(s.End)
	}
	ticks := float64(s.End) * float64(b.N)
	b.ReportMetric(ticks/b.Elapsed().Seconds()/1e6, "Mticks/s")
}
