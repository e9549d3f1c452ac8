package randomplay

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

var (
	targetNames = []string{"guard", "drudge", "chest"}
	coordinates = []float32{0, 0, 0.5, 1, -1, 3, -4, 8, 20} // metres; mostly near, so that orders arrive
	headings    = []float32{0, 20, 90, 180, 225, 359.9, -90}
	velocities  = []float32{0, 0, 1, -2, 6} // m/s

	orderFlags = []motion.Flags{0, 0x1EE0F, 0x41EE4F, 0x41EFF0, 0x1EFFF, 0xEA0F, 0x1E90F}
	figures    = map[sim.Option][]float32{
		sim.DistanceOption:  {0, 0, 0.6, 2, -1},
		sim.MinOption:       {0, 0.1, 3},
		sim.FailOption:      {0, 2, 15},
		sim.SpeedOption:     {0.5, 1.5, 3, 0, -1},
		sim.ThresholdOption: {0, 1, 15},
		sim.HeadingOption:   headings,
	}
)

// Orders is WellKnown in which about half the events are the server's orders, or have to do with their targets.
func Orders(seed uint64, events int) *scenario.Scenario {
	p := newPlayer(seed)
	s := p.begin()
	p.addOrders(s, 50)
	p.addEvents(s, events)

	// An order that is cut short at once shows little, so some are given time to arrive.
	var delay sim.Tick
	for i := range s.Events {
		s.Events[i].Tick += delay
		if s.Events[i].Verb == sim.MoveTo && p.oneIn(2) {
			delay += 2 * sim.Second
		}
	}
	s.End += delay
	return s
}

// addOrders declares a few targets, or none, and sets the share of the events that come from orderEvent.
func (p *player) addOrders(s *scenario.Scenario, percent int) {
	p.orderPercent = percent
	p.targets = targetNames[:p.random.IntN(len(targetNames)+1)]
	for _, name := range p.targets {
		east, north := p.point()
		target := sim.NewTarget(name, east, north)
		if p.oneIn(2) { // some are wide and low, so that a jump goes over them
			target.Radius = pick(p, []float32{0, 0.25, 3, 8})
			target.Height = pick(p, []float32{0, 0, 0.1, 6})
		}
		s.Targets = append(s.Targets, target)
	}
}

func (p *player) oneIn(n int) bool {
	return p.random.IntN(n) == 0
}

func (p *player) point() (east, north float32) {
	east = pick(p, coordinates)
	north = pick(p, coordinates)
	return east, north
}

func (p *player) orderEvent() sim.Event {
	if len(p.targets) > 0 && !p.oneIn(3) {
		return p.targetEvent(pick(p, p.targets))
	}

	east, north := p.point()
	heading := pick(p, headings)
	percent := p.random.IntN(100)
	switch {
	case percent < 45:
		return sim.MoveToPointEvent(p.tick, east, north, p.options())
	case percent < 65:
		return sim.TurnToHeadingEvent(p.tick, heading, p.options())
	case percent < 80:
		return sim.Event{Tick: p.tick, Verb: sim.Request}
	case percent < 90:
		return sim.PlaceEvent(p.tick, east, north, heading)
	default:
		event := sim.ServerEvent(p.tick, p.command())
		event.AsForward = true
		return event
	}
}

// targetEvent is an event that names a target.
func (p *player) targetEvent(name string) sim.Event {
	percent := p.random.IntN(100)
	switch {
	case percent < 40:
		return sim.MoveToEvent(p.tick, name, p.options())
	case percent < 55:
		return sim.TurnToEvent(p.tick, name, p.options())
	case percent < 70:
		event := sim.ServerEvent(p.tick, p.command())
		event.AsForward = p.oneIn(2)
		event.Target = name
		return event
	case percent < 88:
		east := pick(p, velocities)
		north := pick(p, velocities)
		return sim.Event{Tick: p.tick, Verb: sim.TargetMoves, Target: name, X: east, Y: north}
	case percent < 98:
		east, north := p.point()
		return sim.Event{Tick: p.tick, Verb: sim.TargetTeleports, Target: name, X: east, Y: north}
	default:
		return sim.Event{Tick: p.tick, Verb: sim.TargetLeaves, Target: name}
	}
}

func (p *player) options() sim.Options {
	var options sim.Options
	if p.oneIn(6) { // a run to the very spot, which is easily overshot
		options = options.Switched(motion.UseSpheres, false).Switched(motion.CanCharge, true)
		return options.With(sim.DistanceOption, 0)
	}
	if p.oneIn(2) {
		options.Preset = pick(p, sim.AllPresets())
	}
	if p.oneIn(4) {
		options = options.WithFlags(pick(p, orderFlags))
	}
	for p.oneIn(3) {
		bit := p.random.IntN(len(sim.FlagNames()))
		options = options.Switched(1<<bit, p.oneIn(2))
	}
	for _, option := range sim.AllOptions() {
		if p.oneIn(6) {
			options = options.With(option, pick(p, figures[option]))
		}
	}
	return options
}
