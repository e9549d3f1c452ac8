package field_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

func Example() {
	frame := &sim.Frame{PendingMotions: []motion.Node{{Motion: motion.Wave}}}
	head := field.Must("pending_motions[0]")
	fmt.Println(head.Path, head.Of(frame))
	// Output: pending_motions.0.motion Wave
}

func sampleFrame() *sim.Frame {
	return &sim.Frame{
		Tick:     7,
		Position: mgl32.Vec3{3, 4, 0},
		Grounded: true,
		RunRate:  0.1,
		Raw:      motion.RawState{HoldKey: motion.KeyRun, Actions: []motion.Action{{Motion: motion.Wave, Speed: 2}}},
		Stamina:  sim.Unlimited,
		Refusals: []sim.Refusal{{Call: "jump", Code: motion.InTheAir}},
		Sent:     []sim.Message{{Kind: "Jump", Bytes: sim.Hex{0xB1, 0xF7}}},
		Observer: &sim.Frame{Stamina: 40},

		MoveTo:     sim.OrderState{Nodes: []sim.OrderNode{36.5, sim.MoveNode}, Ended: new(motion.OK)},
		StuckTo:    "guard",
		HeldBy:     sim.HeldByLedge,
		Targets:    []sim.TargetState{{Name: "guard", Position: mgl32.Vec3{6, 8, 0}}},
		ServerCopy: &sim.Frame{Heading: 90},
	}
}

func TestPathsReadTheirValues(t *testing.T) {
	tests := []struct{ written, path, text, json string }{
		{"tick", "tick", "7", "7"},
		{"Run-Rate", "run_rate", "0.1", "0.1"},
		{"grounded", "grounded", "true", "true"},
		{"position[1]", "position.y", "4", "4"},
		{"position.length", "position.length", "5", "5"},
		{"raw.hold_key", "raw.hold_key", "Run", `"Run"`},
		{"raw.actions.count", "raw.actions.count", "1", "1"},
		{"raw.actions.00", "raw.actions.0.motion", "Wave", `"Wave"`},
		{"raw.actions.0.1", "raw.actions.0.speed", "2", "2"},
		{"raw.actions.1", "raw.actions.1.motion", "absent", "null"},
		{"refusals.0", "refusals.0.code", "0x24", `"0x24"`},
		{"sent.0", "sent.0.kind", "Jump", `"Jump"`},
		{"sent.0.hex", "sent.0.hex", "b1f7", `"b1f7"`},
		{"stamina", "stamina", "unlimited", "null"},
		{"observer.stamina", "observer.stamina", "40", "40"},
		{"observer.observer.tick", "observer.observer.tick", "absent", "null"},
		{"move-to.nodes[0]", "move_to.nodes.0", "36.5", "36.5"},
		{"move_to.nodes.1", "move_to.nodes.1", "move", `"move"`},
		{"move_to.nodes.2", "move_to.nodes.2", "absent", "null"},
		{"move_to.ended", "move_to.ended", "0x0", `"0x0"`},
		{"observer.move_to.ended", "observer.move_to.ended", "absent", "null"},
		{"stuck_to", "stuck_to", "guard", `"guard"`},
		{"held_by", "held_by", "ledge", `"ledge"`},
		{"observer.held_by", "observer.held_by", "absent", "null"},
		{"targets.0", "targets.0.name", "guard", `"guard"`},
		{"targets.0.position.x", "targets.0.position.x", "6", "6"},
		{"server_copy.heading", "server_copy.heading", "90", "90"},
	}
	for _, test := range tests {
		t.Run(test.written, func(t *testing.T) {
			f := field.Must(test.written)
			if f.Path != test.path {
				t.Errorf("the path is %s, want %s", f.Path, test.path)
			}
			value := f.Of(sampleFrame())
			if value.String() != test.text {
				t.Errorf("the value is %v, want %s", value, test.text)
			}
			if got := testkit.JSON(t, value); got != test.json {
				t.Errorf("the JSON is %s, want %s", got, test.json)
			}
		})
	}
}

func TestBadPathsSayWhy(t *testing.T) {
	faults := map[string]string{
		"":           `unknown field ""`,
		"0":          `unknown field "0"`,
		"interp.trn": `did you mean "interp.turn"?`,
		"position":   `name one, as in "position.x"`,
		"position.3": `unknown field "position.3"`,
		"heading.x":  "heading is a single value",
	}
	for path, want := range faults {
		t.Run(path, func(t *testing.T) {
			_, err := field.Parse(path)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v, want one with %q", err, want)
			}
		})
	}
}

func TestRead(t *testing.T) {
	tests := []struct{ path, word, want string }{
		{"heading", "1,5", "1.5"},
		{"heading", "north", "error"},
		{"grounded", "YES", "true"},
		{"grounded", "maybe", "error"},
		{"raw.forward", "wave", "Wave"},
		{"raw.forward", "318767239", "Wave"},
		{"raw.hold_key", "2", "Run"},
		{"refusals.0", "OK", "0x0"},
		{"refusals.0", "72", "0x48"},
		{"stamina", "null", "unlimited"},
		{"stamina", "40", "40"},
		{"sent.0", "Jump", "Jump"},
		{"move_to.nodes.0", "MOVE", "move"},
		{"move_to.ended", "0x3D", "0x3D"},
		{"move_to.ended", "Absent", "absent"},
		{"heading", "absent", "error"},
	}
	for _, test := range tests {
		t.Run(test.path+" "+test.word, func(t *testing.T) {
			value, err := field.Must(test.path).Read(test.word)
			got := value.String()
			if err != nil {
				got = "error"
			}
			if got != test.want {
				t.Errorf("got %s (%v), want %s", got, err, test.want)
			}
		})
	}
}

func TestGap(t *testing.T) {
	tests := []struct {
		path, a, b string
		want       float64
	}{
		{"position.x", "359", "1", 358},
		{"observer.heading", "359", "1", 2},
		{"server_copy.heading", "359", "1", 2},
		{"move_to.nodes.0", "359", "1", 2},
		{"move_to.nodes.0", "move", "80", math.Inf(1)},
		{"move_to.ended", "absent", "ok", math.Inf(1)},
		{"raw.forward", "Wave", "Cheer", math.Inf(1)},
		{"sent.0", "Jump", "JUMP", 0},
		{"stamina", "unlimited", "0", math.Inf(1)},
	}
	for _, test := range tests {
		t.Run(test.path, func(t *testing.T) {
			f := field.Must(test.path)
			if got := f.Gap(read(t, f, test.a), read(t, f, test.b)); got != test.want {
				t.Errorf("from %s to %s is %v, want %v", test.a, test.b, got, test.want)
			}
		})
	}
}

func read(t *testing.T, f *field.Field, word string) field.Value {
	t.Helper()
	value, err := f.Read(word)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestUnderMatchesWholeParts(t *testing.T) {
	f := field.Must("raw.forward_speed")
	for path, want := range map[string]bool{"raw": true, "raw.forward_speed": true, "raw.forward": false} {
		t.Run(path, func(t *testing.T) {
			if got := f.Under(path); got != want {
				t.Errorf("got %t, want %t", got, want)
			}
		})
	}
}

func TestAllHasTheFirstItemsAndNoObserver(t *testing.T) {
	var paths []string
	for _, f := range field.All(2) {
		paths = append(paths, f.Path)
	}
	listed := map[string]bool{
		"tick":                     true,
		"position.z":               true,
		"pending_motions.count":    true,
		"pending_motions.1.motion": true,
		"pending_motions.2.motion": false,
		"received.count":           false,
		"observer.tick":            false,
		"server_copy.tick":         false,
		"move_to.ended":            true,
		"targets.1.position.x":     true,
	}
	for path, want := range listed {
		t.Run(path, func(t *testing.T) {
			if got := slices.Contains(paths, path); got != want {
				t.Errorf("listed is %t, want %t", got, want)
			}
		})
	}
}

func TestExpectationsReadOrdersAndTargets(t *testing.T) {
	passes := map[string]bool{
		"move_to.nodes.0 36.5":          true,
		"move_to.nodes.0 move":          false,
		"move_to.nodes.1 move":          true,
		"move_to.ended ok":              true,
		"move_to.ended absent":          false,
		"observer.move_to.ended ok":     false,
		"observer.move_to.ended absent": true,
		"targets.0.position.x 6":        true,
		"stuck_to Guard":                true,
		"stuck_to none":                 false,
		"held_by ledge":                 true,
		"held_by absent":                false,
		"observer.held_by absent":       true,
		"server_copy.heading 90":        true,
	}
	for line, want := range passes {
		t.Run(line, func(t *testing.T) {
			s := testkit.Scenario(t, "set observer on\nset server-copy key-edge\n0 expect "+line)
			result := s.Expects[0].Check(sampleFrame())
			if result.Passed != want {
				t.Errorf("passed is %t with %s, want %t", result.Passed, result.Actual, want)
			}
		})
	}
}
