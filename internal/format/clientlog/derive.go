package clientlog

import (
	"math"
	"slices"
	"sort"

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

	logged := t.survey()
	if !slices.Contains(declared, sim.Stance) {
		t.takeStance()
	}
	if !slices.Contains(declared, sim.Stamina) && logged.hasStamina {
		t.takeStamina()
	}
	var afterJumps []sim.Event
	if !declaresRate {
		afterJumps = t.takeRunRate()
		t.LacksRunRate = !t.GaveRunRate
	}
	t.takeCopies(declared, logged.hasRole)
	if !hasEvents {
		t.deriveKeys()
	} else if logged.hasOtherTurn {
		t.deriveMouse()
	}
	t.addEvents(afterJumps...)
	events := t.Script.Events
	sort.SliceStable(events, func(i, j int) bool { return events[i].Tick < events[j].Tick })

	if t.GaveKeys && t.hasWholeFrames() {
		t.replay(declared)
	}
}

// takeCopies turns on the observer and the server's copy, if the log has their fields.
func (t *Trace) takeCopies(declared []sim.Setting, has [RoleCount]bool) {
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
	for sample, s := range t.states {
		if !s.hasStamina || s.stamina == last {
			continue
		}
		last = s.stamina
		if len(changes) == 0 || s.rise <= 0 {
			changes = append(changes, sim.SetEvent(t.Tick(sample), sim.Stamina.To(float32(s.stamina))))
		}
		if !followsChanges {
			break
		}
	}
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
	for sample, s := range t.states {
		if s.style != motion.NoCommand {
			first = sample
			style = s.style
			break
		}
	}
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
	for sample, s := range t.states {
		change := sim.RunRate.To(float32(s.runRate))
		isGiven := s.hasRunRate && (s.runRate != 0 || believesZero)
		if !isGiven || s.runRate == last || change.Validate() != nil {
			continue
		}
		last = s.runRate
		event := sim.SetEvent(t.Tick(sample), change)
		if len(changes) > 0 && s.hasStamina && s.stamina == 0 && s.rise > 0 {
			afterJumps = append(afterJumps, event)
		} else {
			changes = append(changes, event)
		}
	}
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
	t.Gaps = append(t.Gaps, Gap{From: from, To: to, Reason: reason, IsOfTiming: reason == alreadyMoving || reason == farApart})
}

// The reasons for gaps that lack only the time of a key.
const (
	alreadyMoving = "the first raw state is already in motion, and the log does not say since when"
	farApart      = "the raw states are too far apart to tell when a key moved"
)
