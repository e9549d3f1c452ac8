package deck

import (
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Plan gives events to record as the clock runs, such as a server's answers.
type Plan interface {
	// Next returns those that are due. It is called again once they have been recorded.
	Next(*sim.World) []sim.Event
	IsOver() bool
}

// Issue takes over and records an event.
func (d *Deck) Issue(e sim.Event) {
	d.owner.BeforePlay()
	if d.MayEdit() {
		d.takeOver(d.physical, func() { d.record(e) })
	}
}

// Begin takes over and records a plan, in place of any that is under way.
func (d *Deck) Begin(plan Plan) {
	d.owner.BeforePlay()
	if !d.MayEdit() {
		return
	}
	d.takeOver(d.physical, func() {
		d.plan = plan
		d.restedFor = 0
		d.recordPlanned()
	})
}

// WorldToPlay is World for a caller who is about to choose an event by it. The owner may first open another run.
func (d *Deck) WorldToPlay() *sim.World {
	d.owner.BeforePlay()
	return d.World()
}

// hasPlan reports whether more events are to come by themselves.
func (d *Deck) hasPlan() bool { return d.plan != nil && !d.plan.IsOver() }

func (d *Deck) recordPlanned() {
	for d.hasPlan() {
		due := d.plan.Next(d.World())
		if len(due) == 0 {
			return
		}
		for _, e := range due {
			d.record(e)
		}
	}
}

// Insert adds an event at the playhead, and keeps all that comes after. Any in that tick which it replaces go.
func (d *Deck) Insert(e sim.Event, replaces func(sim.Event) bool) {
	e.Tick = d.tick
	if d.recording {
		if d.MayEdit() {
			d.record(e)
		}
		return
	}
	d.Edit(func(s *scenario.Scenario) {
		s.Events = slices.DeleteFunc(s.Events, func(old sim.Event) bool { return old.Tick == e.Tick && replaces(old) })
		s.Events = append(s.Events, e)
	}, nil)
}
