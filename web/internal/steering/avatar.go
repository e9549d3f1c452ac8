package steering

import (
	"cmp"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/request"
)

// Avatar records what the action buttons ask for.
type Avatar struct {
	deck    *deck.Deck
	targets *Targets
	notices *notice.Notices
	spell   request.Spell
}

var usualSpell = request.Spell{Level: 3, Gesture: motion.MagicBlast}

// NewAvatar returns an avatar with the usual spell.
func NewAvatar(d *deck.Deck, targets *Targets, notices *notice.Notices) *Avatar {
	return &Avatar{deck: d, targets: targets, notices: notices, spell: usualSpell}
}

// ResetForLesson forgets the user's choices, since a lesson's text counts on what the buttons usually do.
func (a *Avatar) ResetForLesson() {
	a.spell = usualSpell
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

// Issue records an event at the playhead. The client drops a dead character's command without a refusal, so the page says so.
func (a *Avatar) Issue(e sim.Event) {
	wasDead := a.deck.WorldToPlay().Frame().Interp.Forward == motion.Dead
	a.deck.Issue(e)
	if wasDead && e.Verb == sim.Do {
		a.tellCannot("do "+e.Command.String(), whileDead)
	}
}

// ToggleStance goes between NonCombat and Magic.
func (a *Avatar) ToggleStance() {
	if !a.can("change stance", "") {
		return
	}
	if a.deck.World().Frame().Interp.Style == motion.NonCombat {
		a.Order(motion.Magic)
	} else {
		a.Order(motion.NonCombat)
	}
}

const whileDead = "the character is dead. Revive it first"

// can reports whether the character can ask the server for a deed, which may have a target. If not, it tells the user why.
func (a *Avatar) can(deed, target string) bool {
	world := a.deck.WorldToPlay()
	frame := world.Frame()
	hasLeft := func(t sim.TargetState) bool { return t.Name == target && t.Left }
	switch {
	case frame.Interp.Forward == motion.Dead:
		a.tellCannot(deed, whileDead)
	case !world.Detail(sim.Mover).InWorld:
		a.tellCannot(deed, "the character is out of the world. Choose Do, then Enter world")
	case slices.ContainsFunc(frame.Targets, hasLeft):
		a.tellCannot(deed, target+" has left the world. Choose another target, or rewind")
	default:
		return true
	}
	return false
}

func (a *Avatar) tellCannot(deed, reason string) {
	a.notices.Tell("Cannot " + deed + ": " + reason + ".")
}

func (a *Avatar) table() *table.Table { return cmp.Or(a.deck.Scenario().Table, table.Human()) }

// Use walks up to the chosen target.
func (a *Avatar) Use() {
	if target := a.targets.Chosen(); target != "" && a.can("use it", target) {
		a.deck.Begin(request.Use(target))
	}
}

// Attack closes in on the chosen target, and swings.
func (a *Avatar) Attack() {
	if target := a.targets.Chosen(); target != "" && a.can("attack", target) {
		a.deck.Begin(request.Attack(a.table(), target))
	}
}

// Cast casts the chosen spell at the chosen target. In a run with no target, that is on oneself.
func (a *Avatar) Cast() { a.castAt(a.targets.Chosen()) }

// CastOnSelf casts the chosen spell on oneself.
func (a *Avatar) CastOnSelf() { a.castAt("") }

func (a *Avatar) castAt(target string) {
	if a.can("cast", target) {
		a.deck.Begin(request.Cast(a.table(), a.spell, target))
	}
}

// Spell is the one that Cast casts.
func (a *Avatar) Spell() request.Spell { return a.spell }

// SetSpell chooses it.
func (a *Avatar) SetSpell(spell request.Spell) { a.spell = spell }
