package motion_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
)

func TestEveryCommandHasItsNameAndIndex(t *testing.T) {
	const count = 408 // in the 2013 client
	for index := range uint16(count) {
		cmd, ok := motion.CommandAt(index)
		if !ok {
			t.Fatalf("there is no command at index %d", index)
		}
		if cmd.Index() != index {
			t.Errorf("%v has index %d, want %d", cmd, cmd.Index(), index)
		}
		if strings.HasPrefix(cmd.String(), "0x") {
			t.Errorf("%v has no name", cmd)
		}
		back, err := motion.ParseCommand(strings.ToUpper(cmd.String()))
		if err != nil || back != cmd {
			t.Errorf("%v in upper case reads back as %v, %v", cmd, back, err)
		}
	}
	if cmd, ok := motion.CommandAt(count); ok {
		t.Errorf("index %d is %v, want no command", count, cmd)
	}
}

func TestNamesSurviveJSON(t *testing.T) {
	type named struct {
		Rules   motion.Rules
		Quirk   motion.Quirk
		Command motion.Command
		Code    motion.Code
	}
	quirks := motion.AllQuirks()
	testkit.Property(t, func(t *rapid.T) {
		want := named{
			Rules:   motion.Rules(rapid.Uint64Max(1<<len(quirks)-1).Draw(t, "rules")),
			Quirk:   rapid.SampledFrom(quirks).Draw(t, "quirk"),
			Command: motion.Command(rapid.Uint32().Draw(t, "command")),
			Code:    motion.Code(rapid.Uint32().Draw(t, "code")),
		}
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got named
		if err := json.Unmarshal(data, &got); err != nil {
			t.Fatalf("reading %s: %v", data, err)
		}
		if got != want {
			t.Errorf("%s reads back as %v, want %v", data, got, want)
		}
	})
}

func TestUnknownNamesAreRefused(t *testing.T) {
	if err := new(motion.Rules).UnmarshalText([]byte("ace +nonsense")); err == nil {
		t.Error("rules with an unknown quirk were accepted")
	}
	if err := new(motion.Quirk).UnmarshalText([]byte("ace")); err == nil {
		t.Error("a dialect was accepted as a quirk")
	}
}

func TestDialectsAgreeWithTheQuirkTable(t *testing.T) {
	for _, q := range motion.AllQuirks() {
		if q.Info().Name == "" {
			t.Errorf("quirk %d has no row in the table", q)
		}
		for _, dialect := range []motion.Rules{motion.ACE, motion.Acdream} {
			if dialect.Has(q) != (q.Dialect() == dialect) {
				t.Errorf("%v.Has(%v) is %t, but the table puts it in %v", dialect, q, dialect.Has(q), q.Dialect())
			}
		}
	}
}

func TestTheFinalClientsOwnCommandsHaveTheirNames(t *testing.T) {
	for name, want := range map[string]motion.Command{
		"SkillHealOther": 0x1000010F, "Unnamed110": 0x10000110, "Unnamed111": 0x10000111, "WoahDuplicate2": 0x1000019B,
	} {
		got, err := motion.ParseCommand(name)
		if err != nil || got != want || want.String() != name {
			t.Errorf("%s reads as %#x, %v, and %#x is written %v", name, uint32(got), err, uint32(want), want)
		}
	}
}
