package steering

import (
	"cmp"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/request"
)

// Avatar records what the action buttons ask for.
type Avatar struct {
	deck    *deck.Deck
	targets *Targets
	spell   request.Spell
	onSelf  bool // even if there is a target
}

var usualSpell = request.Spell{Level: 3, Gesture: motion.MagicBlast}

// NewAvatar returns an avatar with the usual spell.
func NewAvatar(d *deck.Deck, targets *Targets) *Avatar {
	return &Avatar{deck: d, targets: targets, spell: usualSpell}
}

// ResetForLesson forgets the user's choices, since a lesson's text counts on what the buttons usually do.
func (a *Avatar) ResetForLesson() {
	a.spell = usualSpell
	a.onSelf = false
	a.targets.Choose("")
}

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

// Issue records an event at the playhead.
func (a *Avatar) Issue(e sim.Event) { a.deck.Issue(e) }

// ToggleStance goes between NonCombat and Magic.
func (a *Avatar) ToggleStance() {
	if a.deck.WorldToPlay().Frame().Interp.Style == motion.NonCombat {
		a.Order(motion.Magic)
	} else {
		a.Order(motion.NonCombat)
	}
}

func (a *Avatar) table() *table.Table { return cmp.Or(a.deck.Scenario().Table, table.Human()) }

// Use walks up to the chosen target.
func (a *Avatar) Use() {
	if target := a.targets.Chosen(); target != "" {
		a.deck.Begin(request.Use(target))
	}
}

// Attack closes in on the chosen target, and swings.
func (a *Avatar) Attack() {
	if target := a.targets.Chosen(); target != "" {
		a.deck.Begin(request.Attack(a.table(), target))
	}
}

// Cast casts the chosen spell.
func (a *Avatar) Cast() { a.deck.Begin(request.Cast(a.table(), a.spell, a.SpellTarget())) }

// Spell is the one that Cast casts.
func (a *Avatar) Spell() request.Spell { return a.spell }

// SetSpell chooses it.
func (a *Avatar) SetSpell(spell request.Spell) { a.spell = spell }

// SpellTarget names whom it is cast at. It is empty for oneself.
func (a *Avatar) SpellTarget() string {
	if a.onSelf {
		return ""
	}
	return a.targets.Chosen()
}

// CastAt has spells be cast at a target, which is then the chosen one, or on oneself for "".
func (a *Avatar) CastAt(target string) {
	a.onSelf = target == ""
	if !a.onSelf {
		a.targets.Choose(target)
	}
}
