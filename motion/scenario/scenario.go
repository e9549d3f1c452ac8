// Package scenario reads and writes scenarios: the settings and timed events
// from which a whole run follows, as .motion text and as links.
// docs/scenarios.md and docs/links.md describe the two formats.
package scenario

import (
	"fmt"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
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

	// Lesson is the comments that start with "#:", a line to each and without that sign. Unlike other
	// comments, they are kept in the canonical text and in links. docs/lessons.md says what they can say.
	Lesson string `json:",omitempty"`

	// Warnings names the lines that Parse had doubts about, such as for their bytes. Text and links do not carry it.
	Warnings []string `json:"-"`
}

// Mark is a point to draw beside the path, such as a captured position.
type Mark struct {
	Tick sim.Tick
	X, Y float32 // metres east and north
}

// LastTick is End. Without one, it plays the run to find its natural end.
func (s *Scenario) LastTick() sim.Tick {
	last, _ := Options{}.LastTick(s) // only cancelling can fail
	return last
}

// Clone returns a copy that shares no list with s.
func (s *Scenario) Clone() *Scenario {
	c := *s
	c.Targets = slices.Clone(s.Targets)
	c.Events = slices.Clone(s.Events)
	c.Expects = slices.Clone(s.Expects)
	c.Marks = slices.Clone(s.Marks)
	c.Warnings = slices.Clone(s.Warnings)
	return &c
}

// Sort puts the lists in order of tick. What shares a tick keeps its order.
func (s *Scenario) Sort() {
	sortByTick(s.Events, func(e sim.Event) sim.Tick { return e.Tick })
	sortByTick(s.Expects, func(e Expect) sim.Tick { return e.Tick })
	sortByTick(s.Marks, func(m Mark) sim.Tick { return m.Tick })
}

func sortByTick[T any](items []T, tickOf func(T) sim.Tick) {
	sort.SliceStable(items, func(i, j int) bool {
		return tickOf(items[i]) < tickOf(items[j])
	})
}

// Frames plays the run. Each frame is valid only until the next; see [sim.World.View].
func (s *Scenario) Frames(yield func(*sim.Frame) bool) {
	player := sim.NewPlayer(s.Script, nil)
	frame := new(sim.Frame)
	for tick := range s.LastTick() + 1 {
		player.Seek(tick).View(frame)
		if !yield(frame) {
			return
		}
	}
}

// The limits of a scenario. What it may cost to play is limited too; see [sim.Player.SeekWith].
const (
	MaxTick   = 4 * 3600 * sim.Second
	MaxEvents = 200_000 // counting expectations and marks
	MaxBytes  = 8 << 20

	// maxLineBytes does not count a comment, nor the text of a title or a note.
	maxLineBytes = 256 << 10

	// A burst is as long as the longest lag, since all that is sent in that time can arrive in one tick.
	maxBurstEvents = 10_000
	burstLength    = 10 * sim.Second
)

// ErrTooLarge is the error for text beyond MaxBytes.
var ErrTooLarge = fmt.Errorf("the scenario is larger than the limit of %d MB", MaxBytes>>20)

var errLongLine = fmt.Errorf("the line is longer than the limit of %d kB", maxLineBytes>>10)

// checkBursts refuses too many events close together. They must be in order of tick.
func checkBursts(events []sim.Event) error {
	for i := maxBurstEvents; i < len(events); i++ {
		start := events[i-maxBurstEvents].Tick
		if events[i].Tick-start < burstLength {
			const format = "from %.3f s, the scenario has more than the limit of %d events within %v seconds"
			return fmt.Errorf(format, start.Seconds(), maxBurstEvents, burstLength.Seconds())
		}
	}
	return nil
}
