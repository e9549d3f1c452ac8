package check

import (
	"math"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// The channels of a motion state.
const (
	forward = iota
	sidestep
	turn
	channelCount
)

// The parts of a channel.
const (
	command = iota
	speed
	holdKey // only the raw state has one
	partCount
)

// channel holds its parts as a reading does. One that was not logged is NaN.
type channel [partCount]float64

func (c channel) has(part int) bool { return !math.IsNaN(c[part]) }

func (c channel) isIdle() bool {
	return c.has(command) && isIdle(c[command])
}

func bothIdle(a, b channel) bool { return a.isIdle() && b.isIdle() }

// state is the channels of the raw and the interpreted state, the client's or ours.
type state struct {
	raw, interp [channelCount]channel
	holdKey     float64
}

var (
	rawFields    = channelFields("raw", "", "_speed", "_hold_key")
	interpFields = channelFields("interp", "", "_speed")
	holdKeyField = field.Must("raw.hold_key")
)

func channelFields(root string, suffixes ...string) (fields [channelCount][partCount]*field.Field) {
	for c, name := range []string{"forward", "sidestep", "turn"} {
		for part, suffix := range suffixes {
			fields[c][part] = field.Must(root + "." + name + suffix)
		}
	}
	return fields
}

// slot is where a state keeps a field, or nil if it does not.
func (s *state) slot(path string) *float64 {
	if !strings.HasPrefix(path, "raw.") && !strings.HasPrefix(path, "interp.") {
		return nil
	}
	for c := range channelCount {
		for part := range partCount {
			if path == rawFields[c][part].Path {
				return &s.raw[c][part]
			}
			if part != holdKey && path == interpFields[c][part].Path {
				return &s.interp[c][part]
			}
		}
	}
	if path == holdKeyField.Path {
		return &s.holdKey
	}
	return nil
}

// splitReadings takes a sample's state out of its readings. The rest are judged one by one.
func (j *judge) splitReadings(readings []clientlog.Reading) (logged state, rest []clientlog.Reading) {
	none := channel{math.NaN(), math.NaN(), math.NaN()}
	all := [channelCount]channel{none, none, none}
	j.scratch = state{raw: all, interp: all, holdKey: math.NaN()}
	rest = make([]clientlog.Reading, 0, len(readings))
	for _, reading := range readings {
		slot := j.factsOf(reading.Field).slot
		if slot == nil || math.IsNaN(reading.Number) {
			rest = append(rest, reading)
		} else {
			*slot = reading.Number
		}
	}
	return j.scratch, rest
}

// heldState is a state that our run had, if only between two events of a tick.
type heldState struct {
	state
	runRate  float32
	from, to sim.Tick
}

// holdState notes the state of the present frame, and forgets those that no open sample can reach.
func (j *judge) holdState() {
	raw, interp, now := &j.frame.Raw, &j.frame.Interp, j.frame.Tick
	held := heldState{runRate: j.frame.RunRate, from: now, to: now}
	held.holdKey = float64(raw.HoldKey)
	held.raw = [channelCount]channel{
		{float64(raw.Forward), float64(raw.ForwardSpeed), float64(raw.ForwardHoldKey)},
		{float64(raw.Sidestep), float64(raw.SidestepSpeed), float64(raw.SidestepHoldKey)},
		{float64(raw.Turn), float64(raw.TurnSpeed), float64(raw.TurnHoldKey)},
	}
	held.interp = [channelCount]channel{
		{float64(interp.Forward), float64(interp.ForwardSpeed)},
		{float64(interp.Sidestep), float64(interp.SidestepSpeed)},
		{float64(interp.Turn), float64(interp.TurnSpeed)},
	}

	last := len(j.held) - 1
	if last >= 0 && j.held[last].state == held.state && j.held[last].runRate == held.runRate {
		j.held[last].to = now
		return
	}
	j.held = append(j.held, held)
	for j.held[0].to < now-2*j.reach-1 {
		j.held = j.held[1:]
	}
}

// runner is a character of which only the run rate is asked.
type runner struct {
	motion.Weenie
	rate float32
}

func (*runner) IsCreature() bool           { return true }
func (*runner) IsThePlayer() bool          { return true }
func (r *runner) RunRate() (float32, bool) { return r.rate, true }

// interpret is the interpreted channel that a raw one gives.
func (j *judge) interpret(raw channel, currentKey float64, runRate float32) channel {
	key := motion.HoldKey(raw[holdKey])
	if key == motion.KeyInvalid {
		key = motion.HoldKey(currentKey)
	}
	j.runner.rate = runRate
	cmd, rate := j.interpreter.AdjustMotion(motion.Command(raw[command]), float32(raw[speed]), key)
	return channel{float64(cmd), float64(rate)}
}

// expected is what a logged interpreted channel should be, if the client was in a state that our run had.
// If its raw command is logged, it should be what that gives, unless the server or an order drives ours.
func (j *judge) expected(logged *state, held *heldState, c int) channel {
	raw := logged.raw[c]
	if !raw.has(command) || (!logged.interp[c].has(command) && !logged.interp[c].has(speed)) {
		return held.interp[c]
	}
	ours := j.interpret(held.raw[c], held.holdKey, held.runRate)
	isDriven := ours != held.interp[c] && !bothIdle(ours, held.interp[c])
	switch {
	case isDriven, bothIdle(raw, ours):
		return held.interp[c]
	case raw.isIdle():
		return channel{raw[command], 1}
	}

	unsaid := channel{speed: 1, holdKey: float64(motion.KeyInvalid)}
	if raw[command] == held.raw[c][command] {
		unsaid = held.raw[c]
	}
	raw[speed] = orElse(raw[speed], unsaid[speed])
	raw[holdKey] = orElse(raw[holdKey], unsaid[holdKey])
	return j.interpret(raw, orElse(logged.holdKey, held.holdKey), held.runRate)
}

func orElse(x, fallback float64) float64 {
	if math.IsNaN(x) {
		return fallback
	}
	return x
}

// stateValue is a logged value of a state beside the right one.
type stateValue struct {
	field        *field.Field
	theirs, ours float64
	moves        legs.Moves // that it drives
	isIdle       bool       // nothing reads it
	isOfOwnRaw   bool       // the sample has the raw command that it follows from
}

// forwardGaits each have a rule of their own for the forward speed.
var forwardGaits = map[legs.Moves]string{legs.Running: "running", legs.Walking: "walking", legs.Backing: "backing"}

func (v stateValue) difference(first Mismatch) Difference {
	d := differenceOf(first)
	d.spoils = v.moves
	if v.field == interpFields[forward][speed] {
		d.Gait = forwardGaits[v.moves]
		d.key += " " + d.Gait
	}
	return d
}

// unequal lists the logged values of one channel that do not go with a state of ours. The hold key counts with the forward channel.
func (j *judge) unequal(logged *state, held *heldState, c int, values []stateValue) []stateValue {
	want := j.expected(logged, held, c)
	about := stateValue{moves: movesOf(c, want), isOfOwnRaw: logged.raw[c].has(command)}
	values = appendUnequal(values, logged.interp[c], want, &interpFields[c], about)
	values = appendUnequal(values, logged.raw[c], held.raw[c], &rawFields[c], stateValue{moves: about.moves})
	if c == forward && !math.IsNaN(logged.holdKey) && logged.holdKey != held.holdKey {
		values = append(values, stateValue{field: holdKeyField, theirs: logged.holdKey, ours: held.holdKey})
	}
	return values
}

// appendUnequal compares the parts of a channel. If it has another command, it lists only that.
func appendUnequal(values []stateValue, theirs, ours channel, fields *[partCount]*field.Field, value stateValue) []stateValue {
	if theirs.has(command) && theirs[command] != ours[command] && !bothIdle(theirs, ours) {
		value.field, value.theirs, value.ours = fields[command], theirs[command], ours[command]
		return append(values, value)
	}
	value.isIdle = ours.isIdle()
	if theirs.has(speed) && theirs[speed] != ours[speed] {
		value.field, value.theirs, value.ours = fields[speed], theirs[speed], ours[speed]
		values = append(values, value)
	}
	if theirs.has(holdKey) && theirs[holdKey] != ours[holdKey] && !value.isIdle {
		value.field, value.theirs, value.ours = fields[holdKey], theirs[holdKey], ours[holdKey]
		values = append(values, value)
	}
	return values
}

// movesOf is the move that an interpreted channel drives.
func movesOf(which int, c channel) legs.Moves {
	switch {
	case c.isIdle():
		return 0
	case which == sidestep:
		return legs.Strafing
	case which == turn:
		return legs.Turning
	case motion.Command(c[command]) == motion.RunForward:
		return legs.Running
	case motion.Command(c[command]) != motion.WalkForward:
		return 0
	case c[speed] < 0:
		return legs.Backing
	default:
		return legs.Walking
	}
}

func (j *judge) isWrong(v stateValue) bool {
	return v.field.Kind != field.Real || math.Abs(v.theirs-v.ours) > j.tolerance.Speed
}

// closestState returns what is unequal in a sample's state. Each channel has its own keys, so each is compared with the closest that our run had.
func (j *judge) closestState(sample *openSample) []stateValue {
	// A log of every frame repeats itself, and so do our states.
	isSteady := j.held[len(j.held)-1].from < j.comparedAt-j.reach
	isRepeat := len(sample.Readings) > 0 && &sample.Readings[0] == j.compared
	j.compared, j.comparedAt = nil, sample.tick
	if len(sample.Readings) > 0 {
		j.compared = &sample.Readings[0]
	}
	if isSteady && isRepeat {
		return j.closest
	}

	j.closest = j.closest[:0]
	for c := range channelCount {
		j.closest = j.unequal(&sample.state, j.closestHeld(sample, c), c, j.closest)
	}
	return j.closest
}

// closestHeld is the state around a sample that fits one of its channels best. Of two that are as close, it is that of the sample's own tick.
func (j *judge) closestHeld(sample *openSample, c int) (closest *heldState) {
	const wrongCommand, wrongSpeed, wrongIdleSpeed, otherTick = 1000, 100, 2, 1
	least := math.MaxInt
	for i := range j.held {
		held := &j.held[i]
		if held.to < sample.tick-j.reach || held.from > sample.tick+j.reach {
			continue
		}
		cost := 0
		if held.to < sample.tick || held.from > sample.tick {
			cost = otherTick
		}
		j.tried = j.unequal(&sample.state, held, c, j.tried[:0])
		for _, value := range j.tried {
			switch {
			case !j.isWrong(value):
			case value.isIdle:
				cost += wrongIdleSpeed
			case value.field.Kind == field.Real && value.theirs*value.ours > 0:
				cost += wrongSpeed
			default:
				cost += wrongCommand
			}
		}
		if cost <= least {
			least = cost
			closest = held
		}
	}
	return closest
}

// judgeState judges a sample's raw and interpreted state.
func (j *judge) judgeState(sample *openSample) {
	o := j.outcome
	for _, value := range j.closestState(sample) {
		if value.field.Kind == field.Real && !value.isIdle {
			o.fit.Numbers.add(math.Abs(value.theirs - value.ours))
		}
		if !j.isWrong(value) {
			continue
		}
		m := Mismatch{
			Tick:   sample.tick,
			Line:   int(sample.Line),
			Field:  value.field.Path,
			Theirs: field.Value{Kind: value.field.Kind, Number: value.theirs},
			Ours:   field.Value{Kind: value.field.Kind, Number: value.ours},
			Kind:   InValue,
		}
		if value.isIdle {
			o.idleSpeeds++
			o.firstIdle = earlier(o.firstIdle, m)
			continue
		}
		if j.counts(&m, !value.isOfOwnRaw) {
			o.differ(m, value.difference(m))
		}
	}
}
