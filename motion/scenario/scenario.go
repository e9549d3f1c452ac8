// Package scenario reads and writes scenarios: the settings and timed events
// from which a whole run follows, as .motion text and as links.
// docs/scenarios.md and docs/links.md describe the two formats.
package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// The limits of a scenario.
const (
	MaxTick   = 4 * 3600 * sim.Second
	MaxEvents = 200_000 // counting expectations and marks
	MaxBytes  = 8 << 20
)

// Scenario is a run, with what its author says and expects of it.
type Scenario struct {
	sim.Script
	Title   string
	Note    string        // may have several lines
	Compare *motion.Rules // a second rule set to run beside it, if any
	Expects []Expect      // in order of tick
	Marks   []Mark        // in order of tick
	End     sim.Tick      // the last tick, if HasEnd
	HasEnd  bool

	// Warnings names the lines in which Parse found bytes that are not UTF-8. Text and links do not carry it.
	Warnings []string `json:"-"`
}

// Mark is a point to draw beside the path, such as a captured position.
type Mark struct {
	Tick sim.Tick
	X, Y float32
}

// LastTick is End. Without one, it plays the run to find its natural end.
func (s *Scenario) LastTick() sim.Tick {
	if s.HasEnd {
		return s.End
	}
	last := s.NaturalEnd()
	if n := len(s.Expects); n > 0 {
		last = max(last, s.Expects[n-1].Tick)
	}
	return min(last, MaxTick)
}

// Clone returns a copy that shares no list with s.
func (s *Scenario) Clone() *Scenario {
	c := *s
	c.Events = slices.Clone(s.Events)
	c.Expects = slices.Clone(s.Expects)
	c.Marks = slices.Clone(s.Marks)
	c.Warnings = slices.Clone(s.Warnings)
	return &c
}

// Sort puts the lists in order of tick. What shares a tick keeps its order.
func (s *Scenario) Sort() {
	slices.SortStableFunc(s.Events, func(a, b sim.Event) int { return cmp.Compare(a.Tick, b.Tick) })
	slices.SortStableFunc(s.Expects, func(a, b Expect) int { return cmp.Compare(a.Tick, b.Tick) })
	slices.SortStableFunc(s.Marks, func(a, b Mark) int { return cmp.Compare(a.Tick, b.Tick) })
}

// Frames plays the run. Each frame is valid only until the next; see [sim.World.View].
func (s *Scenario) Frames(yield func(*sim.Frame) bool) {
	player, frame := sim.NewPlayer(s.Script, nil), new(sim.Frame)
	for tick := range s.LastTick() + 1 {
		if player.Seek(tick).View(frame); !yield(frame) {
			return
		}
	}
}

// String is the canonical text.
func (s *Scenario) String() string {
	var text strings.Builder
	s.writeHeader(&text)
	type line struct {
		tick sim.Tick
		text string
	}
	lines := make([]line, 0, len(s.Events)+len(s.Expects)+len(s.Marks)+1)
	for _, e := range s.Events {
		lines = append(lines, line{e.Tick, e.String()})
	}
	for _, m := range s.Marks {
		lines = append(lines, line{m.Tick, "mark " + decimal(m.X) + " " + decimal(m.Y)})
	}
	for _, e := range s.Expects {
		lines = append(lines, line{e.Tick, e.String()})
	}
	if s.HasEnd {
		lines = append(lines, line{s.End, "end"})
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.tick, b.tick) })
	if len(lines) > 0 {
		text.WriteByte('\n')
	}
	for _, l := range lines {
		milliseconds := (l.tick*1000 + sim.Second/2) / sim.Second
		fmt.Fprintf(&text, "%d.%03d %s\n", milliseconds/1000, milliseconds%1000, l.text)
	}
	return text.String()
}

func (s *Scenario) writeHeader(text *strings.Builder) {
	fmt.Fprintf(text, "motionlab %d\n", version)
	if title := oneLine(s.Title); title != "" {
		text.WriteString("title " + title + "\n")
	}
	for line := range strings.Lines(strings.TrimSpace(s.Note)) {
		text.WriteString(strings.TrimSpace("note "+oneLine(line)) + "\n")
	}
	if s.Rules != motion.Retail {
		text.WriteString("rules " + s.Rules.String() + "\n")
	}
	if s.Compare != nil {
		text.WriteString("compare " + s.Compare.String() + "\n")
	}
	for _, change := range s.Settings.Changes() {
		text.WriteString("set " + change.String() + "\n")
	}
}

// oneLine keeps a title or note from breaking out of its line.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r < ' ' || unicode.IsSpace(r) || r == '\uFEFF' {
			return ' '
		}
		return r
	}, text))
}
