package app

import (
	"errors"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Do issues a command as a key would.
func (a *App) Do(c motion.Command) { a.Deck.Issue(sim.Event{Verb: sim.Do, Command: c, Speed: 1}) }

// ToggleStance goes between NonCombat and Magic.
func (a *App) ToggleStance() {
	if a.Deck.World().Frame().Interp.Style == motion.NonCombat {
		a.Do(motion.Magic)
	} else {
		a.Do(motion.NonCombat)
	}
}

// Order records a motion from the server.
func (a *App) Order(c motion.Command) { a.Deck.Issue(order(0, c)) }

func order(delay sim.Tick, c motion.Command) sim.Event {
	return sim.Event{Tick: delay, Verb: sim.Server, Command: c, Speed: 1}
}

// Cast records a spell as the server drives it. Each order comes as the clips before it end.
func (a *App) Cast() {
	a.Deck.Issue(order(0, motion.Magic), order(18, motion.MagicPowerUp01), order(39, motion.MagicBlast), order(66, motion.Ready))
}

// SetText changes a setting to a value that was typed or chosen.
func (a *App) SetText(setting sim.Setting, value string) {
	if value = strings.TrimSpace(value); value == "" {
		value = sim.Settings{}.Get(setting).Value()
	}
	s, err := scenario.Parse("set " + setting.String() + " " + value)
	if fault := new(scenario.Error); errors.As(err, &fault) {
		err = errors.New(fault.Cause)
	}
	if a.Fail(err); err == nil {
		a.Notice = Notice{}
		a.Deck.Set(s.Settings.Get(setting))
		a.Course.hear(a.Deck.World())
	}
}
