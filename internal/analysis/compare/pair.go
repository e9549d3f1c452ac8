package compare

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// pair is two runs that are played in step.
type pair struct {
	players [2]*sim.Player
	frames  [2]sim.Frame
}

func newPair(a, b sim.Script) pair {
	return pair{players: [2]*sim.Player{sim.NewPlayer(a, nil), sim.NewPlayer(b, nil)}}
}

// seek returns both runs' frames at a tick. They are valid until the next call.
func (p *pair) seek(tick sim.Tick) (a, b *sim.Frame) {
	for side, player := range p.players {
		player.Seek(tick).View(&p.frames[side])
	}
	return &p.frames[0], &p.frames[1]
}

// sensitivity says which differences count as a divergence.
type sensitivity int

const (
	visibleOnly   sensitivity = iota
	anyDifference             // the harmless too
)

// divergence is where two runs first differ.
type divergence struct {
	tick  sim.Tick
	field *field.Field
}

// firstDivergence plays a scenario, up to its End, under its own rules and under others.
// It returns nil if the two runs agree.
func firstDivergence(
	s *scenario.Scenario, against motion.Rules, counts sensitivity, onProgress progress.Func,
) (*divergence, error) {
	comparison := s.Script
	comparison.Rules = against
	p := newPair(s.Script, comparison)

	for tick := range s.End + 1 {
		if err := onProgress.Every(int(tick), int(s.End)); err != nil {
			return nil, err
		}
		for topic, f := range differences(p.seek(tick)) {
			if counts == anyDifference || !topic.harmless {
				return &divergence{tick: tick, field: f}, nil
			}
		}
	}
	return nil, nil
}

// frameAt plays a script up to a tick, in stretches, so that it can be cancelled.
func frameAt(script sim.Script, end sim.Tick, onProgress progress.Func) (*sim.Frame, error) {
	player := sim.NewPlayer(script, nil)
	for tick := sim.Tick(0); tick < end; tick += progress.Stride {
		player.Seek(tick)
		if err := onProgress.Step(int(tick), int(end)); err != nil {
			return nil, err
		}
	}
	return player.Seek(end).Frame(), nil
}

// toggle switches a quirk on if the rules lack it, and off if they have it.
func toggle(rules motion.Rules, quirk motion.Quirk) motion.Rules {
	if rules.Has(quirk) {
		return rules.Without(quirk)
	}
	return rules.With(quirk)
}
