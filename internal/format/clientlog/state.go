package clientlog

import (
	"math"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// state is what a sample's readings say about the client's input and its character.
type state struct {
	hasRaw bool // it has a command of the raw state
	raw    motion.RawState

	hasTurnHoldKey bool

	style        motion.Command // NoCommand if it has none
	forward      motion.Command // of the interpreted state
	forwardSpeed float64
	hasRunRate   bool
	runRate      float64

	hasStamina bool
	stamina    float64

	rise       float64 // the physics velocity, upward
	hasCharge  bool
	charge     float64
	isAirborne bool
	hasOrder   bool
}

func stateOf(readings []Reading) state {
	s := state{raw: motion.DefaultRawState()}
	s.raw.HoldKey = motion.KeyRun // a log that does not say is taken to run, as a scenario does
	for _, r := range readings {
		if !math.IsNaN(r.Number) {
			s.take(r.Field.Path, r.Number)
		}
	}
	if s.style != motion.NoCommand {
		s.raw.Style = s.style
	}
	return s
}

func (s *state) take(path string, number float64) {
	inRaw, isRaw := strings.CutPrefix(path, "raw.")
	if isRaw {
		s.takeRaw(inRaw, number)
		return
	}
	switch path {
	case "stamina":
		s.hasStamina = true
		s.stamina = number
	case "physics_velocity.z":
		s.rise = number
	case "interp.style":
		if s.style == motion.NoCommand {
			s.style = motion.Command(number)
		}
	case "interp.forward":
		s.forward = motion.Command(number)
		s.isAirborne = s.isAirborne || s.forward == motion.Falling
	case "interp.forward_speed":
		s.forwardSpeed = number
	case "run_rate":
		s.hasRunRate = true
		s.runRate = number
	case "jump_charge":
		s.hasCharge = true
		s.charge = number
	case "grounded":
		s.isAirborne = s.isAirborne || number == 0
	case "move_to.type":
		s.hasOrder = number != 0
	}
}

func (s *state) takeRaw(path string, number float64) {
	switch path {
	case "hold_key":
		s.raw.HoldKey = motion.HoldKey(number)
	case "style":
		s.style = motion.Command(number)
	case "forward":
		s.hasRaw = true
		if motion.Command(number) != motion.NoCommand {
			s.raw.Forward = motion.Command(number)
		}
	case "forward_hold_key":
		s.raw.ForwardHoldKey = motion.HoldKey(number)
	case "forward_speed":
		s.raw.ForwardSpeed = float32(number)
	case "sidestep":
		s.hasRaw = true
		s.raw.Sidestep = motion.Command(number)
	case "turn":
		s.hasRaw = true
		s.raw.Turn = motion.Command(number)
	case "turn_hold_key":
		s.hasTurnHoldKey = true
		s.raw.TurnHoldKey = motion.HoldKey(number)
	case "turn_speed":
		s.raw.TurnSpeed = float32(number)
	default:
		s.takeAction(path, number)
	}
}

// takeAction reads a path such as "actions.0.motion".
func (s *state) takeAction(path string, number float64) {
	item, part, _ := strings.Cut(strings.TrimPrefix(path, "actions."), ".")
	index, err := strconv.Atoi(item)
	if err != nil || index >= maxListItems {
		return
	}
	for len(s.raw.Actions) <= index {
		s.raw.Actions = append(s.raw.Actions, motion.Action{Speed: 1})
	}
	action := &s.raw.Actions[index]
	switch part {
	case "motion":
		action.Motion = motion.Command(number)
	case "speed":
		action.Speed = float32(number)
	case "stamp":
		action.Stamp = uint32(number)
	}
}

// states yields each sample that has readings.
func (t *Trace) states(yield func(*Sample, *state) bool) {
	var last *Reading
	var s state
	for i := range t.Samples {
		sample := &t.Samples[i]
		if len(sample.Readings) == 0 {
			continue
		}
		isRepeated := &sample.Readings[0] == last
		if !isRepeated {
			last = &sample.Readings[0]
			s = stateOf(sample.Readings)
		}
		if !yield(sample, &s) {
			return
		}
	}
}

// contents is what a log has anywhere. It spares a pass over the states for each thing that it lacks.
type contents struct {
	hasRole      [RoleCount]bool
	hasStamina   bool
	hasOtherTurn bool // a raw turn that no key gives
}

func (t *Trace) survey() (c contents) {
	var last []Reading
	for i := range t.Samples {
		sample := &t.Samples[i]
		c.hasRole[sample.Role] = true
		for j, r := range sample.Readings {
			isNew := j >= len(last) || r != last[j]
			if isNew && !math.IsNaN(r.Number) {
				c.take(r.Field.Path, r.Number)
			}
		}
		last = sample.Readings
	}
	return c
}

func (c *contents) take(path string, number float64) {
	switch {
	case strings.HasPrefix(path, rolePrefixes[sim.Remote]):
		c.hasRole[sim.Remote] = true
	case strings.HasPrefix(path, rolePrefixes[sim.ServerCopy]):
		c.hasRole[sim.ServerCopy] = true
	case path == "stamina":
		c.hasStamina = true
	case path == "raw.turn_speed" && number != 1, path == "raw.turn_hold_key" && motion.HoldKey(number) == motion.KeyRun:
		c.hasOtherTurn = true
	}
}
