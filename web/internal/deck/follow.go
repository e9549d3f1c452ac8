package deck

import (
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Follow makes the tape match a script that is still growing. That is not an edit, and
// cannot be undone. A playhead at the end stays at the end. It reports false if it must be called again later.
func (d *Deck) Follow(script sim.Script, end sim.Tick) bool {
	if d.replaying != nil {
		return false
	}
	tick := d.tick
	end = max(end, d.tape.End)
	if tick == d.tape.End {
		tick = end
	}
	if d.growTo(script, end) {
		if tick != d.tick {
			d.Seek(tick)
		}
		return true
	}

	s := d.Scenario().Clone()
	s.Settings = script.Settings
	s.Targets = slices.Clone(script.Targets)
	s.Events = slices.Clone(script.Events)
	s.End = end
	d.replay(s, func(played *tape.Tape) {
		d.load(Run{Tape: played, Text: d.text}, tick)
		d.Seek(tick)
	})
	return true
}

// growTo adds what a script has beyond the tape. It reports false if the
// script differs in any other way, or has grown by more than can be played at once.
func (d *Deck) growTo(script sim.Script, end sim.Tick) bool {
	const mostTicks, mostEvents = 30 * sim.Second, 200
	s := d.Scenario()
	known := len(s.Events)
	if s.Settings != script.Settings || known > len(script.Events) || !slices.Equal(s.Events, script.Events[:known]) {
		return false
	}
	if !slices.Equal(s.Targets, script.Targets) {
		return false
	}
	if end-d.tape.End > mostTicks || len(script.Events)-known > mostEvents {
		return false
	}
	for _, e := range script.Events[known:] {
		if err := d.tape.Append(e); err != nil {
			return false
		}
	}
	d.tape.Extend(end)
	return true
}
