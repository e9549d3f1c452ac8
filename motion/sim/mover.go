package sim

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/input"
)

// mover is the actor that the keys drive. outbound.go has what it sends.
type mover struct {
	actor
	input    input.Layer
	taps     Controls // of autorun and stop, which the input layer does not track
	refusals []Refusal

	sent      mailbox
	sequence  uint32
	lastSent  Tick // of a MoveToState or an AutonomousPosition
	lastPlace place
}

func (p *mover) start(w *World) {
	p.isPlayer = true
	p.actor.start(w)
	p.readSettings()
	p.input = input.New(p, p.interp, w.rules, w.settings.on(RunByDefault))
	p.settle()
	p.lastPlace = p.here()
}

func (p *mover) rebind(w *World) {
	p.actor.rebind(w)
	p.input, p.refusals, p.sent = p.input.Clone(p, p.interp), slices.Clone(p.refusals), p.sent.clone()
}

func (p *mover) step() {
	p.finished, p.refusals = p.finished[:0], p.refusals[:0]
	p.sent.clear()
	if !p.inWorld {
		return
	}
	p.move(p.animate())
	p.heartbeat()
	if p.input.WantsControl() {
		p.cause = Life{PushedBy: "TakeControlFromServer"}
	}
	if p.input.Tick() {
		p.lastActive = p.world.tick
	}
}

func (p *mover) resting() bool {
	return !p.inWorld || p.actor.resting() && !p.input.Charging() && !p.input.WantsControl() && !p.here().differs(p.lastPlace)
}

func (p *mover) holds(c Control) bool {
	switch c {
	case Shift:
		return p.input.Shift()
	case Jump:
		return p.input.JumpHeld()
	case Autorun, Stop:
		return p.taps.Has(c)
	default:
		return p.input.Listed(c.Command())
	}
}

// edge presses or releases a control, unless it is that way already.
func (p *mover) edge(c Control, down bool) {
	if p.holds(c) == down {
		p.trace.Note("ignored", "the control is already that way")
		return
	}
	p.taps = p.taps.With(c, down)
	switch {
	case c == Shift:
		p.input.SetShift(down)
	case c == Jump && down:
		p.input.PressJump()
	case c == Jump:
		p.input.ReleaseJump()
	case c == Autorun && down:
		p.input.ToggleAutorun()
	case c == Stop && down:
		p.input.Press(motion.Ready, 1)
	case down:
		p.input.Press(c.Command(), 1)
	case c != Autorun && c != Stop:
		p.input.Release(c.Command())
	}
}

// change applies a setting. Retail's trigger for ReportExhaustion is unknown;
// here it is any change of run rate.
func (p *mover) change(c Change) {
	before := p.runRate
	p.world.settings = p.world.settings.With(c)
	p.readSettings()
	if c.setting == RunByDefault {
		p.input.SetRunByDefault(p.world.settings.on(RunByDefault))
	}
	if p.runRate != before {
		if p.trace != nil {
			p.trace.Notef("InqRunRate", "%v → %v", before, p.runRate)
		}
		p.interp.ReportExhaustion()
	}
}

func (p *mover) readSettings() {
	s := p.world.settings
	p.character = body.Character{
		RunSkill: int(s.number(RunSkill)), JumpSkill: int(s.number(JumpSkill)),
		Load: s.number(Burden), Exhausted: s.number(Stamina) == 0,
	}
	p.body.EdgeSlide = s.on(EdgeSlide)
	p.runRate = p.reckonRunRate(p.character.RunSkill > body.TopRunSkill && p.trace.Quirk(p.world.rules, motion.Run800Plateau))
}

// reckonRunRate works out the run rate, by ACE's formula if plateau is set.
func (p *mover) reckonRunRate(plateau bool) float32 {
	if fixed := p.world.settings.number(RunRate); fixed >= 0 {
		return fixed
	}
	c := p.character
	if plateau {
		c.RunSkill = min(c.RunSkill, body.TopRunSkill)
	}
	return c.RunRate()
}

func (p *mover) TakeAutonomy() { p.autonomous = true }

func (p *mover) Refused(call string, code motion.Code) {
	p.refusals = append(p.refusals, Refusal{call, code})
}

func (p *mover) Jumped(extent float32) {
	p.sendJump(extent)
	if stamina := p.world.settings.number(Stamina); stamina > 0 {
		cost := float32(p.character.JumpCost(extent))
		left := max(stamina-cost, 0)
		if p.trace != nil {
			p.trace.Notef("stamina", "the server takes %v of %v, leaving %v", cost, stamina, left)
		}
		p.change(Stamina.To(left))
	}
}
