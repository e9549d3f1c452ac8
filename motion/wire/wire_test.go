package wire_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// fataler is a testing.T or a rapid.T.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func describe(t fataler, data []byte) *wire.Description {
	t.Helper()
	d, err := wire.Describe(data)
	if err != nil {
		t.Fatalf("Describe(%x): %v", data, err)
	}
	return d
}

// sample is a line of a file of captured messages.
type sample struct {
	Name string
	Hex  string
	Want map[string]any
}

func (s sample) bytes(t *testing.T) []byte {
	t.Helper()
	data, err := hex.DecodeString(s.Hex)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCapturedMessagesDecodeToWhatIsWanted(t *testing.T) {
	for _, s := range testkit.Lines[sample](t, testkit.Captured(t, "messages.jsonl")) {
		t.Run(s.Name, func(t *testing.T) {
			text := testkit.JSON(t, describe(t, s.bytes(t)))
			got := testkit.Lines[map[string]any](t, []byte(text))[0]
			s.Want["hex"] = s.Hex
			if diff := cmp.Diff(s.Want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestCapturedMessagesReencodeByteForByte(t *testing.T) {
	for _, file := range []string{"capture-academy.jsonl", "capture-jumps.jsonl"} {
		t.Run(file, func(t *testing.T) {
			for _, s := range testkit.Lines[sample](t, testkit.Captured(t, file)) {
				checkReencodes(t, s.bytes(t))
			}
		})
	}
}

func checkReencodes(t *testing.T, data []byte) {
	t.Helper()
	got := describe(t, data).Append(nil)
	if !bytes.Equal(got, data) {
		t.Errorf("decoded and encoded again:\n got %x\nwant %x", got, data)
	}
}

// ownMessages is one message of each kind and size that a random run sends and receives.
func ownMessages() [][]byte {
	type shape struct {
		kind string
		size int
	}
	run := randomplay.Everything(3, 300)
	run.Settings = run.Settings.With(sim.Observer.ToWord("on"))

	var messages [][]byte
	seen := map[shape]bool{}
	for frame := range run.Frames {
		for _, m := range slices.Concat(frame.Sent, frame.Observer.Received) {
			key := shape{m.Kind, len(m.Bytes)}
			if !seen[key] {
				seen[key] = true
				messages = append(messages, bytes.Clone(m.Bytes))
			}
		}
	}
	return messages
}

func TestSimulatedMessagesReencodeByteForByte(t *testing.T) {
	kinds := map[wire.Kind]bool{}
	for _, data := range ownMessages() {
		checkReencodes(t, data)
		kinds[describe(t, data).Kind] = true
	}
	if len(kinds) != 6 {
		t.Errorf("the run has the kinds %v, want all six", kinds)
	}
}

// The simulation sends none of these forms, so without this test only captured packets would reach them.
func TestOtherFormsSurviveTheWire(t *testing.T) {
	origin := wire.Position{Cell: 0xA9B40001, X: 1, Y: 2, Z: 3}
	move := wire.MoveTo{
		Flags: 0x1EE0F, DistanceToObject: 0.6, MinDistance: 0.1, FailDistance: 50,
		Speed: 1.5, WalkRunThreshold: 15, DesiredHeading: 90, RunRate: 2,
	}
	turn := wire.MoveTo{Flags: 0x1EE0F, Speed: 1.5, DesiredHeading: 90}
	face := turn
	face.Heading = 45
	standing := wire.StateOf(motion.DefaultInterpretedState())
	update := wire.UpdateMotion

	tests := []struct {
		name    string
		message wire.Message
		size    int
	}{
		{"short jump", wire.Message{Kind: wire.Jump, Short: true, Extent: 0.5, Velocity: mgl32.Vec3{0, 1, 5}}, 44},
		{"move to object", wire.Message{Kind: update, Type: wire.MoveToObject, Target: 7, Position: origin, MoveTo: move}, 72},
		{"move to position", wire.Message{Kind: update, Type: wire.MoveToPosition, Position: origin, MoveTo: move}, 68},
		{"turn to object", wire.Message{Kind: update, Type: wire.TurnToObject, Target: 7, MoveTo: face}, 40},
		{"turn to heading", wire.Message{Kind: update, Type: wire.TurnToHeading, MoveTo: turn}, 32},
		{"sticky", wire.Message{Kind: update, Sticky: true, Target: 7, State: standing}, 28},
		{"velocity and placement", wire.Message{
			Kind: wire.UpdatePosition, Position: origin,
			HasVelocity: true, Velocity: mgl32.Vec3{1, 2, 3}, HasPlacement: true, Placement: 101,
		}, 52},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			data := test.message.Append(nil)
			if len(data) != test.size {
				t.Errorf("got %d bytes, want %d", len(data), test.size)
			}
			if diff := cmp.Diff(test.message, describe(t, data).Message); diff != "" {
				t.Errorf("(-sent +received):\n%s", diff)
			}
		})
	}
}

func TestJSONHasTypedValuesInWireOrder(t *testing.T) {
	state := motion.DefaultInterpretedState()
	state.ForwardSpeed = 1e-7
	state.SidestepSpeed = float32(math.Inf(-1))
	state.TurnSpeed = float32(math.NaN())
	state.Actions = []motion.Action{{Motion: motion.Wave, Speed: 1.5, Stamp: 9, Autonomous: true}}
	m := wire.Message{Kind: wire.UpdateMotion, Object: 0x50000001, State: wire.StateOf(state)}
	data := append(m.Append(nil), 0xFF)

	want := `{"kind":"UpdateMotion","hex":"` + hex.EncodeToString(data) + `","object":"0x50000001",` +
		`"instance":0,"movement":0,"server_control":0,"autonomous":false,"type":0,"options":"0x0","style_index":"0x0",` +
		`"state":{"flags":"0xd4","style_index":"0x3d","forward_index":"0x3","sidestep_index":"0x0","turn_index":"0x0",` +
		`"forward_speed":1e-07,"sidestep_speed":"-Inf","turn_speed":"NaN",` +
		`"actions":[{"index":"0x87","stamp":9,"autonomous":true,"speed":1.5}]},"unread_bytes":1,"canonical":false}`
	if got := testkit.JSON(t, describe(t, data)); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestCommandsAreRenumberedForTheFinalClient(t *testing.T) {
	tests := []struct {
		command motion.Command
		id      wire.ID
	}{
		{0x1000010E, 0x1000010E},
		{0x0900010F, 0x09000112},
		{0x80000138, 0x8000013B},
		{0x10000197, 0x1000019A},
	}
	for _, test := range tests {
		t.Run(test.command.String(), func(t *testing.T) {
			if got := wire.RawStateOf(motion.RawState{Style: test.command}).Style; got != test.id {
				t.Errorf("on the wire it is 0x%X, want 0x%X", got, test.id)
			}
			if got := test.id.Command(); got != test.command {
				t.Errorf("its id comes back as %v", got)
			}
			if got := wire.Index(test.id).Command(); got != test.command {
				t.Errorf("its index comes back as %v", got)
			}
		})
	}

	if got := wire.Index(0x110).Command(); got != 0x110 {
		t.Errorf("an index that the 2013 client lacks became %v, want the bare index", got)
	}
}

func TestACutOffMessageIsAnError(t *testing.T) {
	for _, data := range ownMessages() {
		for length := range data {
			var m wire.Message
			err := m.Decode(data[:length])
			if m.Short {
				continue // at one length, the start of a Jump is a whole short Jump
			}
			if err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("Decode(%x) = %v, want an error that says it is cut off", data[:length], err)
			}
		}
	}
}

// checkStable holds for any bytes: what decodes has JSON and a summary, and encodes to something canonical.
func checkStable(t fataler, data []byte) {
	t.Helper()
	d, err := wire.Describe(data)
	if err != nil {
		return
	}
	if _, err := json.Marshal(d); err != nil {
		t.Fatalf("%x has no JSON: %v", data, err)
	}
	if d.Summary() == "" {
		t.Fatalf("%x has no summary", data)
	}
	again := d.Append(nil)
	if !describe(t, again).Canonical {
		t.Fatalf("%x encodes as %x, which is not canonical", data, again)
	}
}

func TestMutatedMessages(t *testing.T) {
	messages := ownMessages()
	testkit.Property(t, func(t *rapid.T) {
		data := bytes.Clone(rapid.SampledFrom(messages).Draw(t, "message"))
		at := rapid.IntRange(0, len(data)-1).Draw(t, "at")
		data[at] = rapid.Byte().Draw(t, "byte")
		checkStable(t, data)
	})
}

func FuzzMessage(f *testing.F) {
	for _, data := range ownMessages() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		checkStable(t, data)
	})
}
