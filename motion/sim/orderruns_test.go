package sim_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// orderRun is a run of the real client under a server's orders; see testdata/README.md.
type orderRun struct {
	Name, Source, Stance string
	RunRate              float64 `json:"run_rate"`
	Running              bool
	Target               *struct{ X, Y, Radius, Height float64 }
	Events               [][]json.RawMessage // time, verb and any operand
	Samples              []struct {
		T, Heading float64
		X, Y       *float64
	}
	RawStates [][2]json.RawMessage `json:"raw_states"` // time and hex
}

// recordedUpdate is an UpdateMotion of a run. A figure that is left out has its default.
type recordedUpdate struct {
	Type    int
	Forward string
	Actions [][2]json.RawMessage // command and speed
	Sticky  bool

	Flags                      string
	Speed, Distance, Threshold json.Number
	Min                        json.Number `json:"min_distance"`
	Fail                       json.Number `json:"fail_distance"`
}

func orderRuns(t *testing.T) []orderRun {
	t.Helper()
	all := testkit.Lines[orderRun](t, testkit.Read(t, "testdata/move-to/move-to-runs.jsonl"))
	if len(all) != 43 {
		t.Fatalf("%d runs, want 43", len(all))
	}
	return all
}

// word is a JSON string or number as a scenario writes it.
func word(value json.RawMessage) string {
	return strings.Trim(string(value), `"`)
}

func (r orderRun) scenario(t *testing.T) *scenario.Scenario {
	t.Helper()
	var text strings.Builder
	fmt.Fprintln(&text, "set stance", r.Stance)
	fmt.Fprintln(&text, "set run-rate", r.RunRate)
	fmt.Fprintln(&text, "set run-by-default", r.Running)
	if r.Target != nil {
		fmt.Fprintln(&text, "target it", r.Target.X, r.Target.Y, "radius", r.Target.Radius, "height", r.Target.Height)
	}
	for _, e := range r.Events {
		fmt.Fprintln(&text, word(e[0]), eventLine(t, e[1:]))
	}
	return testkit.Scenario(t, text.String())
}

func eventLine(t *testing.T, event []json.RawMessage) string {
	t.Helper()
	verb := word(event[0])
	switch {
	case verb == "origin":
		return "place 0 0 0"
	case len(event) == 1:
		return verb
	case verb != "server":
		return verb + " " + word(event[1])
	}

	update := recordedUpdate{Forward: "Ready", Speed: "1"}
	if err := json.Unmarshal(event[1], &update); err != nil {
		t.Fatal(err)
	}
	switch {
	case update.Type == sim.MoveToObject:
		return "server move-to it" + update.options()
	case update.Type == sim.TurnToObject:
		return "server turn-to it" + update.options()
	case update.Type != 0 || len(update.Actions) > 1:
		t.Fatalf("no line says %s", event[1])
	}

	line := "server " + update.Forward + " " + update.Speed.String() + " as-forward"
	if len(update.Actions) == 1 {
		line = "server " + word(update.Actions[0][0]) + " " + word(update.Actions[0][1])
	}
	if update.Sticky {
		line += " sticky it"
	}
	return line
}

func (u recordedUpdate) options() string {
	options := " flags " + u.Flags
	names := []string{"distance", "min", "fail", "speed", "threshold"}
	for i, figure := range []json.Number{u.Distance, u.Min, u.Fail, u.Speed, u.Threshold} {
		if figure != "" {
			options += " " + names[i] + " " + figure.String()
		}
	}
	return options
}

func TestRealClientUnderOrders(t *testing.T) {
	var metres, degrees []float64
	for _, r := range orderRuns(t) {
		player := sim.NewPlayer(r.scenario(t).Script, nil)
		for _, sample := range r.Samples {
			frame := player.Seek(sim.TickAt(sample.T)).Frame()
			degrees = append(degrees, math.Abs(math.Remainder(float64(frame.Heading)-sample.Heading, 360)))
			if sample.X != nil {
				dx := float64(frame.Position[0]) - *sample.X
				dy := float64(frame.Position[1]) - *sample.Y
				metres = append(metres, math.Hypot(dx, dy))
			}
		}
	}

	t.Logf("%d positions, %.3f m RMS, %.3f m at worst", len(metres), rms(metres), slices.Max(metres))
	t.Logf("%d headings, %.2f° RMS, %.1f° at worst", len(degrees), rms(degrees), slices.Max(degrees))
	if got := rms(metres); got > 0.18 {
		t.Errorf("positions miss by %.3f m RMS, want at most 0.18", got)
	}
	if got := slices.Max(metres); got > 0.75 {
		t.Errorf("positions miss by %.3f m at worst, want at most 0.75", got)
	}
	if got := rms(degrees); got > 1.6 {
		t.Errorf("headings miss by %.2f° RMS, want at most 1.6", got)
	}
}

func TestRawStatesUnderOrdersAreSentByteForByte(t *testing.T) {
	const headerSize, trailerSize = 12, 44
	compared := 0
	for _, r := range orderRuns(t) {
		if r.Source != "scripted" {
			continue // only those have every raw state
		}
		compared += len(r.RawStates)

		t.Run(r.Name, func(t *testing.T) {
			var got, want []string
			for _, data := range sentOfKind(r.scenario(t), sim.KindMoveToState) {
				got = append(got, hex.EncodeToString(data[headerSize:len(data)-trailerSize]))
			}
			for _, state := range r.RawStates {
				want = append(want, word(state[1]))
			}
			if !slices.Equal(got, want) {
				t.Errorf("sent\n%v, want\n%v", got, want)
			}
		})
	}
	if compared != 28 {
		t.Errorf("compared %d raw states, want 28", compared)
	}
}
