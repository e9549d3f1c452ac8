package scenario

import (
	"fmt"
	"strconv"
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
		out.WriteString(FormatTime(line.tick) + " " + line.text + "\n")
	}
	return out.String()
}

// FormatTime writes a tick as the canonical text does: in seconds, with three decimals.
func FormatTime(tick sim.Tick) string {
	milliseconds := int((tick*1000 + sim.Second/2) / sim.Second)
	decimals := strconv.Itoa(1000 + milliseconds%1000)[1:] // with leading zeros; fmt takes several times as long
	return strconv.Itoa(milliseconds/1000) + "." + decimals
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

// oneLine replaces line breaks and other control characters with spaces.
func oneLine(source string) string {
	toSpace := func(r rune) rune {
		if r < ' ' || unicode.IsSpace(r) || r == '\uFEFF' {
			return ' '
		}
		return r
	}
	return strings.TrimSpace(strings.Map(toSpace, source))
}

func (s *Scenario) writeLesson(out *strings.Builder) {
	for line := range strings.Lines(s.Lesson) {
		if says := oneLine(line); says != "" {
			out.WriteString(lessonSign + " " + says + "\n")
		}
	}
}

// The formats, of text and of links alike. A newer one only adds lines.
const (
	firstVersion  = 1
	newestVersion = 3
)

// version is the oldest format that has all the scenario's lines. Writing that one lets older releases read it.
func (s *Scenario) version() int {
	const targetsInFormat2 = 32
	if len(s.Targets) > targetsInFormat2 {
		return 3
	}
	version := firstVersion
	stance := s.Settings.Stance()
	isNewStance := stance != motion.NonCombat && stance != motion.Magic
	if s.namesTable() || isNewStance || len(s.Targets) > 0 || s.Settings.HasServerCopy() {
		version = 2
	}
	for i := range s.Events {
		// Verbs are numbered in the order in which they were added.
		switch event := &s.Events[i]; {
		case event.Verb >= sim.Slope:
			return 3
		case event.Verb >= sim.Place || event.AsForward:
			version = 2
		}
	}
	return version
}
