package compare

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// ticksPerReport is how many ticks are compared between reports. Comparing one can cost more than playing it.
const ticksPerReport = 32

// pair is two runs that are played in step.
type pair struct {
	players [2]*sim.Player
	frames  [2]sim.Frame
}

func newPair(a, b sim.Script) pair {
	return pair{players: [2]*sim.Player{sim.NewPlayer(a, nil), sim.NewPlayer(b, nil)}}
}

// seek returns both runs' frames at a tick. They are valid until the next call.
func (p *pair) seek(tick sim.Tick, onProgress progress.Func) (a, b *sim.Frame, err error) {
	if tick%ticksPerReport == ticksPerReport-1 {
		if err := onProgress.Step(int(tick), int(tick)); err != nil {
			return nil, nil, err
		}
	}
	for side, player := range p.players {
		world, err := player.SeekWith(tick, onProgress)
		if err != nil {
			return nil, nil, err
		}
		world.View(&p.frames[side])
	}
	return &p.frames[0], &p.frames[1], nil
}

// Divergence is where two runs first differ.
type Divergence struct {
	scripts [2]sim.Script
	a, b    *sim.Frame
	place   place
}

// Tick is when they differ.
func (d *Divergence) Tick() sim.Tick { return d.a.Tick }

// Field is the path of what differs.
func (d *Divergence) Field() string { return d.place.field().Path }

// Blame finds the quirks that are responsible. It replays the run once for each that might be.
func (d *Divergence) Blame(onProgress progress.Func) ([]motion.Quirk, error) {
	described, err := describe(d.scripts, []place{d.place}, d.a, d.b, onProgress)
	if err != nil {
		return nil, err
	}
	return described[0].Quirks, nil
}

// FirstDivergence plays a scenario, up to its End, under its own rules and under others.
// It returns nil if the two runs agree in the topics that count.
func FirstDivergence(
	s *scenario.Scenario, against motion.Rules, counts Topics, onProgress progress.Func,
) (*Divergence, error) {
	comparison := s.Script
	comparison.Rules = against
	p := newPair(s.Script, comparison)

	for tick := range s.End + 1 {
		a, b, err := p.seek(tick, onProgress)
		if err != nil {
			return nil, err
		}
		for at := range differences(a, b, counts) {
			return &Divergence{scripts: [2]sim.Script{s.Script, comparison}, a: a, b: b, place: at}, nil
		}
	}
	return nil, nil
}

// FrameAt plays a script up to a tick.
func FrameAt(script sim.Script, tick sim.Tick, onProgress progress.Func) (*sim.Frame, error) {
	// A player counts only its own work, and many short runs add up.
	if err := onProgress.Step(0, int(tick)); err != nil {
		return nil, err
	}
	world, err := sim.NewPlayer(script, nil).SeekWith(tick, onProgress)
	if err != nil {
		return nil, err
	}
	frame := new(sim.Frame)
	world.View(frame) // nothing else has the world, so the frame stays valid
	return frame, nil
}
