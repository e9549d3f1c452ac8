package source

import (
	"slices"
	"sort"

	"github.com/acmotion/motionlab/motion/scenario"
)

// edit collects changes to a document. Positions stay those of the old document until apply.
type edit struct {
	old        *document
	lines      []*line // nil where a line is gone
	insertions []insertion
}

type insertion struct {
	before int // a position
	line   *line
}

func newEdit(old *document) *edit {
	return &edit{old: old, lines: slices.Clone(old.lines)}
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
		e.insert(d.first, wanted.newLines(versionKey)...)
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
	isStatement := func(l *line) bool { return l != nil && l.kind != inertKind && l.key != lessonKey }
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

	afterFence := len(e.old.lines) - e.old.limit
	return &document{lines: lines, lacksNewline: e.old.lacksNewline, first: e.old.first, limit: len(lines) - afterFence}
}
