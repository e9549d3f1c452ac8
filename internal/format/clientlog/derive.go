package clientlog

import (
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// MaxRunRate is the highest that any Run skill gives.
const MaxRunRate = 4.5

// derive takes from the samples what the event lines leave unsaid. Those have declared some settings.
func (t *Trace) derive(declared []sim.Setting) {
	hasEvents := slices.ContainsFunc(t.Script.Events, func(e sim.Event) bool { return e.Verb != sim.Set })
	declaresRate := slices.ContainsFunc(declared, func(s sim.Setting) bool {
		return s == sim.RunRate || s == sim.RunSkill || s == sim.Burden || s == sim.Stamina
	})
	t.LacksJumpSkill = !slices.Contains(declared, sim.JumpSkill)

	if !slices.Contains(declared, sim.Stance) {
		t.takeStance()
	}
	if !slices.Contains(declared, sim.Stamina) {
		t.takeStamina()
	}
	var afterJumps []sim.Event
	if !declaresRate {
		afterJumps = t.takeRunRate()
		t.LacksRunRate = !t.GaveRunRate
	}
	t.takeCopies(declared)
	if !hasEvents {
		t.deriveKeys()
	}
	t.addEvents(afterJumps...)
	events := t.Script.Events
	sort.SliceStable(events, func(i, j int) bool { return events[i].Tick < events[j].Tick })

	if t.GaveKeys && t.hasWholeFrames() {
		t.replay(declared)
	}
}

// takeCopies turns on the observer and the server's copy, if the log has their fields.
func (t *Trace) takeCopies(declared []sim.Setting) {
	var has [RoleCount]bool
	for i := range t.Samples {
		has[t.Samples[i].Role] = true
	}
	t.states(func(_ *Sample, s *state) {
		has[sim.Remote] = has[sim.Remote] || s.hasObserver
		has[sim.ServerCopy] = has[sim.ServerCopy] || s.hasServerCopy
	})
	if has[sim.Remote] && !slices.Contains(declared, sim.Observer) {
		t.Script.Settings = t.Script.Settings.With(sim.Observer.ToWord("on"))
	}
	if has[sim.ServerCopy] && !slices.Contains(declared, sim.CopyMethod) {
		t.Script.Settings = t.Script.Settings.With(sim.CopyMethod.ToWord("whole-state"))
	}
}

// takeStamina starts with the first stamina that is logged. Whole frames also show which later changes are no jump's.
// What jumps take is left to be checked.
func (t *Trace) takeStamina() {
	followsChanges := t.hasWholeFrames()
	var changes []sim.Event
	last := math.NaN()
	t.states(func(sample *Sample, s *state) {
		if !s.hasStamina || s.stamina == last {
			return
		}
		last = s.stamina
		if len(changes) == 0 || (followsChanges && s.rise <= 0) {
			changes = append(changes, sim.SetEvent(t.Tick(sample), sim.Stamina.To(float32(s.stamina))))
		}
	})
	if len(changes) == 0 {
		return
	}

	t.Script.Settings = t.Script.Settings.With(changes[0].Change)
	t.addEvents(changes[1:]...)
	if len(changes) > 1 || t.Script.Settings.Stamina() != sim.Unlimited {
		t.note("The stamina is taken from the log, and only what jumps cost is checked.")
	}
}

// takeStance starts in the first stance that is logged, unless an event before it may have brought that about.
func (t *Trace) takeStance() {
	var first *Sample
	style := motion.NoCommand
	t.states(func(sample *Sample, s *state) {
		if first == nil && s.style != motion.NoCommand {
			first = sample
			style = s.style
		}
	})
	if first == nil || style == t.Script.Settings.Stance() {
		return
	}

	wasOrdered := slices.ContainsFunc(t.Script.Events, func(e sim.Event) bool {
		return e.Tick <= t.Tick(first) && e.Command == style
	})
	change := sim.Stance.ToWord(style.String())
	if !wasOrdered && change.Validate() == nil {
		t.Script.Settings = t.Script.Settings.With(change)
		t.note("The stance, %v, is taken from the log.", style)
	}
}

// takeRunRate follows the logged run rate. Its first value holds from the start.
// It returns the changes that a jump caused by using up the stamina, which must come after the keys of their tick.
func (t *Trace) takeRunRate() (afterJumps []sim.Event) {
	var changes []sim.Event
	last := math.NaN()
	believesZero := t.hasWholeFrames() // elsewhere 0 is a rate that has not been set yet
	t.states(func(sample *Sample, s *state) {
		change := sim.RunRate.To(float32(s.runRate))
		isGiven := s.hasRunRate && (s.runRate != 0 || believesZero)
		if !isGiven || s.runRate == last || change.Validate() != nil {
			return
		}
		last = s.runRate
		event := sim.SetEvent(t.Tick(sample), change)
		if len(changes) > 0 && s.hasStamina && s.stamina == 0 && s.rise > 0 {
			afterJumps = append(afterJumps, event)
		} else {
			changes = append(changes, event)
		}
	})
	if len(changes) == 0 {
		return nil
	}

	t.GaveRunRate = true
	usual := sim.RunRate.To(sim.Script{}.NewWorld().Frame().RunRate)
	mayTire := t.Script.Settings.Stamina() != sim.Unlimited // then the usual rate would not hold by itself
	if changes[0].Change != usual || mayTire {
		t.Script.Settings = t.Script.Settings.With(changes[0].Change)
	}
	t.addEvents(changes[1:]...)
	t.note("The run rate, %s, is taken from the log, and so is not checked.", changes[0].Change.Value())
	return afterJumps
}

func (t *Trace) addEvents(events ...sim.Event) {
	for _, e := range events {
		if len(t.Script.Events) == scenario.MaxEvents {
			t.addGap(e.Tick, scenario.MaxTick, "the log has more changes than a run can hold")
			return
		}
		if e.Validate() == nil {
			t.Script.Events = append(t.Script.Events, e)
		}
	}
}

// addGap extends the latest gap if that has the same reason and reaches this one.
func (t *Trace) addGap(from, to sim.Tick, reason string) {
	if len(t.Gaps) > 0 {
		latest := &t.Gaps[len(t.Gaps)-1]
		if latest.Reason == reason && latest.To >= from {
			latest.To = max(latest.To, to)
			return
		}
	}
	t.Gaps = append(t.Gaps, Gap{From: from, To: to, Reason: reason})
}

// deriver turns a series of raw states into keys.
type deriver struct {
	*Trace
	keys rawkeys.Follower

	hasBegun   bool
	lastTicks  float64 // of the raw state before
	repeats    bool    // the log also writes raw states that have not changed, so it samples them
	isCharging bool
	hasCharge  bool
	isAirborne bool
	runSpeed   float64 // the first RunForward's
}

func (t *Trace) deriveKeys() {
	d := deriver{Trace: t}
	t.states(func(sample *Sample, s *state) {
		if s.hasRaw {
			d.followRaw(sample, s)
		}
		d.followRest(sample, s)
	})
	if !d.hasBegun {
		return
	}

	t.HasInput = true
	t.LacksJumps = !d.hasCharge
	t.Script.Settings = t.Script.Settings.With(sim.RunByDefault.ToWord("on")) // walking is derived as Shift
	t.GaveKeys = true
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
	events := d.keys.Follow(raw)
	tick := d.Tick(sample)

	isMoving := raw.Forward != motion.Ready || raw.Sidestep != motion.NoCommand || raw.Turn != motion.NoCommand
	switch {
	case !d.hasBegun && isMoving:
		d.addGap(0, tick+sim.Second, "the first raw state is already in motion, and the log does not say since when")
	case !d.hasBegun:
		tick = 0
	case len(events) == 0:
		d.repeats = true
	case d.repeats:
		tick = d.guessEdge(sample)
	}
	if raw.Turn != motion.NoCommand && raw.TurnSpeed != 1 {
		d.addGap(tick, tick+sim.Second, "it turns by mouse, which is not modelled")
	}

	for _, e := range events {
		e.Tick = tick
		d.addEvents(e)
	}
	d.hasBegun = true
	d.lastTicks = d.Ticks(sample)
}

// guessEdge places a key that moved between the last raw state and this one.
func (d *deriver) guessEdge(sample *Sample) sim.Tick {
	const widest = 8 // ticks; the middle of a longer wait is no better a guess than its end
	now := d.Ticks(sample)
	wait := now - d.lastTicks
	earliest := sim.Tick(math.Round(d.lastTicks)) + 1
	if wait > widest {
		d.addGap(earliest, d.Tick(sample)+sim.Second, "the raw states are too far apart to tell when a key moved")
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
