package model

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// KeyHelp says what a key does.
type KeyHelp struct {
	Label, Does string
}

var controlHelp = map[sim.Control]string{
	sim.Shift: "walk, or run if walking is the default",
	sim.Jump:  "hold to charge a jump, and let go to leap",
}

// MovementKeys lists the keys that move the character, under a keymap.
func MovementKeys(keymap *steering.Keymap) []KeyHelp {
	var keys []KeyHelp
	for _, control := range sim.AllControls() {
		keys = append(keys, KeyHelp{keymap.Label(control), cmp.Or(controlHelp[control], control.String())})
	}
	return append(keys,
		KeyHelp{"↑ ↓ ← →", "forward, backward and turn"},
		KeyHelp{keyLabels(keymap, "KeyH", "KeyG", "KeyB"), "crouch, sit, lie down"},
		KeyHelp{"Right-drag", "on the stage, turn by mouse. " + sim.MouseCaveat},
	)
}

// PageKeys lists the keys that work the page.
func PageKeys(keymap *steering.Keymap) []KeyHelp {
	return []KeyHelp{
		{keyLabels(keymap, "KeyK"), "pause or play"},
		{keyLabels(keymap, "Comma", "Period"), "a tick back or on"},
		{keyLabels(keymap, "BracketLeft", "BracketRight"), "an event back or on, and select it"},
		{"Home End", "the start or the end"},
		{keyLabels(keymap, "Minus", "Equal"), "slower or faster"},
		{keyLabels(keymap, "KeyI"), "start the range here"},
		{keyLabels(keymap, "KeyO"), "end the range here"},
		{keyLabels(keymap, "KeyL"), "loop the range"},
		{keyLabels(keymap, "KeyT"), "trim to the range"},
		{"Delete", "delete the selected press"},
		{"Esc", "cancel typing or a charge, or stop; else close"},
		{"Enter", "press the button that has the focus"},
		{"PgUp PgDn", "while presenting, a step back or on"},
		// These two go by the character that is typed, wherever its key is.
		{"Ctrl+Z", "undo; with Shift, redo"},
		{"?", "this help"},
	}
}

func keyLabels(keymap *steering.Keymap, codes ...steering.Code) string {
	var labels []string
	for _, code := range codes {
		labels = append(labels, keymap.KeyLabel(code))
	}
	return strings.Join(labels, " ")
}

// FindTerms lists the glossary's terms that match a query. Those whose names match best
// come first, and equals are in alphabetical order. An empty query finds them all.
func FindTerms(query string) []Term {
	query = strings.TrimSpace(query)
	var found []Term
	for _, term := range Terms() {
		if matches(term.Name+" "+term.String(), query) {
			found = append(found, term)
		}
	}
	// Commands, quirks and result codes are explained too, though they are not written out.
	if term, ok := Lookup(query); ok && !slices.Contains(found, term) {
		found = append(found, term)
	}
	sort.SliceStable(found, func(i, j int) bool {
		a, b := found[i], found[j]
		return cmp.Or(
			nameRank(a.Name, query)-nameRank(b.Name, query),
			strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)),
		) < 0
	})
	return found
}

// nameRank is lower the better that a name matches a query.
func nameRank(name, query string) int {
	switch {
	case strings.EqualFold(name, query):
		return 0
	case matches(name, query):
		return 1
	default:
		return 2
	}
}
