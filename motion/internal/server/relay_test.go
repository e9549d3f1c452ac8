package server_test

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/internal/server"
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

func TestACERelayAnswersAsACEDid(t *testing.T) {
	byName, pairs := map[string]sample{}, 0
	for _, s := range testkit.Lines[sample](t, testkit.Captured(t, "messages.jsonl")) {
		byName[s.Name] = s
	}
	for name, in := range byName {
		if stem, ok := strings.CutSuffix(name, "-in"); ok {
			want, relay := byName[stem+"-out"].describe(t).Message, server.NewRelay(true)
			got := relay.Answer(&in.describe(t).Message, want.State.ForwardSpeed)[0]
			if got.Object, got.Stamps, pairs = want.Object, want.Stamps, pairs+1; !bytes.Equal(got.Append(nil), want.Append(nil)) {
				t.Errorf("%s: %x, want %x", name, got.Append(nil), want.Append(nil))
			}
		}
	}
	if pairs != 8 {
		t.Errorf("%d pairs, want 8", pairs)
	}
}
