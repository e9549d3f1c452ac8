package sim_test

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// recording is a run of the real client; see testdata/recordings.
type recording struct {
	Name, Stance string
	RunRate      float64 `json:"run_rate"`
	JumpSkill    int     `json:"jump_skill"`
	Running      bool
	Events       [][3]any // time, verb and control
	Samples      []recordedPose
	Jumps        []struct{ Launch [3]float64 }
	RawStates    [][2]any `json:"raw_states"` // time and hex
}

type recordedPose struct {
	T, X, Y, Heading float64
	Z                *float64
}

func recordings(t *testing.T) []recording {
	t.Helper()
	all := testkit.Lines[recording](t, testkit.Read(t, "testdata/recordings/retail.jsonl"))
	if len(all) != 64 {
		t.Fatalf("%d recordings, want 64", len(all))
	}
	return all
}

func (r recording) scenario(t *testing.T) *scenario.Scenario {
	t.Helper()
	var text strings.Builder
	fmt.Fprintln(&text, "set stance", r.Stance)
	fmt.Fprintln(&text, "set run-rate", r.RunRate)
	fmt.Fprintln(&text, "set jump-skill", r.JumpSkill)
	fmt.Fprintln(&text, "set run-by-default", r.Running)
	for _, e := range r.Events {
		fmt.Fprintln(&text, e[0], e[1], e[2])
	}
	return testkit.Scenario(t, text.String())
}

func rms(misses []float64) float64 {
	sum := 0.0
	for _, miss := range misses {
		sum += miss * miss
	}
	return math.Sqrt(sum / float64(len(misses)))
}

func isTurn(e sim.Event) bool {
	return e.Control == sim.TurnLeft || e.Control == sim.TurnRight
}

// replay returns how far the model misses each sample. Headings count only in runs that turn.
func replay(t *testing.T, rules motion.Rules) (metres, degrees []float64) {
	t.Helper()
	for _, r := range recordings(t) {
		s := r.scenario(t)
		s.Rules = rules
		turns := slices.ContainsFunc(s.Events, isTurn)
		player := sim.NewPlayer(s.Script, nil)

		for _, sample := range r.Samples {
			frame := player.Seek(sim.TickAt(sample.T)).Frame()
			dx := float64(frame.Position[0]) - sample.X
			dy := float64(frame.Position[1]) - sample.Y
			metres = append(metres, math.Hypot(dx, dy))
			if turns {
				angle := math.Remainder(float64(frame.Heading)-sample.Heading, 360)
				degrees = append(degrees, math.Abs(angle))
			}
		}
	}

	t.Logf("%v: %d positions, %.3f m RMS, %.3f m at worst", rules, len(metres), rms(metres), slices.Max(metres))
	t.Logf("%v: %d headings, %.2f° RMS, %.1f° at worst", rules, len(degrees), rms(degrees), slices.Max(degrees))
	return metres, degrees
}

func TestRecordingsOfTheRealClient(t *testing.T) {
	metres, degrees := replay(t, motion.Retail)
	if got := rms(metres); got > 0.20 {
		t.Errorf("positions miss by %.3f m RMS, want at most 0.20", got)
	}
	if got := slices.Max(metres); got > 0.85 {
		t.Errorf("positions miss by %.3f m at worst, want at most 0.85", got)
	}
	if got := rms(degrees); got > 3.5 {
		t.Errorf("headings miss by %.2f° RMS, want at most 3.5", got)
	}
}

func TestRecordingsRuleOutMovingByStateVelocity(t *testing.T) {
	metres, _ := replay(t, motion.Acdream)
	if got := rms(metres); got < 1 {
		t.Errorf("positions miss by %.3f m RMS, want at least 1", got)
	}
}

// sentOfKind returns the bytes of each message of one kind that a run sends.
func sentOfKind(s *scenario.Scenario, kind string) (messages [][]byte) {
	for frame := range s.Frames {
		for _, message := range frame.Sent {
			if message.Kind == kind {
				messages = append(messages, slices.Clone(message.Bytes))
			}
		}
	}
	return messages
}

func TestRecordedRawStatesAreSentByteForByte(t *testing.T) {
	const headerSize, trailerSize = 12, 44
	compared := 0
	for _, r := range recordings(t) {
		if len(r.RawStates) == 0 {
			continue // not every recording has them
		}
		compared += len(r.RawStates)

		t.Run(r.Name, func(t *testing.T) {
			var got, want []string
			for _, data := range sentOfKind(r.scenario(t), sim.KindMoveToState) {
				got = append(got, hex.EncodeToString(data[headerSize:len(data)-trailerSize]))
			}
			for _, state := range r.RawStates {
				want = append(want, fmt.Sprint(state[1]))
			}
			if !slices.Equal(got, want) {
				t.Errorf("sent\n%v, want\n%v", got, want)
			}
		})
	}
	if compared != 191 {
		t.Errorf("compared %d raw states, want 191", compared)
	}
}

func TestRecordedJumpsLaunchAlike(t *testing.T) {
	tolerances := []float64{0.01, 0.01, 0.11} // m/s; upward is looser, since the charge is rounded to ticks
	for _, r := range recordings(t) {
		t.Run(r.Name, func(t *testing.T) {
			sent := sentOfKind(r.scenario(t), sim.KindJump)
			if len(sent) != len(r.Jumps) {
				t.Fatalf("%d jumps, want %d", len(sent), len(r.Jumps))
			}

			for i, jump := range r.Jumps {
				var message wire.Message
				if err := message.Decode(sent[i]); err != nil {
					t.Fatal(err)
				}
				for axis, tolerance := range tolerances {
					if math.Abs(float64(message.Velocity[axis])-jump.Launch[axis]) > tolerance {
						t.Errorf("jump %d launched at %v, want %v", i, message.Velocity, jump.Launch)
					}
				}
			}
		})
	}
}
