// Package randomplay makes seeded input for searches, tests and benchmarks.
package randomplay

import (
	"math/rand/v2"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

var (
	commands = []motion.Command{
		motion.Wave, motion.Cheer, motion.BowDeep, motion.Crouch, motion.Sitting, motion.Sleeping, motion.Fallen,
		motion.Magic, motion.NonCombat, motion.Ready, motion.RunForward, motion.MagicPowerUp01, motion.MagicPowerUp10, motion.MagicBlast,
	}
	speeds = []float32{1, 1, 1, 1, 1, 1, 1, 2, 0.5, -1}
	skills = []float32{0, 100, 200, 300, 799, 800, 900}
)

type player struct {
	*rand.Rand
	tick sim.Tick
	held sim.Controls
}

func newPlayer(seed uint64) *player { return &player{Rand: rand.New(rand.NewPCG(seed, 0))} }

func pick[T any](p *player, options []T) T { return options[p.IntN(len(options))] }

// Keys is someone playing with the keys alone: the given number of edges, about two a second.
func Keys(seed uint64, edges int) *scenario.Scenario {
	p, s := newPlayer(seed), &scenario.Scenario{HasEnd: true}
	for range edges {
		p.tick += sim.Tick(1 + p.IntN(29))
		s.Events = append(s.Events, p.edge(sim.Control(p.IntN(int(sim.Jump)+1))))
	}
	s.End = p.tick + sim.Second
	return s
}

// Everything uses every kind of event and setting.
func Everything(seed uint64, events int) *scenario.Scenario {
	p, s := newPlayer(seed), &scenario.Scenario{HasEnd: true}
	for _, setting := range sim.AllSettings() {
		if p.IntN(3) == 0 {
			s.Settings = s.Settings.With(p.change(setting))
		}
	}
	for range events {
		p.tick += pick(p, []sim.Tick{0, 0, 1, 2, 3, 5, 8, 13, 21, 34})
		s.Events = append(s.Events, p.event())
	}
	s.End = p.tick + 2*sim.Second
	return s
}

func (p *player) edge(c sim.Control) sim.Event {
	e := sim.Event{Tick: p.tick, Verb: sim.Down, Control: c}
	if p.held.Has(c) {
		e.Verb = sim.Up
	}
	p.held = p.held.With(c, e.Verb == sim.Down)
	return e
}

func (p *player) event() sim.Event {
	e := sim.Event{Tick: p.tick}
	switch roll := p.IntN(100); {
	case roll < 50:
		return p.edge(pick(p, sim.AllControls()))
	case roll < 62:
		return p.edge(sim.Jump)
	case roll < 66:
		e.Verb, e.Control = sim.Tap, pick(p, sim.AllControls())
	case roll < 85:
		e.Verb, e.Command, e.Speed = pick(p, []sim.Verb{sim.Do, sim.Do, sim.Server}), pick(p, commands), pick(p, speeds)
	case roll < 86:
		e.Verb, e.Command, e.Speed = sim.Server, motion.Dead, 1
	case roll < 93:
		e.Verb, e.Change = sim.Set, p.change(sim.Setting(p.IntN(int(sim.Lag)+1)))
	case roll < 96: // to the edge of the terrace, or near the platform
		e.Verb, e.X, e.Y = sim.Teleport, pick(p, []float32{0, 2.5, 6}), pick(p, []float32{5, 19})
	default:
		e.Verb = pick(p, []sim.Verb{sim.Blur, sim.Blur, sim.Halt, sim.Halt, sim.CancelJump, sim.ExitWorld, sim.EnterWorld, sim.EnterWorld, sim.EnterWorld})
	}
	return e
}

func (p *player) change(setting sim.Setting) sim.Change {
	switch setting {
	case sim.RunSkill, sim.JumpSkill:
		return setting.To(pick(p, skills))
	case sim.Burden:
		return setting.To(pick(p, []float32{0, 0.5, 1.5, 2}))
	case sim.Stamina:
		return setting.To(pick(p, []float32{0, 8, 100}))
	case sim.Lag:
		return setting.To(pick(p, []float32{0, 100, 400}))
	default:
		return setting.ToWord(pick(p, setting.Words()))
	}
}
