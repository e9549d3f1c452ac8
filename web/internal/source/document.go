package source

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
)

// kind is what a line states. The timed kinds are in the order that they have within a tick of the canonical text.
type kind uint8

const (
	inertKind kind = iota // a comment, a blank line, a fence or prose
	headerKind
	eventKind
	markKind
	expectKind
	endKind
)

// line is one line of text. Documents share lines, so none is changed once its document is complete.
type line struct {
	text      string
	kind      kind
	generated bool     // written by this package, and not by the user
	key       string   // of a header line: what it sets, such as "title" or "set run-skill"
	tick      sim.Tick // of a timed line
	value     any      // of a timed line: its sim.Event, scenario.Mark or scenario.Expect at tick 0; nil for an end
}

// document is a text with what its lines mean. A position is an index into lines.
type document struct {
	lines        []*line
	lacksNewline bool // after the last line
	first, limit int  // the positions between the code fences, or else all of them

	header header  // the canonical header of the scenario that the text states
	timed  []int32 // the positions of the timed lines, in canonical order

	repeatedEnds []int // the positions of all ends but the last, which timed leaves out
	inTimeOrder  bool
}

func (d *document) String() string {
	size := 0
	for _, l := range d.lines {
		size += len(l.text) + 1
	}
	var out strings.Builder
	out.Grow(size)
	for _, l := range d.lines {
		out.WriteString(l.text)
		out.WriteByte('\n')
	}
	if d.lacksNewline {
		return strings.TrimSuffix(out.String(), "\n")
	}
	return out.String()
}

func (d *document) timedLine(i int) *line {
	return d.lines[d.timed[i]]
}

// endIndex returns the index of the end in timed, or none.
func (d *document) endIndex() int {
	for i := len(d.timed) - 1; i >= 0; i-- {
		if d.timedLine(i).kind == endKind {
			return i
		}
	}
	return none
}

// index fills in the fields that follow from the timed lines.
func (d *document) index() {
	d.timed = make([]int32, 0, len(d.lines))
	var ends []int
	for position, l := range d.lines {
		if l.kind == endKind {
			ends = append(ends, position)
		}
		if l.kind > headerKind {
			d.timed = append(d.timed, int32(position))
		}
	}
	if len(ends) > 1 {
		last := ends[len(ends)-1]
		d.repeatedEnds = ends[:len(ends)-1]
		isRepeat := func(position int32) bool { return d.lines[position].kind == endKind && int(position) != last }
		d.timed = slices.DeleteFunc(d.timed, isRepeat)
	}

	byTick := func(a, b int32) int { return cmp.Compare(d.lines[a].tick, d.lines[b].tick) }
	canonically := func(a, b int32) int {
		return cmp.Or(byTick(a, b), cmp.Compare(d.lines[a].kind, d.lines[b].kind), cmp.Compare(a, b))
	}
	d.inTimeOrder = true
	if !slices.IsSortedFunc(d.timed, canonically) {
		d.inTimeOrder = slices.IsSortedFunc(d.timed, byTick)
		sort.Slice(d.timed, func(i, j int) bool { return canonically(d.timed[i], d.timed[j]) < 0 })
	}
}
