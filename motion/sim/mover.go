package sim

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/internal/input"
	"github.com/acmotion/motionlab/motion/wire"
)

// mover is the actor that the keys drive. network.go has what it sends and receives.
type mover struct {
	actor
	input    input.Layer
	held     Controls  // read only for Autorun and Stop, which the input layer does not track
	refusals []Refusal // in this tick

	sent     mailbox
	sequence uint32 // of the last message sent
	lastSent Tick   // of a MoveToState or an AutonomousPosition
	lastPose pose   // in the last AutonomousPosition

	mouseMaySend Tick // the first in which the mouse may cause another MoveToState

	answers        fifo.Queue[answer] // on their way from the server
	ordersInFlight int                // how many of those are UpdateMotions
	stamps         wire.Stamps        // the newest seen
}

var _ input.Host = (*mover)(nil)

func (m *mover) start(w *World) {
	m.isPlayer = true
	m.stamps = w.relay.Stamps
	m.actor.start(w)
	m.readSettings()
	m.input = input.New(m, m.interp, w.rules, w.settings.RunsByDefault())
	m.skipStartAnimations()
	m.lastPose = m.pose()
}

func (m *mover) detach(w *World, original *mover) {
	m.actor.detach(w, &original.actor)
	m.input = m.input.Clone(m, m.interp)
	m.refusals = slices.Clone(m.refusals)
	m.sent = m.sent.clone()
	m.answers = original.answers.Clone()
}

func (m *mover) step() {
	if !m.inWorld {
		m.heldBy = ""
		return
	}

	offset, clipsEnded := m.animate()
	m.move(offset, clipsEnded)
	m.heartbeat()

	if m.input.WantsControl() {
		m.cause = cause{call: "TakeControlFromServer"}
	}
	tookControl := m.input.Tick()
	if tookControl {
		m.lastActive = m.world.tick
	}
}

func (m *mover) resting() bool {
	if !m.inWorld {
		return true
	}
	if !m.actor.resting() || m.input.Charging() || m.input.WantsControl() || m.ordersInFlight > 0 {
		return false
	}
	return !m.pose().differs(m.lastPose) // or else a heartbeat is still to come
}

func (m *mover) holds(c Control) bool {
	switch c {
	case Shift:
		return m.input.Shift()
	case Jump:
		return m.input.JumpHeld()
	case Autorun, Stop:
		return m.held.Has(c)
	default:
		return m.input.Listed(c.Command())
	}
}

// setHeld presses or releases a control, unless it is that way already.
func (m *mover) setHeld(c Control, down bool) {
	if m.holds(c) == down {
		m.trace.Note("ignored", "the control is already that way")
		return
	}
	m.held = m.held.With(c, down)
	if down {
		m.press(c)
	} else {
		m.release(c)
	}
}

func (m *mover) press(c Control) {
	switch c {
	case Shift:
		m.input.SetShift(true)
	case Jump:
		m.input.PressJump()
	case Autorun:
		m.input.ToggleAutorun()
	case Stop:
		m.input.Press(motion.Ready, 1)
	default:
		m.input.Press(c.Command(), 1)
	}
}

func (m *mover) release(c Control) {
	switch c {
	case Shift:
		m.input.SetShift(false)
	case Jump:
		m.input.ReleaseJump()
	case Autorun, Stop:
		// These act only when they are pressed.
	default:
		m.input.Release(c.Command())
	}
}

// changeSetting applies a setting. What makes retail call ReportExhaustion is unknown;
// here it is any change of run rate.
func (m *mover) changeSetting(change Change) {
	oldRate := m.runRate
	wasExhausted := m.character.Exhausted
	m.world.settings = m.world.settings.With(change)
	m.readSettings()
	if m.world.serverCopy != nil {
		m.world.serverCopy.readRunRate()
	}

	if change.setting == RunByDefault {
		m.input.SetRunByDefault(m.world.settings.RunsByDefault())
	}
	if m.runRate != oldRate {
		if m.trace != nil {
			m.trace.Notef("InqRunRate", "%v → %v", oldRate, m.runRate)
		}
		m.interp.ReportExhaustion()
	}
	if m.character.Exhausted && !wasExhausted {
		m.world.announceExhaustion()
	}
}

func (m *mover) readSettings() {
	settings := m.world.settings
	m.character = body.Character{
		RunSkill:  settings.RunSkill(),
		JumpSkill: settings.JumpSkill(),
		Load:      settings.Burden(),
		Exhausted: settings.Stamina() == 0,
	}
	m.body.EdgeSlide = settings.HasEdgeSlide()

	// The quirk is asked about last, so that a trace names it only where it matters.
	plateau := m.character.RunSkill > body.TopRunSkill && m.trace.Quirk(m.world.rules, motion.Run800Plateau)
	m.runRate = m.computeRunRate(plateau)
}

// computeRunRate works out the client's run rate. With plateau set, skills above the top one count as that.
func (m *mover) computeRunRate(plateau bool) float32 {
	character := m.character
	if plateau {
		character.RunSkill = min(character.RunSkill, body.TopRunSkill)
	}
	return m.unlessOverridden(character.RunRate())
}

// relayedRunRate is the run rate that the server puts in its messages.
func (m *mover) relayedRunRate() float32 {
	if m.world.relay.ACE {
		return m.unlessOverridden(m.character.ACERelayedRunRate())
	}
	return m.computeRunRate(false)
}

// unlessOverridden is a run rate that was worked out, or else the setting that replaces every formula.
func (m *mover) unlessOverridden(rate float32) float32 {
	override, ok := m.world.settings.RunRateOverride()
	if ok {
		return override
	}
	return rate
}

func (m *mover) TakeAutonomy() {
	m.autonomous = true
}

func (m *mover) Refused(call string, code motion.Code) {
	m.refusals = append(m.refusals, m.refusal(call, code))
}

func (m *mover) Jumped(extent float32) {
	m.sendJump(extent)

	stamina := m.world.settings.Stamina()
	if stamina == Unlimited || stamina == 0 {
		return
	}
	cost := Reserve(m.character.JumpCost(extent))
	left := max(stamina-cost, 0)
	if m.trace != nil {
		m.trace.Notef("stamina", "the server takes %v of %v, leaving %v", cost, stamina, left)
	}
	m.changeSetting(Stamina.To(float32(left)))
}
