package steering

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/sim"
)

// Keys are bound by their place, and what is printed at a place depends on the user's layout.
// Some browsers tell the whole layout. The others tell one key at a time, as it is pressed.

// keyLabels says what is printed on some keys.
type keyLabels map[Code]string

// printedKeys are those whose labels differ from one layout to another, row by row.
var printedKeys = []Code{
	"Minus", "Equal",
	"KeyQ", "KeyW", "KeyE", "KeyR", "KeyT", "KeyY", "KeyU", "KeyI", "KeyO", "KeyP", "BracketLeft", "BracketRight",
	"KeyA", "KeyS", "KeyD", "KeyF", "KeyG", "KeyH", "KeyJ", "KeyK", "KeyL", "Semicolon",
	"KeyZ", "KeyX", "KeyC", "KeyV", "KeyB", "KeyN", "KeyM", "Comma", "Period",
}

var qwerty = labelsOf("-= QWERTYUIOP[] ASDFGHJKL; ZXCVBNM,.")

// commonLayouts stand in for the keys that the browser has not told yet.
var commonLayouts = []keyLabels{
	qwerty,
	labelsOf(")= AZERTYUIOP^$ QSDFGHJKLM WXCVBN,;:"), // AZERTY
	labelsOf("ß´ QWERTZUIOPÜ+ ASDFGHJKLÖ YXCVBNM,."), // QWERTZ
	labelsOf("[] ',.PYFGCRL/= AOEUIDHTNS ;QJKXBMWV"), // Dvorak
	labelsOf("-= QWFPGJLUY;[] ARSTDHNEIO ZXCVBKM,."), // Colemak
}

// unknownLabel is for a key whose usual label has turned out to be on another.
const unknownLabel = "…"

// labelsOf reads a label for each of printedKeys. Spaces part the rows.
func labelsOf(rows string) keyLabels {
	labels := keyLabels{}
	for i, label := range strings.Split(strings.ReplaceAll(rows, " ", ""), "") {
		labels[printedKeys[i]] = label
	}
	return labels
}

// labelFor is the label of a key that types some text, if the text shows it.
// A keyboard for another script has Latin letters on it too, and those are the ones that are used.
func labelFor(code Code, typed string) (label string, ok bool) {
	const lastLatin = 0x24F
	character, size := utf8.DecodeRuneInString(typed)
	if size != len(typed) || character <= ' ' || character > lastLatin {
		return "", false
	}
	return strings.ToUpper(typed), slices.Contains(printedKeys, code)
}

// completed adds the other keys, from the common layout that agrees best with these.
func (known keyLabels) completed() keyLabels {
	likeliest := slices.MaxFunc(commonLayouts, func(a, b keyLabels) int {
		return known.agreement(a) - known.agreement(b)
	})
	taken := slices.Collect(maps.Values(known))
	all := maps.Clone(likeliest)
	for code, label := range likeliest {
		if slices.Contains(taken, label) {
			all[code] = unknownLabel
		}
	}
	maps.Copy(all, known)
	return all
}

// agreement counts the keys that have the same label in another layout.
func (known keyLabels) agreement(other keyLabels) int {
	count := 0
	for code, label := range known {
		if other[code] == label {
			count++
		}
	}
	return count
}

// Label is what is printed on a control's key.
func (k *Keymap) Label(control sim.Control) string { return k.KeyLabel(k.Keys[control]) }

// KeyLabel is what is printed on any key.
func (k *Keymap) KeyLabel(code Code) string {
	if label := cmp.Or(k.labels[code], qwerty[code]); label != "" {
		return label
	}
	if code.IsShift() {
		return "Shift"
	}
	return string(code)
}

// SetLayout takes what each key types, from a browser that tells it. An empty layout tells nothing.
func (k *Keyboard) SetLayout(typed map[Code]string) {
	known := keyLabels{}
	for code, text := range typed {
		if label, ok := labelFor(code, text); ok {
			known[code] = label
		}
	}
	if len(known) > 0 {
		k.known = known
		k.relabel()
	}
}

// Learn takes what a key has typed without a modifier, and reports whether any label has changed.
func (k *Keyboard) Learn(code Code, typed string) (changed bool) {
	label, ok := labelFor(code, typed)
	if !ok || k.known[code] == label {
		return false
	}
	if k.known[code] != "" {
		clear(k.known) // the user has switched layouts
	}
	k.known[code] = label
	return k.relabel()
}

// relabel replaces the keymap if its labels are out of date, and reports whether they were.
func (k *Keyboard) relabel() bool {
	labels := k.known.completed()
	if maps.Equal(labels, k.keymap.labels) {
		return false
	}
	k.keymap = k.keymap.withLabels(labels)
	return true
}

func (k *Keymap) withLabels(labels keyLabels) *Keymap {
	labelled := *k
	labelled.labels = labels
	return &labelled
}
