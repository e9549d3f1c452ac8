package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

// tableWord starts a line of the motion table, and is the setting that names one.
const tableWord = "table"

// ownerWord starts the line that says which table a scenario's entries are from. Without it,
// they would still be used, with no error, after someone had set another table.
const ownerWord = "of"

// tableLines gathers the lines about a scenario's motion table.
type tableLines struct {
	id       table.ID // 0 unless it is set
	owner    table.ID // 0 unless it is given
	idLine   int
	builder  table.Builder
	lastLine int // 0 while there has been none
}

func (t *tableLines) readID(w *words) {
	t.id = readTableID(w)
	t.idLine = w.line
	t.lastLine = w.line
}

func readTableID(w *words) table.ID {
	id, err := table.ParseID(w.need("the table's id"))
	w.check(err)
	return id
}

func (t *tableLines) readLine(w *words) {
	t.lastLine = w.line
	if w.accept(ownerWord) != "" {
		t.owner = readTableID(w)
		return
	}
	lineStart := *w
	var all []string
	for word := w.next(); word != ""; word = w.next() {
		all = append(all, word)
	}
	lineStart.check(t.builder.ReadLine(all))
	w.err = lineStart.err
}

func (p *parser) finishTable() error {
	lines := &p.tableLines
	if lines.lastLine == 0 {
		return nil
	}
	if lines.id != 0 && lines.owner != 0 && lines.id != lines.owner {
		const format = `the lines that start with "table" are of table %v; delete them to play table %v`
		return &Error{Line: lines.idLine, Column: 1, Cause: fmt.Sprintf(format, lines.owner, lines.id)}
	}
	excerpt, err := lines.builder.Excerpt(cmp.Or(lines.id, lines.owner, table.HumanID))
	if err != nil {
		return &Error{Line: lines.lastLine, Column: 1, Cause: err.Error()}
	}
	p.Table = excerpt
	return nil
}

// namesTable reports whether the scenario plays any table but the built-in one.
func (s *Scenario) namesTable() bool {
	return s.Table != nil && !s.Table.IsBuiltIn()
}

func (s *Scenario) writeTable(out *strings.Builder) {
	if !s.namesTable() {
		return
	}
	out.WriteString("set " + tableWord + " " + s.Table.ID().String() + "\n")
	if !s.Table.IsExcerpt() {
		return
	}
	lines := s.Table.Lines()
	if len(lines) > 0 {
		out.WriteString(tableWord + " " + ownerWord + " " + s.Table.ID().String() + "\n")
	}
	for _, line := range lines {
		out.WriteString(tableWord + " " + line + "\n")
	}
}

// Carry returns a copy of the scenario whose table carries just what the run and its comparison
// look up. Its text then gives the same frames to a reader with no game file. A link is always made so.
func (o Options) Carry(s *Scenario) (*Scenario, error) {
	if !s.namesTable() {
		return s, nil
	}
	usage, err := o.TableUsage(s)
	if err != nil {
		return nil, err
	}
	carrying := s.Clone()
	carrying.Table = s.Table.Excerpt(usage.Needed(s.Table))
	return carrying, nil
}

// TableUsage plays the run and its comparison, to find what they ask of the scenario's table.
func (o Options) TableUsage(s *Scenario) (*sim.TableUsage, error) {
	usage := &sim.TableUsage{}
	if !s.namesTable() {
		return usage, nil
	}
	last, err := o.LastTick(s)
	if err != nil {
		return nil, err
	}
	scripts := []sim.Script{s.Script}
	if s.Compare != nil {
		second := s.Script
		second.Rules = *s.Compare
		scripts = append(scripts, second)
	}
	for _, script := range scripts {
		player := sim.NewPlayer(script, usage.Observe)
		if _, err := player.SeekWith(last, o.OnProgress); err != nil {
			return nil, err
		}
	}
	return usage, nil
}
