package model

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Channels names the three kinds of movement that can go on at once.
var Channels = [3]string{"forward", "sidestep", "turn"}

// HoldKey is the first panel: whether the character walks or runs, and how fast.
type HoldKey struct {
	Pointed  bool
	Key      motion.HoldKey
	Reason   string
	Channels [3]string // whether each has a hold key of its own
	RunRate  Value

	HasStamina     bool
	Stamina        Value
	StaminaPercent int

	HasObserver   bool
	HasServerCopy bool
	Role          sim.Role
}

func (b *Builder) holdKey() HoldKey {
	raw := &b.actor.Raw
	m := HoldKey{
		Pointed:       b.pointed("hold-key"),
		Key:           raw.HoldKey,
		Reason:        b.holdKeyReason(),
		RunRate:       b.number("run_rate", 3, "run_rate"),
		HasObserver:   b.frame.Observer != nil,
		HasServerCopy: b.frame.ServerCopy != nil,
		Role:          b.role,
	}
	for i, key := range [3]motion.HoldKey{raw.ForwardHoldKey, raw.SidestepHoldKey, raw.TurnHoldKey} {
		if key == motion.KeyInvalid {
			m.Channels[i] = "inherits"
		} else {
			m.Channels[i] = "has its own: " + key.String()
		}
	}
	if left := b.actor.Stamina; left != sim.Unlimited {
		const smallestBar = 100
		full := max(b.work.Deck.Scenario().Settings.Stamina(), left, smallestBar)
		m.HasStamina = true
		m.Stamina = b.number("stamina", 0, "stamina")
		m.StaminaPercent = percent(float32(left) / float32(full))
	}
	return m
}

func (b *Builder) holdKeyReason() string {
	if b.role == sim.Remote {
		return "a remote is never told the hold key"
	}
	if b.role == sim.ServerCopy {
		return "ACE's copy: read from its source, not run"
	}
	gait := "walk"
	if b.settings.RunsByDefault() {
		gait = "run"
	}
	isOverridden := (b.actor.Raw.HoldKey == motion.KeyRun) == b.settings.RunsByDefault()
	if b.held.Has(sim.Shift) && isOverridden {
		return gait + " by default · Shift is down, to no effect"
	}
	if b.held.Has(sim.Shift) {
		return gait + " by default · Shift is down"
	}
	return gait + " by default · Shift is up"
}
