package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/body"
)

// MaxGrade is the steepest slope that can be walked on, as rise per metre: 48.4°.
const MaxGrade = body.MaxGrade

// ErrSlopeOnPlatforms is the error for a script that has both. A World ignores such a slope.
var ErrSlopeOnPlatforms = errors.New(`a slope is one endless plane, so it cannot go with "terrain platforms"`)

// HasSlope reports whether any event is a slope.
func (s Script) HasSlope() bool {
	return slices.ContainsFunc(s.Events, func(e Event) bool { return e.Verb == Slope })
}

// Gradient is the ground's rise per metre east and north.
func (w *World) Gradient() (east, north float64) {
	ground := w.mover.body.Terrain.Ground
	return ground.East, ground.North
}

func validateSlope(e Event) error {
	const slack = 1e-6 // the limit itself is rounded up as a float32
	grade := exact.Hypot(float64(e.X), float64(e.Y), 0)
	if !inRange(float32(grade), 0, MaxGrade+slack) {
		return fmt.Errorf("a grade of %.5g is too steep to walk on; the limit is %v m of rise per metre", grade, MaxGrade)
	}
	if !inRange(e.Height, -maxDistance, maxDistance) {
		return fmt.Errorf("a height must lie between -%d and %[1]d metres", maxDistance)
	}
	return nil
}

// slope lays a new plane through the point under the mover, for everything in the world.
func (w *World) slope(e Event) {
	m := &w.mover
	if w.settings.HasPlatforms() {
		m.trace.Note("ignored", ErrSlopeOnPlatforms.Error())
		return
	}

	old := m.body.Terrain.Ground
	ground := body.Plane{East: float64(e.X), North: float64(e.Y)}
	switch {
	case e.HasHeight:
		ground.Base = float64(e.Height) - ground.Height(m.body.X, m.body.Y)
	case ground.East == old.East && ground.North == old.North:
		ground.Base = old.Base // working it out again could round it to another plane
	default:
		ground.Base = old.Height(m.body.X, m.body.Y) - ground.Height(m.body.X, m.body.Y)
	}

	for a := range w.allActors {
		a.body.SetGround(ground)
	}
	w.plainCopy.body.SetGround(ground)
	w.targets.setGround(ground)
	if w.tick == 0 {
		w.announceStart()
	}

	if m.trace != nil {
		grade := exact.Hypot(ground.East, ground.North, 0)
		share := 1 / (1 + float64(grade*grade))
		m.trace.Notef("contact plane", "the grade is %v, so a straight climb keeps 1 / (1 + grade²) = %v of each step", grade, share)
	}
}

// noteClimb explains a climb in the step where it begins.
func (a *actor) noteClimb(hit body.Collision) {
	// A slow clip does not move the body in every step, so only standing or going another way ends a climb.
	begins := hit.Climbed && !a.climbing
	a.climbing = hit.Climbed || (a.climbing && a.body.IsUnmoved() && !a.resting())
	if !begins {
		return
	}
	a.lastActive = a.world.tick
	a.trace.Note("uphill step", "the step points into the slope, and keeps only its part along the ground: "+
		"a climb is slower, and a slanting one drifts downhill")
}
