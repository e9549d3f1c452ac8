// Package testclient is a small game client for testing the checker. It shares no code with the simulation:
// it has its own interpreter, animation and body, steps as the real client does, and logs at its own frame rate.
package testclient

import (
	"fmt"
	"math/rand/v2"

	"github.com/acmotion/motionlab/motion"
)

// Session describes a client, and the place where it is played. The same session always gives the same log.
type Session struct {
	Seed      uint64  // of the keys, the frame times and the place
	FrameRate float64 // frames a second, on average
	Jitter    float64 // the share by which a frame may be longer or shorter
	RunRate   float64
	JumpSkill int

	LogsEvents, LogsRaw, LogsInterpreted bool
	LogsPhysics                          bool // whether it is on the ground, and its velocity
	ResetsIdleSpeeds                     bool

	HasHills, HasWalls bool

	Rules  motion.Rules // only those of [Quirks] have an effect
	Faults []Fault
}

// Quirks are the known quirks that the client can have.
func Quirks() []motion.Quirk {
	return []motion.Quirk{
		motion.NoSidestepScale, motion.NoSidestepClamp, motion.RunRateTwice,
		motion.VelocityFromState, motion.TurnHalfPi, motion.ChargeDoubleRate,
	}
}

// Fault is a wrong figure that is no known quirk.
type Fault struct {
	Figure   Figure
	Factor   float64
	InStates bool // a speed is wrong in the interpreted state, and not only in the movement
}

// Figure is something that a client can get wrong.
type Figure string

// The figures.
const (
	BackwardSpeed Figure = "backward speed"
	StrafeSpeed   Figure = "strafe speed"
	TurnSpeed     Figure = "turn speed"
	RunSpeed      Figure = "run speed"
	JumpHeight    Figure = "jump height"
	GroundSpeed   Figure = "ground speed" // of every gait
)

// New returns a session of a correct client.
func New(seed uint64) Session {
	random := rand.New(rand.NewPCG(seed, 1))
	frameRates := []float64{20, 24, 30, 45, 60, 60, 75, 120, 144, 240}
	s := Session{
		Seed:             seed,
		FrameRate:        frameRates[random.IntN(len(frameRates))],
		Jitter:           between(random, 0.02, 0.3),
		RunRate:          float64(130+random.IntN(170)) / 100,
		JumpSkill:        100 + random.IntN(300),
		LogsEvents:       random.IntN(3) > 0,
		LogsInterpreted:  random.IntN(4) > 0,
		ResetsIdleSpeeds: random.IntN(2) == 0,
		HasHills:         random.IntN(3) == 0,
		HasWalls:         random.IntN(3) == 0,
	}
	s.LogsRaw = !s.LogsEvents || random.IntN(2) == 0
	s.LogsPhysics = random.IntN(3) == 0
	return s
}

// WithQuirk gives the client a quirk, and a run rate at which that shows.
func (s Session) WithQuirk(quirk motion.Quirk) Session {
	s.Rules = s.Rules.With(quirk)
	if quirk == motion.NoSidestepClamp {
		s.RunRate = max(s.RunRate, 2.9)
	}
	return s
}

// WithFaults plants faults in up to five different figures. Each is 10% to 18% or 30% to 40% off,
// which keeps it apart from the quirks' own factors.
func (s Session) WithFaults(count int) Session {
	random := rand.New(rand.NewPCG(s.Seed, 2))
	figures := []Figure{BackwardSpeed, StrafeSpeed, TurnSpeed, RunSpeed, JumpHeight}
	s.Faults = nil
	for _, i := range random.Perm(len(figures))[:count] {
		off := between(random, 0.1, 0.18)
		if random.IntN(2) == 0 {
			off = between(random, 0.3, 0.4)
		}
		if random.IntN(2) == 0 {
			off = -off
		}
		inStates := figures[i] != JumpHeight && random.IntN(2) == 0
		s.Faults = append(s.Faults, Fault{Figure: figures[i], Factor: 1 + off, InStates: inStates})
	}
	return s
}

// Log plays the session, which takes about a minute of the client's time, and returns its JSON Lines.
func (s Session) Log() string {
	p := newPlayer(&s)
	p.play()
	return p.log.String()
}

// String describes the session for a failing test.
func (s Session) String() string {
	type fields Session
	return fmt.Sprintf("%+v", fields(s))
}

// stateFactor is how far a speed is off in the interpreted state.
func (s *Session) stateFactor(figure Figure) float64 { return s.factor(figure, true) }

// movementFactor is how far the movement is off from what the states say.
func (s *Session) movementFactor(figure Figure) float64 { return s.factor(figure, false) }

func (s *Session) factor(figure Figure, inStates bool) float64 {
	for _, fault := range s.Faults {
		if fault.Figure == figure && fault.InStates == inStates {
			return fault.Factor
		}
	}
	return 1
}

func between(random *rand.Rand, least, most float64) float64 {
	return least + (most-least)*random.Float64()
}
