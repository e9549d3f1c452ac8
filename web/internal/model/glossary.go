package model

import (
	_ "embed" // for the terms
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion"
)

//go:embed terms.txt
var source string // "name | retail address | how it is known | explanation" on each line

// Term is one explanation.
type Term struct{ Name, Address, Basis, Text string }

// String is the explanation, then where it comes from.
func (t Term) String() string {
	if origin := strings.TrimSpace(t.Basis + " " + t.Address); origin != "" {
		return t.Text + " (" + origin + ")"
	}
	return t.Text
}

// Terms lists the terms that are written out.
var Terms = sync.OnceValue(func() (terms []Term) {
	for line := range strings.Lines(source) {
		if cells := strings.Split(line, "|"); len(cells) == 4 {
			trim := strings.TrimSpace
			terms = append(terms, Term{trim(cells[0]), trim(cells[1]), trim(cells[2]), trim(cells[3])})
		}
	}
	return terms
})

// Lookup explains a term, or any quirk, result code, flag word, command or event.
func Lookup(name string) (Term, bool) {
	for _, t := range Terms() {
		if t.Name == name {
			return t, true
		}
	}
	if q, err := motion.ParseQuirk(name); err == nil {
		return Term{Name: name, Text: q.Info().Explanation, Basis: q.Info().Source}, true
	}
	if n, err := strconv.ParseUint(name, 0, 32); err == nil && n <= 0xFF {
		return Term{Name: name, Text: fmt.Sprintf("Result %s: %s.", name, motion.Code(n).Meaning()), Basis: decompiled}, true
	} else if err == nil && motion.Flags(n) < motion.DisableJumpDuringLink<<1 {
		return Term{Name: name, Text: describeFlags(motion.Flags(n)), Basis: decompiled}, true
	}
	if c, err := motion.ParseCommand(name); err == nil {
		return Term{Name: name, Text: describeCommand(c), Basis: decompiled}, true
	}
	if verb, _, _ := strings.Cut(name, " "); !strings.HasSuffix(name, "…") {
		return Lookup(verb + " …")
	}
	return Term{}, false
}

const decompiled = "decompiled"

func describeFlags(flags motion.Flags) string {
	text := "MovementParameters flags. Those that are on, and matter here:"
	for _, f := range []struct {
		flag    motion.Flags
		meaning string
	}{
		{motion.SetHoldKey, "set_hold_key, so the channel keeps no hold key of its own"},
		{motion.Autonomous, "autonomous: this client started it"},
		{motion.ModifyRawState, "modify_raw_state"},
		{motion.ModifyInterpretedState, "modify_interpreted_state"},
		{motion.CancelMoveTo, "cancel_moveto, which ends any move-to"},
		{motion.DisableJumpDuringLink, "disable_jump_during_link, so the node carries 0x48"},
	} {
		if flags.Has(f.flag) {
			text += " " + f.meaning + ";"
		}
	}
	return strings.TrimSuffix(text, ";") + "."
}

func describeCommand(c motion.Command) string {
	kind := "a command of the interface, which moves nothing"
	switch {
	case c == motion.NoCommand:
		return "No command: the channel is idle. Its speed is left over from the last one."
	case c.IsStyle():
		kind = "a stance, with clips of its own"
	case c.IsSubstate():
		kind = "a substate, which the body holds until the next"
	case c.IsAction():
		kind = "an action, which plays once"
	}
	return fmt.Sprintf("%v (0x%08X) is %s.", c, uint32(c), kind)
}
