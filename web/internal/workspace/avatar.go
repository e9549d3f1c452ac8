package workspace

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// Avatar records what the action buttons ask for.
type Avatar struct {
	deck *deck.Deck
}

func newAvatar(d *deck.Deck) *Avatar { return &Avatar{deck: d} }

// Do issues a command as a key would.
func (a *Avatar) Do(cmd motion.Command) { a.Issue(sim.DoEvent(0, cmd)) }

// Order records a motion from the server.
func (a *Avatar) Order(cmd motion.Command) { a.Issue(sim.ServerEvent(0, cmd)) }

// Play records a motion as it would come about.
func (a *Avatar) Play(cmd motion.Command) { a.Issue(EventFor(cmd)) }

// EventFor is how a motion comes about: a player asks for emotes and postures, and the server orders the rest.
func EventFor(cmd motion.Command) sim.Event {
	isChosen := cmd.Kind() == motion.Emote || cmd.Kind() == motion.Posture
	if isChosen && cmd != motion.Dead && cmd != motion.Fallen {
		return sim.DoEvent(0, cmd)
	}
	return sim.ServerEvent(0, cmd)
}

// Issue records events. Each one's Tick is its delay from now.
func (a *Avatar) Issue(events ...sim.Event) { a.deck.Issue(events...) }

// ToggleStance goes between NonCombat and Magic.
func (a *Avatar) ToggleStance() {
	if a.deck.World().Frame().Interp.Style == motion.NonCombat {
		a.Do(motion.Magic)
	} else {
		a.Do(motion.NonCombat)
	}
}

// Cast records a spell as the server drives it. Each order comes as the clips before it end.
func (a *Avatar) Cast() {
	a.Issue(
		sim.ServerEvent(0, motion.Magic),
		sim.ServerEvent(18, motion.MagicPowerUp01),
		sim.ServerEvent(39, motion.MagicBlast),
		sim.ServerEvent(66, motion.Ready),
	)
}
