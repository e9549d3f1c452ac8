package source

import (
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/motion/scenario"
)

// edit collects changes to a document. Positions stay those of the old document until apply.
type edit struct {
	old        *document
	lines      []*line // nil where a line is gone
	insertions []insertion

	first, limit int // the positions between which new lines may go
}

type insertion struct {
	before int // a position
	line   *line
}

func newEdit(old *document) *edit {
	first, limit := old.body()
	return &edit{old: old, lines: slices.Clone(old.lines), first: first, limit: limit}
}

// with returns the document, changed to state s.
func (d *document) with(s *scenario.Scenario) *document {
	wanted := canonicalHeader(s)
	e := newEdit(d)
	for _, key := range d.header.changedKeys(wanted) {
		e.setHeader(key, wanted, s)
	}
	e.setTimed(s)
	if !e.hasStatement() { // comments alone would not parse
		e.insert(e.first, wanted.newLines(versionKey)...)
	}

	changed := e.apply()
	changed.header = wanted
	changed.index()
	return changed
}

// remove takes out a line, all but its comment.
func (e *edit) remove(position int) {
	e.lines[position] = commentOf(e.old.lines[position])
}

// setText changes the text of a header line.
func (e *edit) setText(position int, text string) {
	l := *e.old.lines[position]
	l.text = text
	e.lines[position] = &l
}

// insert adds lines before a position, and after any that were added there already.
func (e *edit) insert(before int, lines ...*line) {
	for _, l := range lines {
		e.insertions = append(e.insertions, insertion{before: before, line: l})
	}
}

func (e *edit) hasStatement() bool {
	isStatement := func(l *line) bool { return l != nil && l.kind >= scenario.HeaderLine && l.key != lessonKey }
	insertsStatement := func(i insertion) bool { return isStatement(i.line) }
	return slices.ContainsFunc(e.insertions, insertsStatement) || slices.ContainsFunc(e.lines, isStatement)
}

// apply returns the lines of the new document, with no header or index.
func (e *edit) apply() *document {
	sort.SliceStable(e.insertions, func(i, j int) bool { return e.insertions[i].before < e.insertions[j].before })
	lines := make([]*line, 0, len(e.lines)+len(e.insertions))
	pending := e.insertions
	for position, l := range e.lines {
		for len(pending) > 0 && pending[0].before == position {
			lines = append(lines, pending[0].line)
			pending = pending[1:]
		}
		if l != nil {
			lines = append(lines, l)
		}
	}
	for _, last := range pending {
		lines = append(lines, last.line)
	}
	return &document{lines: lines, lacksNewline: e.old.lacksNewline}
}

// nowhere is a position after every line.
const nowhere = math.MaxInt32

// setTimed makes the timed lines state what s does.
func (e *edit) setTimed(s *scenario.Scenario) {
	end := e.old.endIndex()
	hasTypedEnd := end != none && !e.old.timedLine(end).generated
	isBlank := len(s.Events)+len(s.Expects)+len(s.Marks) == 0 && s.End == 0
	m := match(e.old, s, statementsOf(s, s.HasEnd && (hasTypedEnd || !isBlank)))

	for i, isUsed := range m.isUsed {
		if !isUsed {
			e.remove(int(e.old.timed[i]))
		}
	}
	for _, position := range e.old.repeatedEnds {
		if s.HasEnd {
			e.lines[position] = statement{tick: s.End, kind: scenario.EndLine}.restate(e.old.lines[position], s)
		} else {
			e.remove(position)
		}
	}
	if len(m.statements) > 0 {
		e.place(m)
	} else {
		e.removeSeparator()
	}
}

// place puts each statement's line where it was, or else after the line that comes before it in time.
func (e *edit) place(m *matching) {
	positions := m.keptPositions()
	nextTied := m.nextPositions(positions, false)
	slot := e.firstTimedSlot()
	for i, st := range m.statements {
		var old *line
		if m.lineOf[i] != none {
			old = m.old.timedLine(int(m.lineOf[i]))
		}
		l := st.restate(old, m.s)

		position := int(positions[i])
		if position == none {
			if old != nil {
				e.lines[m.old.timed[m.lineOf[i]]] = nil
			}
			e.insert(min(slot, int(nextTied[i])), l)
			continue
		}
		e.lines[position] = l
		if position >= slot || !m.old.inTimeOrder {
			slot = position + 1
		}
	}
}

// firstTimedSlot returns where the first timed line goes. If it is the only one, a blank line separates it from the header.
func (e *edit) firstTimedSlot() int {
	d := e.old
	if len(d.timed) > 0 {
		return int(slices.Min(d.timed))
	}
	if e.limit == e.first || d.lines[e.limit-1].kind == scenario.HeaderLine {
		e.insert(e.limit, &line{generated: true})
	}
	return e.limit
}

// removeSeparator takes out the blank line that firstTimedSlot put in.
func (e *edit) removeSeparator() {
	for position, l := range e.lines {
		if l != nil && l.generated && l.kind == scenario.BlankLine {
			e.lines[position] = nil
		}
	}
}

// isTied reports whether statement i shares its tick and kind with the one before. Only then does order have a meaning.
func (m *matching) isTied(i int) bool {
	return i > 0 && m.statements[i-1].tick == m.statements[i].tick && m.statements[i-1].kind == m.statements[i].kind
}

// keptPositions returns the position of each statement's line if it can stay there, and otherwise none.
func (m *matching) keptPositions() []int32 {
	// First keep the lines whose time has not changed.
	positions := make([]int32, len(m.statements))
	previous := int32(none)
	for i, oldIndex := range m.lineOf {
		positions[i] = none
		if !m.isTied(i) {
			previous = none
		}
		if oldIndex != none && !m.hasMoved(i) && m.old.timed[oldIndex] > previous {
			previous = m.old.timed[oldIndex]
			positions[i] = previous
		}
	}

	// A line with a new time stays if it lies between its neighbours.
	next := m.nextPositions(positions, m.old.inTimeOrder)
	previous = none
	for i, oldIndex := range m.lineOf {
		if !m.old.inTimeOrder && !m.isTied(i) {
			previous = none
		}
		if oldIndex != none && positions[i] == none {
			position := m.old.timed[oldIndex]
			if previous < position && position < next[i] {
				positions[i] = position
			}
		}
		previous = max(previous, positions[i])
	}
	return positions
}

func (m *matching) hasMoved(i int) bool {
	return m.old.timedLine(int(m.lineOf[i])).tick+m.shift != m.statements[i].tick
}

// nextPositions returns for each statement the least position of those after it: of all, or of those tied with it.
func (m *matching) nextPositions(positions []int32, ofAll bool) []int32 {
	next := make([]int32, len(positions))
	least := int32(nowhere)
	for i, position := range slices.Backward(positions) {
		next[i] = least
		if position != none {
			least = min(least, position)
		}
		if !ofAll && !m.isTied(i) {
			least = nowhere
		}
	}
	return next
}
