package editor

import (
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
)

// typeInWindow does what a text area does: it replaces the part of the selection that it has.
func typeInWindow(v *View, typed string) string {
	w := v.Window()
	units := utf16.Encode([]rune(w.Text))
	before := string(utf16.Decode(units[:min(w.Anchor, w.Caret)])) + typed
	after := string(utf16.Decode(units[max(w.Anchor, w.Caret):]))
	return v.edited(before+after, countUnits(before), countUnits(before))
}

func TestTypingInTheWindowEditsTheWholeText(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		line := rapid.SampledFrom([]string{"\n", "0 halt\n", "# 🙂 ü\n"})
		text := strings.Repeat(line.Draw(t, "line")+line.Draw(t, "line"), rapid.IntRange(0, 2000).Draw(t, "pairs"))
		var v View
		v.reset()
		v.setText(text)

		for range 8 {
			place := func(label string) int {
				number := rapid.IntRange(1, v.LineCount()).Draw(t, label)
				return v.startOf(number) + countBytes(v.Line(number), rapid.IntRange(0, 7).Draw(t, "column"))
			}
			anchor, caret := place("anchor"), place("caret")
			v.selectRange(anchor, caret)

			// Scrolling away, and reading the selection back, changes nothing.
			v.Scrolled(rapid.IntRange(1, v.LineCount()).Draw(t, "top"), 30)
			w := v.Window()
			v.Selected(w.Anchor, w.Caret)

			v.ShowCaret()
			typed := rapid.SampledFrom([]string{"", "x", "\n", "🙂\n\n"}).Draw(t, "typed")
			before := text[:min(anchor, caret)] + typed
			text = before + text[max(anchor, caret):]
			if got := typeInWindow(&v, typed); got != text || v.caret != len(before) {
				t.Fatalf("the text has %d bytes with the caret at %d, want %d and %d", len(got), v.caret, len(text), len(before))
			}
			if v.CaretLine() < v.first || v.CaretLine() > v.last || v.last-v.first > 2*windowLines {
				t.Fatalf("the window is lines %d to %d, and the caret is on %d", v.first, v.last, v.CaretLine())
			}
		}
	})
}
