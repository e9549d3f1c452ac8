package source

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// line is one line of text. Documents share lines, so none is changed once its document is complete.
type line struct {
	text      string
	kind      scenario.LineKind
	isFence   bool
	generated bool     // written by this package, and not by the user
	key       string   // of a header line: what it sets, such as "title" or "set run-skill"
	tick      sim.Tick // of a timed line
	value     any      // of a timed line: its sim.Event, scenario.Mark or scenario.Expect at tick 0; nil for an end
}

// document is a text with what its lines mean. A position is an index into lines.
type document struct {
	lines        []*line
	lacksNewline bool // after the last line

	header header  // the canonical header of the scenario that the text states
	timed  []int32 // the positions of the timed lines, in canonical order

	repeatedEnds []int // the positions of all ends but the last, which timed leaves out
	inTimeOrder  bool
}

// size counts the bytes of String.
func (d *document) size() int {
	size := 0
	for _, l := range d.lines {
		size += len(l.text) + 1
	}
	if d.lacksNewline {
		return max(size-1, 0)
	}
	return size
}

func (d *document) String() string {
	var out strings.Builder
	out.Grow(d.size() + 1)
	for _, l := range d.lines {
		out.WriteString(l.text)
		out.WriteByte('\n')
	}
	if d.lacksNewline {
		return strings.TrimSuffix(out.String(), "\n")
	}
	return out.String()
}

// body returns the positions between the code fences, or else all of them.
func (d *document) body() (first, limit int) {
	isFence := func(l *line) bool { return l.isFence }
	first = slices.IndexFunc(d.lines, isFence) + 1
	length := slices.IndexFunc(d.lines[first:], isFence)
	if length == none {
		return 0, len(d.lines)
	}
	return first, first + length
}

func (d *document) timedLine(i int) *line {
	return d.lines[d.timed[i]]
}

// endIndex returns the index of the end in timed, or none.
func (d *document) endIndex() int {
	for i := len(d.timed) - 1; i >= 0; i-- {
		if d.timedLine(i).kind == scenario.EndLine {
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
		if l.kind == scenario.EndLine {
			ends = append(ends, position)
		}
		if l.kind > scenario.HeaderLine {
			d.timed = append(d.timed, int32(position))
		}
	}
	if len(ends) > 1 {
		last := ends[len(ends)-1]
		d.repeatedEnds = ends[:len(ends)-1]
		isRepeat := func(position int32) bool { return d.lines[position].kind == scenario.EndLine && int(position) != last }
		d.timed = slices.DeleteFunc(d.timed, isRepeat)
	}

	byTick := func(a, b int32) int { return cmp.Compare(d.lines[a].tick, d.lines[b].tick) }
	canonically := func(a, b int32) int {
		return cmp.Or(byTick(a, b), cmp.Compare(d.lines[a].kind, d.lines[b].kind), cmp.Compare(a, b))
	}
	d.inTimeOrder = true
	if !slices.IsSortedFunc(d.timed, canonically) {
		d.inTimeOrder = slices.IsSortedFunc(d.timed, byTick)
		sort.SliceStable(d.timed, func(i, j int) bool { return canonically(d.timed[i], d.timed[j]) < 0 })
	}
}

// add appends a line that the parser has read.
func (d *document) add(parsed scenario.Line) {
	l := &line{text: parsed.Text, kind: parsed.Kind, tick: parsed.Tick, isFence: parsed.IsFence}
	if l.isFence && l.kind == scenario.HeaderLine {
		l.kind = scenario.BlankLine // it must not be edited, so a change goes on a later line, which overrides it
	}
	if l.kind == scenario.HeaderLine {
		l.key = keyOf(l.text)
	}
	d.lines = append(d.lines, l)
}

// removeFences is for a text in which a timed statement shares its line with a fence, and so could not be moved
// or removed. The fences and the prose around them become comments.
func (d *document) removeFences() {
	for _, l := range d.lines {
		if l.isTimedFence() {
			l.text = strings.Trim(l.text[strings.IndexAny(l.text, "`~"):], "`~ \t")
		} else if l.isFence || l.kind == scenario.ProseLine && l.text != "" {
			l.text = "# " + l.text
		}
		l.isFence = false
	}
}

func (l *line) isTimedFence() bool { return l.isFence && l.kind > scenario.HeaderLine }

// statement points at something in a scenario that takes a timed line.
type statement struct {
	tick  sim.Tick
	index int32 // in the scenario's list of that kind
	kind  scenario.LineKind
}

// statementsOf lists a scenario's timed statements in canonical order.
func statementsOf(s *scenario.Scenario, withEnd bool) []statement {
	events := make([]statement, len(s.Events))
	for i := range s.Events {
		events[i] = statement{tick: s.Events[i].Tick, index: int32(i), kind: scenario.EventLine}
	}
	marks := make([]statement, len(s.Marks))
	for i, mark := range s.Marks {
		marks[i] = statement{tick: mark.Tick, index: int32(i), kind: scenario.MarkLine}
	}
	expects := make([]statement, len(s.Expects))
	for i, expect := range s.Expects {
		expects[i] = statement{tick: expect.Tick, index: int32(i), kind: scenario.ExpectLine}
	}
	if withEnd {
		expects = merge(expects, []statement{{tick: s.End, kind: scenario.EndLine}})
	}
	return merge(events, merge(marks, expects))
}

// merge joins two lists that are in order of tick. Within a tick, a comes first.
func merge(a, b []statement) []statement {
	merged := make([]statement, 0, len(a)+len(b))
	for _, st := range a {
		for len(b) > 0 && b[0].tick < st.tick {
			merged = append(merged, b[0])
			b = b[1:]
		}
		merged = append(merged, st)
	}
	return append(merged, b...)
}

// value is the statement as a line keeps it.
func (st statement) value(s *scenario.Scenario) any {
	switch st.kind {
	case scenario.EventLine:
		return st.event(s)
	case scenario.MarkLine:
		return st.mark(s)
	case scenario.ExpectLine:
		return st.expect(s)
	default:
		return nil
	}
}

// isSaidBy reports whether a line has the statement's value. Unlike value, it allocates nothing.
func (st statement) isSaidBy(l *line, s *scenario.Scenario) bool {
	if l.kind != st.kind {
		return false
	}
	switch value := l.value.(type) {
	case sim.Event:
		return value == st.event(s)
	case scenario.Mark:
		return value == st.mark(s)
	case scenario.Expect:
		return value == st.expect(s)
	default:
		return true
	}
}

func (st statement) event(s *scenario.Scenario) sim.Event {
	event := s.Events[st.index]
	event.Tick = 0
	return event
}

func (st statement) mark(s *scenario.Scenario) scenario.Mark {
	mark := s.Marks[st.index]
	mark.Tick = 0
	return mark
}

func (st statement) expect(s *scenario.Scenario) scenario.Expect {
	expect := s.Expects[st.index]
	expect.Tick = 0
	return expect
}

// wording is a line's value as the canonical text writes it.
func wording(value any) string {
	switch value := value.(type) {
	case sim.Event:
		return value.String()
	case scenario.Mark:
		return "mark " + text.Decimal(value.X) + " " + text.Decimal(value.Y)
	case scenario.Expect:
		return value.String()
	default:
		return "end"
	}
}

// keptWording is the words whose typed spelling may be kept. An order has none, as its words may come in any order.
func keptWording(value any) string {
	event, isEvent := value.(sim.Event)
	if isEvent && (event.Verb == sim.MoveTo || event.Verb == sim.TurnTo || event.AsForward || event.Target != "") {
		return ""
	}
	return wording(value)
}

// restate returns a line for the statement, made from old if that is not nil.
func (st statement) restate(old *line, s *scenario.Scenario) *line {
	isSame := old != nil && st.isSaidBy(old, s)
	if isSame && old.tick == st.tick {
		return old
	}
	l := &line{kind: st.kind, tick: st.tick}
	if isSame {
		l.value = old.value
	} else {
		l.value = st.value(s)
	}
	if old == nil || old.generated {
		l.text = scenario.FormatTime(st.tick) + " " + wording(l.value)
		l.generated = true
		return l
	}

	l.text = old.text
	if !isSame {
		l.text = reword(l.text, keptWording(old.value), wording(l.value))
	}
	if old.tick != st.tick {
		l.text = retime(l.text, st.tick)
	}
	return l
}
