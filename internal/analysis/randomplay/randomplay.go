// Package randomplay makes seeded input for searches, tests and benchmarks.
//
// A seed always gives the same input, which "motionlab explore --seed" relies on.
// The lists below, and the order in which numbers are drawn, are part of that.
package randomplay

import (
	"math/rand/v2"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// What is picked from. An item that is repeated is picked more often.
var (
	commands = []motion.Command{
		motion.Wave, motion.Cheer, motion.BowDeep,
		motion.Crouch, motion.Sitting, motion.Sleeping, motion.Fallen,
		motion.Magic, motion.NonCombat, motion.Ready, motion.RunForward,
		motion.MagicPowerUp01, motion.MagicPowerUp10, motion.MagicBlast,
	}
	wellKnownStances = []string{"NonCombat", "Magic"}
	commandVerbs     = []sim.Verb{sim.Do, sim.Do, sim.Server}
	plainVerbs       = []sim.Verb{
		sim.Blur, sim.Blur, sim.Halt, sim.Halt, sim.CancelJump,
		sim.ExitWorld, sim.EnterWorld, sim.EnterWorld, sim.EnterWorld,
	}
	speeds = []float32{1, 1, 1, 1, 1, 1, 1, 2, 0.5, -1}
	skills = []float32{0, 100, 200, 300, 799, 800, 900}
	pauses = []sim.Tick{0, 0, 1, 2, 3, 5, 8, 13, 21, 34}

	rises       = []float32{0, 0, 0.08, 0.3, -0.3, 0.6, -0.79}
	heights     = []float32{0, 2.5, -12}
	mouseSpeeds = []float32{0, 0, 0, 0.1, 0.5, -0.5, 1.5, -1.5}
)

// Keys is someone playing with the keys alone: the given number of presses and releases, about two a second.
func Keys(seed uint64, edges int) *scenario.Scenario {
	p := newPlayer(seed)
	s := &scenario.Scenario{HasEnd: true}
	for range edges {
		p.tick += sim.Tick(1 + p.random.IntN(29))
		control := sim.Control(p.random.IntN(int(sim.Jump) + 1))
		s.Events = append(s.Events, p.toggle(control))
	}
	s.End = p.tick + sim.Second
	return s
}

// Everything uses every kind of event but those of [OnSlopes], every setting, every stance, and every motion.
func Everything(seed uint64, events int) *scenario.Scenario {
	p := newPlayer(seed)
	return p.addEvents(p.beginEverything(), events)
}

// EverythingIn is Everything that starts in a given stance.
func EverythingIn(stance motion.Command, seed uint64, events int) *scenario.Scenario {
	p := newPlayer(seed)
	s := p.beginEverything()
	s.Settings = s.Settings.With(sim.Stance.ToWord(stance.String()))
	return p.addEvents(s, events)
}

// OnSlopes is Everything without platforms, where a tenth of the events are slopes and a tenth turns by mouse.
func OnSlopes(seed uint64, events int) *scenario.Scenario {
	s := Everything(seed, events)
	s.Settings = s.Settings.With(sim.Terrain.ToWord("flat"))

	p := newPlayer(seed)
	for i, event := range s.Events {
		switch p.random.IntN(10) {
		case 0:
			s.Events[i] = sim.SlopeEvent(event.Tick, pick(p, rises), pick(p, rises))
			if p.oneIn(4) {
				s.Events[i] = s.Events[i].WithHeight(pick(p, heights))
			}
		case 1:
			s.Events[i] = sim.MouseEvent(event.Tick, pick(p, mouseSpeeds))
		}
	}
	return s
}

// WellKnown is Everything that keeps to NonCombat and Magic, and to a few motions, and has no move-to or target.
// The built-in table has no gap there, so what a search finds in it holds for the game.
func WellKnown(seed uint64, events int) *scenario.Scenario {
	p := newPlayer(seed)
	return p.addEvents(p.begin(), events)
}

func (p *player) beginEverything() *scenario.Scenario {
	p.usesWholeTable = true
	s := p.begin()
	s.Settings = s.Settings.With(p.change(sim.CopyMethod))
	p.addOrders(s, 20)
	return s
}

// begin makes a scenario that has only settings. The server's copy is not among them.
func (p *player) begin() *scenario.Scenario {
	s := &scenario.Scenario{HasEnd: true}
	for _, setting := range sim.AllSettings() {
		if setting == sim.CopyMethod {
			continue
		}
		roll := p.random.IntN(3)
		if roll == 0 {
			s.Settings = s.Settings.With(p.change(setting))
		}
	}
	return s
}

func (p *player) addEvents(s *scenario.Scenario, events int) *scenario.Scenario {
	p.stance = s.Settings.Stance()
	for range events {
		p.tick += pick(p, pauses)
		s.Events = append(s.Events, p.event())
	}
	s.End = p.tick + 2*sim.Second
	return s
}

// player is the imagined person at the keys.
type player struct {
	random *rand.Rand
	tick   sim.Tick
	held   sim.Controls

	usesWholeTable bool
	stance         motion.Command // the latest that was asked for

	orderPercent int // of the events, how many come from orderEvent
	targets      []string
}

func newPlayer(seed uint64) *player {
	return &player{random: rand.New(rand.NewPCG(seed, 0))}
}

func pick[T any](p *player, options []T) T {
	return options[p.random.IntN(len(options))]
}

// toggle releases a control that is held, and presses one that is not.
func (p *player) toggle(control sim.Control) sim.Event {
	wasHeld := p.held.Has(control)
	p.held = p.held.With(control, !wasHeld)
	if wasHeld {
		return sim.UpEvent(p.tick, control)
	}
	return sim.DownEvent(p.tick, control)
}

func (p *player) event() sim.Event {
	if p.orderPercent > 0 && p.random.IntN(100) < p.orderPercent {
		return p.orderEvent()
	}

	percent := p.random.IntN(100)
	switch {
	case percent < 50:
		return p.toggle(pick(p, sim.AllControls()))
	case percent < 62:
		return p.toggle(sim.Jump)
	case percent < 66:
		return sim.TapEvent(p.tick, pick(p, sim.AllControls()))
	case percent < 85:
		verb := pick(p, commandVerbs)
		command := p.command()
		speed := pick(p, speeds)
		return sim.Event{Tick: p.tick, Verb: verb, Command: command, Speed: speed}
	case percent < 86:
		return sim.ServerEvent(p.tick, motion.Dead)
	case percent < 93:
		setting := sim.Setting(p.random.IntN(int(sim.Lag) + 1)) // those that can change during a run
		return sim.SetEvent(p.tick, p.change(setting))
	case percent < 96: // to the edge of the terrace, or near the platform
		east := pick(p, []float32{0, 2.5, 6})
		north := pick(p, []float32{5, 19})
		return sim.TeleportEvent(p.tick, east, north)
	default:
		return sim.Event{Tick: p.tick, Verb: pick(p, plainVerbs)}
	}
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
	case sim.Stance:
		if !p.usesWholeTable {
			return setting.ToWord(pick(p, wellKnownStances))
		}
		return setting.ToWord(pick(p, setting.Words()))
	default:
		return setting.ToWord(pick(p, setting.Words()))
	}
}
