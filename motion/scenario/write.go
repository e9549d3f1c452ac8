package scenario

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// String is the canonical text. Of a motion table it has only what that carries; see [Options.Carry].
func (s *Scenario) String() string {
	var out strings.Builder
	s.writeHeader(&out)

	lines := s.timedLines()
	if len(lines) > 0 {
		out.WriteByte('\n')
	}
	for _, line := range lines {
		milliseconds := (line.tick*1000 + sim.Second/2) / sim.Second
		fmt.Fprintf(&out, "%d.%03d %s\n", milliseconds/1000, milliseconds%1000, line.text)
	}
	return out.String()
}

type timedLine struct {
	tick sim.Tick
	text string
}

// timedLines lists the lines that have a time, in order. Within a tick, events come first and the end last.
func (s *Scenario) timedLines() []timedLine {
	lines := make([]timedLine, 0, len(s.Events)+len(s.Marks)+len(s.Expects)+1)
	add := func(tick sim.Tick, text string) {
		lines = append(lines, timedLine{tick, text})
	}
	for _, event := range s.Events {
		add(event.Tick, event.String())
	}
	for _, mark := range s.Marks {
		add(mark.Tick, "mark "+text.Decimal(mark.X)+" "+text.Decimal(mark.Y))
	}
	for _, expect := range s.Expects {
		add(expect.Tick, expect.String())
	}
	if s.HasEnd {
		add(s.End, "end")
	}
	sortByTick(lines, func(line timedLine) sim.Tick { return line.tick })
	return lines
}

func (s *Scenario) writeHeader(out *strings.Builder) {
	fmt.Fprintf(out, "motionlab %d\n", s.version())
	if title := oneLine(s.Title); title != "" {
		out.WriteString("title " + title + "\n")
	}
	for line := range strings.Lines(strings.TrimSpace(s.Note)) {
		out.WriteString(strings.TrimSpace("note "+oneLine(line)) + "\n")
	}
	if s.Rules != motion.Retail {
		out.WriteString("rules " + s.Rules.String() + "\n")
	}
	if s.Compare != nil {
		out.WriteString("compare " + s.Compare.String() + "\n")
	}
	for _, change := range s.Settings.Changes() {
		out.WriteString("set " + change.String() + "\n")
	}
	for _, target := range s.Targets {
		out.WriteString(target.String() + "\n")
	}
	s.writeTable(out)
	s.writeLesson(out)
}

// oneLine keeps a title or note from breaking out of its line.
func oneLine(source string) string {
	toSpace := func(r rune) rune {
		if r < ' ' || unicode.IsSpace(r) || r == '\uFEFF' {
			return ' '
		}
		return r
	}
	return strings.TrimSpace(strings.Map(toSpace, source))
}
