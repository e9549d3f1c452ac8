package clientlog

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// deriver turns a series of raw states into keys.
type deriver struct {
	*Trace
	keys rawkeys.Follower

	hasBegun   bool
	count      int     // of the raw states
	lastTicks  float64 // of the raw state before
	repeats    bool    // the log also writes raw states that have not changed, so it samples them
	mouse      float32 // its present speed
	isCharging bool
	hasCharge  bool
	isAirborne bool
	runSpeed   float64 // the first RunForward's
}

func (t *Trace) deriveKeys() {
	d := deriver{Trace: t}
	for sample, s := range t.states {
		if s.hasRaw {
			d.followRaw(sample, s)
		}
		d.followRest(sample, s)
	}
	if !d.hasBegun {
		return
	}

	t.HasInput = true
	t.LacksJumps = !d.hasCharge
	t.Script.Settings = t.Script.Settings.With(sim.RunByDefault.ToWord("on")) // walking is derived as Shift
	t.GaveKeys = true
	const shortestTap = 2 // ticks
	t.MayMissTaps = d.repeats && float64(t.End) > shortestTap*float64(d.count)
	t.note("The keys are derived from the raw states, which do not show a server's orders.")
	if t.Slack > 0 {
		t.note("A key may have moved up to %.2f s before or after where it is put, which is allowed for.", t.Slack/float64(sim.Second))
	}
	if t.LacksRunRate && d.runSpeed > 0 && d.runSpeed <= MaxRunRate {
		change := sim.RunRate.To(float32(d.runSpeed))
		t.Script.Settings = t.Script.Settings.With(change)
		t.LacksRunRate = false
		t.note("The run rate, %s, is taken from the speed of the first RunForward.", change.Value())
	}
}

func (d *deriver) followRaw(sample *Sample, s *state) {
	raw := s.raw
	if s.style == motion.NoCommand {
		raw.Style = d.Script.Settings.Stance()
	}
	mouse := mouseSpeed(raw)
	if mouse != 0 {
		raw.Turn = motion.NoCommand
	}
	events := d.keys.Follow(raw)
	if mouse != d.mouse {
		// The mouse lets go before a key takes over, and takes over after a key has let go.
		at := len(events)
		if mouse == 0 {
			at = 0
		}
		events = slices.Insert(events, at, sim.MouseEvent(0, mouse))
		d.mouse = mouse
	}
	tick := d.Tick(sample)

	isMoving := raw.Forward != motion.Ready || raw.Sidestep != motion.NoCommand || s.raw.Turn != motion.NoCommand
	switch {
	case !d.hasBegun && isMoving:
		d.addGap(0, tick+sim.Second, alreadyMoving)
	case !d.hasBegun:
		tick = 0
	case len(events) == 0:
		d.repeats = true
	case d.repeats:
		tick = d.guessEdge(sample)
	}

	for _, e := range events {
		e.Tick = tick
		d.addEvents(e)
	}
	d.hasBegun = true
	d.count++
	d.lastTicks = d.Ticks(sample)
}

// mouseSpeed is that of a turn by mouse, or else 0. No key gives a turn another speed, or a hold key of its own.
func mouseSpeed(raw motion.RawState) float32 {
	speed := min(raw.TurnSpeed, sim.MaxMouseSpeed)
	switch {
	case raw.TurnSpeed == 1 && raw.TurnHoldKey != motion.KeyRun:
		return 0
	case raw.Turn == motion.TurnRight:
		return speed
	case raw.Turn == motion.TurnLeft:
		return -speed
	default:
		return 0
	}
}

// deriveMouse takes turns by mouse from the raw states, for a log whose event lines have only keys.
// It goes by the hold key, since a wrong speed alone may be a key's fault.
func (t *Trace) deriveMouse() {
	if slices.ContainsFunc(t.Script.Events, turnsOtherwise) {
		return
	}
	d := deriver{Trace: t}
	for sample, s := range t.states {
		if !s.hasRaw {
			continue
		}
		mouse := float32(0)
		if s.raw.TurnHoldKey == motion.KeyRun || !s.hasTurnHoldKey {
			mouse = mouseSpeed(s.raw)
		}
		if mouse != d.mouse {
			d.addEvents(sim.MouseEvent(d.guessEdge(sample), mouse))
			d.mouse = mouse
		}
		d.lastTicks = d.Ticks(sample)
	}
}

// turnsOtherwise reports whether an event may start a turn at a speed of its own.
func turnsOtherwise(e sim.Event) bool {
	return e.Verb == sim.Mouse || e.Verb == sim.Do && (e.Command == motion.TurnRight || e.Command == motion.TurnLeft)
}

// guessEdge places a key that moved between the last raw state and this one.
func (d *deriver) guessEdge(sample *Sample) sim.Tick {
	const widest = 8 // ticks; the middle of a longer wait is no better a guess than its end
	now := d.Ticks(sample)
	wait := now - d.lastTicks
	earliest := sim.Tick(math.Round(d.lastTicks)) + 1
	if wait > widest {
		d.addGap(earliest, d.Tick(sample)+sim.Second, farApart)
		return d.Tick(sample)
	}

	d.Slack = max(d.Slack, (wait-1)/2)
	middle := sim.Tick(math.Round(now - wait/2 + 0.01))
	return min(max(middle, earliest), d.Tick(sample))
}

// followRest takes what is not in the raw state: jumps, orders and the speed of a run.
func (d *deriver) followRest(sample *Sample, s *state) {
	tick := d.Tick(sample)
	if d.runSpeed == 0 && s.forward == motion.RunForward {
		d.runSpeed = s.forwardSpeed
	}
	if s.hasOrder {
		d.addGap(tick-sim.Second, tick+sim.Second, "the server gave an order, which raw states do not show")
	}
	if s.isAirborne && !s.hasCharge {
		d.addGap(tick-2*sim.Second, tick+sim.Second, UnseenJump)
	}
	if !s.hasCharge {
		return
	}

	// The bar fills in a second, so it tells when the key went down.
	d.hasCharge = true
	if s.charge > 0 && !d.isCharging {
		d.addEvents(sim.DownEvent(max(tick-sim.TickAt(min(s.charge, 1)), 0), sim.Jump))
	}
	if s.charge == 0 && d.isCharging {
		d.addEvents(sim.UpEvent(tick, sim.Jump))
	}

	// A tap leaves no charge to be seen. Only the message that it sends tells it from being thrown up.
	takesOff := s.isAirborne && !d.isAirborne && s.rise > 0 && sample.sent.count > 0
	if takesOff && s.charge == 0 && !d.isCharging {
		d.addEvents(sim.TapEvent(tick, sim.Jump))
	}
	d.isAirborne = s.isAirborne
	d.isCharging = s.charge > 0
}

// UnseenJump is the reason for a gap where a log with no event lines leaves the ground.
const UnseenJump = `it leaves the ground, and raw states do not show a jump; log jump_charge, or events such as "down jump"`
