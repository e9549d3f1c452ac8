package sim_test

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// recording is a run of the real client; see testdata/recordings.
type recording struct {
	Name, Stance string
	RunRate      float64 `json:"run_rate"`
	JumpSkill    int     `json:"jump_skill"`
	Running      bool
	Events       [][3]any
	Samples      []struct{ T, X, Y, Heading float64 }
	Jumps        []struct{ Launch [3]float64 }
	RawStates    [][2]any `json:"raw_states"`
}

func recordings(t *testing.T) []recording {
	t.Helper()
	all := testkit.Lines[recording](t, testkit.Read(t, "testdata/recordings/retail.jsonl"))
	if len(all) != 64 {
		t.Fatalf("%d recordings, want 64", len(all))
	}
	return all
}

func (r recording) text() string {
	text := fmt.Sprintf("set stance %s\nset run-rate %v\nset jump-skill %d\nset run-by-default %t\n", r.Stance, r.RunRate, r.JumpSkill, r.Running)
	for _, e := range r.Events {
		text += fmt.Sprintln(e[0], e[1], e[2])
	}
	return text
}

type misses []float64

func (m misses) rms() (sum float64) {
	for _, miss := range m {
		sum += miss * miss
	}
	return math.Sqrt(sum / float64(len(m)))
}

func replay(t *testing.T, rules motion.Rules) (position, heading misses) {
	t.Helper()
	for _, r := range recordings(t) {
		s := testkit.Scenario(t, r.text())
		s.Rules = rules
		turns := slices.ContainsFunc(s.Events, func(e sim.Event) bool { return e.Control == sim.TurnLeft || e.Control == sim.TurnRight })
		player := sim.NewPlayer(s.Script, nil)
		for _, sample := range r.Samples {
			f := player.Seek(sim.TickAt(sample.T)).Frame()
			position = append(position, math.Hypot(float64(f.Position[0])-sample.X, float64(f.Position[1])-sample.Y))
			if turns {
				heading = append(heading, math.Abs(math.Remainder(float64(f.Heading)-sample.Heading, 360)))
			}
		}
	}
	t.Logf("%v: %d positions, %.3f m RMS, %.3f m at worst; %d headings, %.2f° RMS, %.1f° at worst",
		rules, len(position), position.rms(), slices.Max(position), len(heading), heading.rms(), slices.Max(heading))
	return position, heading
}

func TestRecordingsOfTheRealClient(t *testing.T) {
	position, heading := replay(t, motion.Retail)
	if position.rms() > 0.20 || slices.Max(position) > 0.85 || heading.rms() > 3.5 {
		t.Error("want at most 0.20 m RMS, 0.85 m at worst, and 3.5° RMS")
	}
	if simple, _ := replay(t, motion.Acdream); simple.rms() < 1 {
		t.Error("moving by get_state_velocity should miss by over a metre")
	}
}

func TestRecordedMessagesAreSentByteForByte(t *testing.T) {
	const headerSize, trailerSize = 12, 44
	compared := 0
	for _, r := range recordings(t) {
		var states []string
		var launches []wire.Message
		for f := range testkit.Scenario(t, r.text()).Frames {
			for _, sent := range f.Sent {
				var m wire.Message
				if err := m.Decode(sent.Bytes); err != nil {
					t.Fatal(err)
				} else if m.Kind == wire.MoveToState {
					states = append(states, hex.EncodeToString(sent.Bytes[headerSize:len(sent.Bytes)-trailerSize]))
				} else if m.Kind == wire.Jump {
					launches = append(launches, m)
				}
			}
		}
		var want []string
		for _, state := range r.RawStates {
			want = append(want, fmt.Sprint(state[1]))
		}
		if compared += len(want); want != nil && !slices.Equal(states, want) {
			t.Errorf("%s sent\n%v, want\n%v", r.Name, states, want)
		}
		if len(launches) != len(r.Jumps) {
			t.Fatalf("%s: %d jumps, want %d", r.Name, len(launches), len(r.Jumps))
		}
		for i, jump := range r.Jumps {
			for axis, within := range []float64{0.01, 0.01, 0.11} { // the charge is rounded to ticks
				if got := float64(launches[i].Velocity[axis]); math.Abs(got-jump.Launch[axis]) > within {
					t.Errorf("%s launched at %v, want %v", r.Name, launches[i].Velocity, jump.Launch)
				}
			}
		}
	}
	if compared != 191 {
		t.Errorf("compared %d raw states, want 191", compared)
	}
}

// The default tolerances are meant for real clients, so retail's own runs must come out clean.
func TestRecordingsPassAsTraces(t *testing.T) {
	for _, r := range recordings(t) {
		var log clientlog.Log
		for _, s := range r.Samples {
			if err := log.Add(fmt.Appendf(nil, `{"time": %v, "position": [%v, %v], "heading": %v}`, s.T, s.X, s.Y, s.Heading)); err != nil {
				t.Fatal(err)
			}
		}
		got, err := check.Check{Script: testkit.Scenario(t, r.text()).Script, Tolerance: check.DefaultTolerance()}.Run(&log)
		if err != nil || got.Verdict != check.Clean {
			t.Errorf("%s: %+v, %v", r.Name, got, err)
		}
	}
}
