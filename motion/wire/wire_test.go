package wire_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

type sample struct {
	Name, Hex string
	Want      map[string]any
}

func (s sample) describe(t *testing.T) *wire.Description {
	t.Helper()
	data, _ := hex.DecodeString(s.Hex)
	d, err := wire.Describe(data)
	if err != nil {
		t.Fatalf("%s %s: %v", s.Name, s.Hex, err)
	}
	return d
}

func TestCapturedMessagesDecodeToWhatIsWanted(t *testing.T) {
	for _, s := range testkit.Lines[sample](t, testkit.Captured(t, "messages.jsonl")) {
		got := testkit.Lines[map[string]any](t, []byte("{"+s.describe(t).JSONMembers()+"}"))[0]
		if s.Want["hex"] = s.Hex; !reflect.DeepEqual(got, s.Want) {
			t.Errorf("%s is\n%v, want\n%v", s.Name, got, s.Want)
		}
	}
}

func TestCapturesReencodeByteForByte(t *testing.T) {
	for _, file := range []string{"capture-academy.jsonl", "capture-jumps.jsonl"} {
		for _, s := range testkit.Lines[sample](t, testkit.Captured(t, file)) {
			if d := s.describe(t); hex.EncodeToString(d.Append(nil)) != s.Hex {
				t.Errorf("%s comes back as %x", s.Hex, d.Append(nil))
			}
		}
	}
}

func TestCommandsAreRenumberedForTheFinalClient(t *testing.T) {
	for old, id := range map[motion.Command]wire.ID{0x1000010E: 0x1000010E, 0x0900010F: 0x09000112, 0x80000138: 0x8000013B, 0x10000197: 0x1000019A} {
		if wire.IDOf(old) != id || id.Command() != old || wire.Index(id).Command() != old {
			t.Errorf("%v is 0x%X on the wire, want 0x%X", old, wire.IDOf(old), id)
		}
	}
	if got := wire.Index(0x110).Command(); got != 0x110 {
		t.Errorf("an index that the 2013 client lacks became %v", got)
	}
}

// ownMessages is one of each kind and size that a random run sends and receives.
func ownMessages() (all [][]byte) {
	s, seen := randomplay.Everything(3, 300), map[[2]int]bool{}
	s.Settings = s.Settings.With(sim.Observer.ToWord("on"))
	for f := range s.Frames {
		for _, m := range slices.Concat(f.Sent, f.Observer.Received) {
			if shape := [2]int{len(m.Kind), len(m.Bytes)}; !seen[shape] {
				seen[shape], all = true, append(all, bytes.Clone(m.Bytes))
			}
		}
	}
	return all
}

func TestACutOffMessageIsAnError(t *testing.T) {
	for _, data := range ownMessages() {
		for n := range data {
			var m wire.Message
			if err := m.Decode(data[:n]); !m.Short && (err == nil || !strings.Contains(err.Error(), "cut off")) {
				t.Fatalf("%x gives %v", data[:n], err)
			}
		}
	}
}

// stable holds for any bytes: what decodes is valid JSON, and re-encodes to something canonical.
func stable(t interface{ Fatalf(string, ...any) }, data []byte) {
	d, err := wire.Describe(data)
	if err != nil {
		return
	}
	if again, err := wire.Describe(d.Append(nil)); err != nil || !again.Canonical || !json.Valid([]byte("{"+d.JSONMembers()+"}")) || d.Summary() == "" {
		t.Fatalf("%x: %v", data, err)
	}
}

func TestMutatedMessages(t *testing.T) {
	messages := ownMessages()
	testkit.Property(t, func(t *rapid.T) {
		data := bytes.Clone(rapid.SampledFrom(messages).Draw(t, "message"))
		data[rapid.IntRange(0, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		stable(t, data)
	})
}

func FuzzMessage(f *testing.F) {
	for _, data := range ownMessages() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { stable(t, data) })
}
