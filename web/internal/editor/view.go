package editor

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A browser lays out all that a text area holds, which takes about 35 µs a line.
// So the text area holds only a window of a long script, and the window moves as the view scrolls.
const (
	windowLines  = 600
	windowMargin = 100 // the window moves when the view comes within this many lines of its edge
)

// View is the script as it is on screen: the lines in view, the window around them, and the selection.
// Lines count from 1. Places in the whole text are in bytes, and places in the window are in UTF-16 units, as the browser's are.
type View struct {
	text   string
	starts []int // of each line

	top, height   int // the first line in view, and how many fit
	first, last   int // the window's lines
	anchor, caret int // the selection's ends; either may be outside the window

	revision int
	found    map[string]int // what Find has returned for this text
}

// Window is what the text area should hold.
type Window struct {
	Text          string
	First, Last   int
	Columns       int // no line is wider
	Anchor, Caret int
}

// reset empties the view, and scrolls it to the top.
func (v *View) reset() {
	const leastHeight = 4 // until the browser has reported one
	*v = View{height: cmp.Or(v.height, leastHeight), revision: v.revision}
	v.index("")
	v.centreWindow()
}

// Revision changes whenever the browser must be given the window, the selection or the scroll position again.
func (v *View) Revision() int { return v.revision }

// LineCount counts the empty line after a final line break too.
func (v *View) LineCount() int { return len(v.starts) }

// Line returns a line's text.
func (v *View) Line(number int) string { return v.text[v.startOf(number):v.endOf(number)] }

// InView returns the first line in view, and how many fit.
func (v *View) InView() (top, height int) { return v.top, v.height }

// CaretLine is the line that has the caret.
func (v *View) CaretLine() int { return v.lineAt(v.caret) }

func (v *View) startOf(line int) int { return v.starts[line-1] }

func (v *View) endOf(line int) int {
	if line == len(v.starts) {
		return len(v.text)
	}
	return v.starts[line] - 1
}

func (v *View) lineAt(place int) int { return sort.SearchInts(v.starts, place+1) }

func (v *View) withinText(line int) int { return min(max(line, 1), len(v.starts)) }

func (v *View) index(text string) {
	v.text = text
	v.found = map[string]int{}
	v.starts = append(v.starts[:0], 0)
	for i := range len(text) {
		if text[i] == '\n' {
			v.starts = append(v.starts, i+1)
		}
	}
	v.top = v.withinText(v.top)
	v.revision++
}

// setText shows a text that has changed by other means than typing. The caret goes to the end of the change.
func (v *View) setText(text string) {
	old := v.text
	if text == old {
		return
	}
	v.index(text)
	v.caret = 0
	if old != "" {
		v.caret = endOfChange(old, text)
	}
	v.anchor = v.caret
	v.centreWindow()
	v.ShowCaret()
}

func endOfChange(before, after string) int {
	start := 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	oldEnd, end := len(before), len(after)
	for min(oldEnd, end) > start && before[oldEnd-1] == after[end-1] {
		oldEnd--
		end--
	}
	for end < len(after) && !utf8.RuneStart(after[end]) {
		end++
	}
	return end
}

// Scrolled takes the lines that the browser has in view.
func (v *View) Scrolled(top, height int) {
	v.top = v.withinText(top)
	v.height = max(height, 1)
	v.placeWindow()
}

func (v *View) scrollTo(top int) {
	v.revision++
	lastTop := len(v.starts) + 2 - v.height // the browser can scroll no further
	v.Scrolled(min(top, lastTop), v.height)
}

func (v *View) isInView(line int) bool { return line >= v.top && line < v.top+v.height }

// Reveal brings a line near the top, unless it is in view.
func (v *View) Reveal(line int) {
	if !v.isInView(line) {
		v.scrollTo(line - v.height/3)
	}
}

// ShowCaret scrolls no further than it takes to bring the caret into view, and so into the window.
func (v *View) ShowCaret() {
	line := v.CaretLine()
	if line < v.top {
		v.scrollTo(line)
	} else if line >= v.top+v.height {
		v.scrollTo(line - v.height + 1)
	}
}

// placeWindow moves the window if the view is near its edge, or if typing has made it much too long.
func (v *View) placeWindow() {
	isNearStart := v.first > 1 && v.top < v.first+windowMargin
	isNearEnd := v.last < len(v.starts) && v.top+v.height > v.last-windowMargin
	if isNearStart || isNearEnd || v.last-v.first > 2*windowLines {
		v.centreWindow()
	}
}

func (v *View) centreWindow() {
	v.last = v.withinText(max(v.top+v.height/2+windowLines/2, windowLines))
	v.first = v.withinText(v.last - windowLines + 1)
	v.revision++
}

func (v *View) windowBounds() (start, end int) { return v.startOf(v.first), v.endOf(v.last) }

// Window returns what the text area should hold.
func (v *View) Window() Window {
	const tabColumns = 8
	start, end := v.windowBounds()
	w := Window{
		Text:   v.text[start:end],
		First:  v.first,
		Last:   v.last,
		Anchor: countUnits(v.text[start:v.inWindow(v.anchor)]),
		Caret:  countUnits(v.text[start:v.inWindow(v.caret)]),
	}
	for line := range strings.Lines(w.Text) {
		// A wide character takes at least as many bytes as columns.
		w.Columns = max(w.Columns, len(line)+tabColumns*strings.Count(line, "\t"))
	}
	return w
}

// inWindow is where the text area has an end of the selection. The window's two edges stand for those of
// the whole text, so that the browser's own Select All, Ctrl+Home and Ctrl+End work.
// Any other place outside the window is put one line inside its edge.
func (v *View) inWindow(place int) int {
	start, end := v.windowBounds()
	switch {
	case place == 0:
		return start
	case place == len(v.text):
		return end
	case place < start:
		return v.startOf(v.first + 1)
	case place > end:
		return v.endOf(v.last - 1)
	default:
		return place
	}
}

// Selected takes the text area's selection.
func (v *View) Selected(anchor, caret int) {
	v.anchor = v.fromWindow(anchor, v.anchor)
	v.caret = v.fromWindow(caret, v.caret)
}

// fromWindow undoes inWindow, for an end of the selection that was at a place before.
func (v *View) fromWindow(units, before int) int {
	start, end := v.windowBounds()
	switch place := start + countBytes(v.text[start:end], units); place {
	case v.inWindow(before):
		return before
	case start:
		return 0
	case end:
		return len(v.text)
	default:
		return place
	}
}

func (v *View) selectRange(anchor, caret int) {
	v.anchor = anchor
	v.caret = caret
	v.revision++
}

func (v *View) selectionBounds() (from, to int) {
	return min(v.anchor, v.caret), max(v.anchor, v.caret)
}

// Selection returns the selected text, and whether the text area lacks some of it.
func (v *View) Selection() (text string, isPastWindow bool) {
	from, to := v.selectionBounds()
	start, end := v.windowBounds()
	return v.text[from:to], from < to && (from < start || to > end)
}

// TurnSelection puts the caret at the start or the end of the selection, for an arrow key that goes on from there.
func (v *View) TurnSelection(toStart bool) {
	from, to := v.selectionBounds()
	if toStart {
		v.selectRange(to, from)
	} else {
		v.selectRange(from, to)
	}
}

// Page moves the caret and the view by a number of pages, which may be negative.
func (v *View) Page(pages int, extendsSelection bool) {
	lines := pages * max(v.height-1, 1)
	from := v.CaretLine()
	to := v.withinText(from + lines)
	column := countUnits(v.text[v.startOf(from):v.caret])
	v.caret = v.startOf(to) + countBytes(v.Line(to), column)
	if !extendsSelection {
		v.anchor = v.caret
	}
	v.scrollTo(v.top + lines)
	v.ShowCaret()
}

// edited takes the text area's text and selection after typing, and returns the whole text.
func (v *View) edited(window string, anchor, caret int) string {
	start, end := v.windowBounds()
	before, after := v.text[:start], v.text[end:]
	anchor = start + countBytes(window, anchor)
	caret = start + countBytes(window, caret)

	// The browser has replaced the part of the selection that it had. The rest goes too.
	from, to := v.selectionBounds()
	if from < to && to > end {
		window = strings.TrimSuffix(window, v.text[v.inWindow(to):end])
		after = v.text[to:]
	}
	if from < to && from < start {
		window = strings.TrimPrefix(window, v.text[start:v.inWindow(from)])
		before = v.text[:from]
		anchor += from - v.inWindow(from)
		caret += from - v.inWindow(from)
	}

	_, wasPastWindow := v.Selection()
	v.index(before + window + after)
	v.selectRange(anchor, caret)
	v.last = v.lineAt(len(before) + len(window))
	if wasPastWindow {
		v.centreWindow()
	}
	v.ShowCaret()
	v.placeWindow()
	return v.text
}

// replaced puts some text in the place of the selection, and returns the whole text.
func (v *View) replaced(text string) string {
	from, to := v.selectionBounds()
	v.index(v.text[:from] + text + v.text[to:])
	v.selectRange(from+len(text), from+len(text))
	v.centreWindow()
	v.ShowCaret()
	return v.text
}

// Find returns the first line that has some words, or 0. Spaces do not count, and a lesson's own lines are skipped.
func (v *View) Find(words string) int {
	if line, isKnown := v.found[words]; isKnown {
		return line
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	wanted := squeeze(words)
	v.found[words] = 0
	for number := 1; number <= len(v.starts); number++ {
		line := squeeze(v.Line(number))
		if strings.Contains(line, wanted) && !strings.HasPrefix(line, "#:") {
			v.found[words] = number
			break
		}
	}
	return v.found[words]
}

func countUnits(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// countBytes returns the length of the first so many UTF-16 units of a text, or else of all of it.
func countBytes(text string, units int) int {
	for i, r := range text {
		if units <= 0 {
			return i
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}
