package server_test

import (
	"bytes"
	"encoding/hex"
	"math"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/server"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/wire"
)

type sample struct {
	Name, Hex string
}

func decodeSample(t *testing.T, samples []sample, name string) *wire.Message {
	t.Helper()
	for _, s := range samples {
		if s.Name != name {
			continue
		}
		data, err := hex.DecodeString(s.Hex)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		message := new(wire.Message)
		if err := message.Decode(data); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return message
	}
	t.Fatalf("there is no sample named %s", name)
	return nil
}

func TestACERelayAnswersAsACEDid(t *testing.T) {
	// The samples come from two characters. These are the whole skills that give their run rates.
	cases := []struct {
		name     string
		runSkill int
	}{
		{"ace-login", 110},
		{"ace-run", 110},
		{"ace-stop", 110},
		{"ace-turn-left", 110},
		{"ace-turn-right", 110},
		{"ace-charge", 110},
		{"ace-jump", 110},
		{"ace-run-slower", 40},
	}
	samples := testkit.Lines[sample](t, testkit.Captured(t, "messages.jsonl"))
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			in := decodeSample(t, samples, c.name+"-in")
			want := decodeSample(t, samples, c.name+"-out")
			runRate := body.Character{RunSkill: c.runSkill}.RunRate()

			relay := server.NewRelay(true)
			got, _ := relay.State(in, server.Context{RunRate: runRate, Table: table.Human()})
			if in.Kind == wire.Jump {
				got, _ = relay.Jump(in.Velocity)
			}

			// These depend on the rest of the session.
			got.Object = want.Object
			got.Stamps = want.Stamps
			if !bytes.Equal(got.Append(nil), want.Append(nil)) {
				t.Errorf("got %x, want %x", got.Append(nil), want.Append(nil))
			}
		})
	}
}

// relayed is the state that observers get for a raw state, at a run rate of 2.
func relayed(relay *server.Relay, raw motion.RawState) motion.InterpretedState {
	in := wire.Message{Kind: wire.MoveToState, Raw: wire.RawStateOf(raw)}
	update, _ := relay.State(&in, server.Context{RunRate: 2, Table: table.Human()})
	return update.State.Motion()
}

func TestForwardMotionIsRelayed(t *testing.T) {
	const ace, retail = true, false
	cases := []struct {
		name            string
		ace             bool
		forward         motion.Command
		holdKey, ownKey motion.HoldKey
		want            motion.Command
		wantSpeed       float64
	}{
		{"retail, walking", retail, motion.WalkForward, motion.KeyNone, motion.KeyInvalid, motion.WalkForward, 1},
		{"retail, running", retail, motion.WalkForward, motion.KeyRun, motion.KeyInvalid, motion.RunForward, 2},
		{"retail, backing", retail, motion.WalkBackwards, motion.KeyRun, motion.KeyInvalid, motion.WalkForward, -1.3},
		{"retail, autorun", retail, motion.WalkForward, motion.KeyNone, motion.KeyRun, motion.RunForward, 2},
		{"ACE, walking", ace, motion.WalkForward, motion.KeyNone, motion.KeyInvalid, motion.WalkForward, 1},
		{"ACE, running", ace, motion.WalkForward, motion.KeyRun, motion.KeyInvalid, motion.RunForward, 2},
		{"ACE, backing", ace, motion.WalkBackwards, motion.KeyRun, motion.KeyInvalid, motion.WalkForward, -1.3},
		{"ACE, autorun", ace, motion.WalkForward, motion.KeyNone, motion.KeyRun, motion.WalkForward, 1},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			raw := motion.DefaultRawState()
			raw.Forward = c.forward
			raw.HoldKey = c.holdKey
			raw.ForwardHoldKey = c.ownKey

			relay := server.NewRelay(c.ace)
			got := relayed(&relay, raw)
			if got.Forward != c.want {
				t.Errorf("the command is %v, want %v", got.Forward, c.want)
			}
			if math.Abs(float64(got.ForwardSpeed)-c.wantSpeed) > 1e-6 {
				t.Errorf("the speed is %v, want %v", got.ForwardSpeed, c.wantSpeed)
			}
		})
	}
}

func TestClientActionIsNewerThanTheServers(t *testing.T) {
	relay := server.NewRelay(false)
	order := relay.Order(motion.NonCombat, motion.Cheer, 1)

	raw := motion.DefaultRawState()
	raw.Actions = []motion.Action{{Motion: motion.Wave, Speed: 1, Stamp: 1, Autonomous: true}}
	state := relayed(&relay, raw)

	if got := order.State.Actions[0].Stamp; got != 1 {
		t.Errorf("the server's stamp is %d, want 1", got)
	}
	if got := state.Actions[0].Stamp; got != 2 {
		t.Errorf("the client's stamp is %d, want 2", got)
	}
}

func TestACEAllows74Emotes(t *testing.T) {
	allowed := 0
	for _, cmd := range motion.AllCommands() {
		raw := motion.DefaultRawState()
		raw.Actions = []motion.Action{{Motion: cmd, Speed: 1}}
		relay := server.NewRelay(true)
		allowed += len(relayed(&relay, raw).Actions)
	}
	if allowed != 74 {
		t.Errorf("it allows %d, want 74", allowed)
	}
}

func TestACEsStampsStartAtZero(t *testing.T) {
	relay := server.NewRelay(true)
	got := relay.Order(motion.NonCombat, motion.Ready, 1).Stamps
	want := wire.Stamps{Instance: 1, ServerControl: 1, Movement: 1}
	if got != want {
		t.Errorf("the first order's stamps are %+v, want %+v", got, want)
	}
}
