package sim

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/moveto"
	"github.com/acmotion/motionlab/motion/text"
)

// A human's size, in metres.
const (
	HumanRadius float32 = 0.6788225
	HumanHeight float32 = 1.835
)

// MaxTargets is how many targets a script may have. A world ignores any more.
const MaxTargets = 128

// NoTarget is Frame.StuckTo for a body that is not stuck. No target may have this name.
const NoTarget = "none"

// Target is something to turn to, walk to or stick to. It stands on the floor, and blocks nothing.
type Target struct {
	Name           string
	X, Y           float32 // metres east and north of the origin, at the start
	Radius, Height float32 // metres
}

// NewTarget returns a target of a human's size.
func NewTarget(name string, east, north float32) Target {
	return Target{Name: name, X: east, Y: north, Radius: HumanRadius, Height: HumanHeight}
}

// Validate reports a name that a scenario could not hold, or a number that is out of range.
func (t Target) Validate() error {
	const maxSize = 100 // metres
	if err := validateName(t.Name); err != nil {
		return err
	}
	if !inRange(t.Radius, 0, maxSize) || !inRange(t.Height, 0, maxSize) {
		return fmt.Errorf("a radius or a height must lie between 0 and %d metres", maxSize)
	}
	return validatePoint(t.X, t.Y)
}

func validateName(name string) error {
	const longest = 40
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	startsWithLetter := strings.IndexFunc(name, unicode.IsLetter) == 0
	if !startsWithLetter || strings.ContainsFunc(name, isOdd) || len(name) > longest {
		const format = "%s cannot name a target: start with a letter, and use up to %d letters, digits, - and _"
		return fmt.Errorf(format, text.Quote(name), longest)
	}
	if strings.EqualFold(name, NoTarget) {
		return fmt.Errorf("%q cannot name a target, since it stands for no target", name)
	}
	return nil
}

// String is the target as a scenario writes it.
func (t Target) String() string {
	line := "target " + t.Name + " " + text.Decimal(t.X) + " " + text.Decimal(t.Y)
	if t.Radius != HumanRadius {
		line += " radius " + text.Decimal(t.Radius)
	}
	if t.Height != HumanHeight {
		line += " height " + text.Decimal(t.Height)
	}
	return line
}

// TargetState is a target as it is in one frame.
type TargetState struct {
	Name     string     `json:"name"`
	Position mgl32.Vec3 `json:"position"` // metres
	Velocity mgl32.Vec3 `json:"velocity"` // m/s, world frame
	Radius   float32    `json:"radius"`
	Height   float32    `json:"height"`
	Left     bool       `json:"left"` // it has left the world, and this is its last place
}

// firstTargetID is the first target's id on the wire. The others follow it.
const firstTargetID moveto.ID = 0x80000001

// targets is the world's targets, in the script's order. Every actor sees them where they truly are, without lag.
type targets struct {
	states  []TargetState
	courses []course // one for each
	terrain body.Terrain
}

// course is where and when a target last changed its velocity. Going by that, no rounding adds up from step to step.
type course struct {
	x, y  float32
	since Tick
}

// newTargets leaves out any target that is not valid.
func newTargets(declared []Target, terrain body.Terrain) targets {
	t := targets{states: []TargetState{}, terrain: terrain}
	for _, target := range declared[:min(len(declared), MaxTargets)] {
		if target.Validate() != nil {
			continue
		}
		t.states = append(t.states, TargetState{Name: target.Name, Radius: target.Radius, Height: target.Height})
		t.courses = append(t.courses, course{x: target.X, y: target.Y})
		t.advance(len(t.states)-1, 0)
	}
	return t
}

func (t *targets) clone() targets {
	return targets{states: slices.Clone(t.states), courses: slices.Clone(t.courses), terrain: t.terrain}
}

// setGround stands every target on new ground.
func (t *targets) setGround(ground body.Plane) {
	t.terrain.Ground = ground
	for i := range t.states {
		position := &t.states[i].Position
		height := ground.Height(float64(position[0]), float64(position[1]))
		position[2] = withoutNegativeZero(float32(height))
	}
}

// idOf is 0 if no target has the name.
func (t *targets) idOf(name string) moveto.ID {
	for i := range t.states {
		if strings.EqualFold(t.states[i].Name, name) {
			return firstTargetID + moveto.ID(i)
		}
	}
	return 0
}

// state takes an id that came from idOf.
func (t *targets) state(id moveto.ID) *TargetState {
	return &t.states[id-firstTargetID]
}

// find returns a target, unless it has left the world. It takes an id that came from idOf.
func (t *targets) find(id moveto.ID) (target moveto.Target, known bool) {
	state := t.state(id)
	cylinder := moveto.Cylinder{Position: state.Position, Radius: state.Radius, Height: state.Height}
	return moveto.Target{Cylinder: cylinder, Velocity: state.Velocity}, !state.Left
}

// advance stands a target where its course has taken it by a tick.
func (t *targets) advance(i int, now Tick) {
	state := &t.states[i]
	from := t.courses[i]
	seconds := (now - from.since).Seconds()
	x := float64(from.x) + float64(float64(state.Velocity[0])*seconds)
	y := float64(from.y) + float64(float64(state.Velocity[1])*seconds)
	state.Position = withoutNegativeZeros(mgl32.Vec3{float32(x), float32(y), float32(t.terrain.Floor(x, y))})
}

func (t *targets) resting() bool {
	return !slices.ContainsFunc(t.states, func(state TargetState) bool { return state.Velocity != mgl32.Vec3{} })
}

// stepTargets moves the targets, and lets them report to their watchers.
func (w *World) stepTargets() {
	t := &w.targets
	if len(t.states) == 0 {
		return
	}
	for i := range t.states {
		if t.states[i].Velocity != (mgl32.Vec3{}) {
			t.advance(i, w.tick)
		}
	}

	// A target's half-second timer runs only while it is watched, so that a run plays alike whenever it begins.
	for a := range w.allActors {
		watched, _ := a.moveTo.Watching()
		if watched == 0 {
			continue
		}
		reported := a.moveTo.HandleTargetting()
		if reported {
			a.lastActive = w.tick
		}
	}
}

// changeTarget applies an event about a target. One that has left the world stays as it was.
func (w *World) changeTarget(e Event) {
	t := &w.targets
	id := t.idOf(e.Target)
	if id == 0 || t.state(id).Left {
		w.mover.trace.Note("ignored", "there is no such target in the world")
		return
	}

	i := int(id - firstTargetID)
	state := &t.states[i]
	switch e.Verb {
	case TargetMoves:
		t.courses[i] = course{x: state.Position[0], y: state.Position[1], since: w.tick}
		state.Velocity = withoutNegativeZeros(mgl32.Vec3{e.X, e.Y, 0})
	case TargetTeleports:
		t.courses[i] = course{x: e.X, y: e.Y, since: w.tick}
		t.advance(i, w.tick)
		w.notifyWatchers(id)
	default:
		state.Left = true
		state.Velocity = mgl32.Vec3{}
		w.notifyWatchers(id)
	}
}

// notifyWatchers ends each order or stick that is aimed at a target.
func (w *World) notifyWatchers(id moveto.ID) {
	for a := range w.allActors {
		watched, _ := a.moveTo.Watching()
		if watched == id {
			a.lastActive = w.tick
			a.moveTo.NotifyVoyeurOfEvent(id)
		}
	}
}

// allActors yields the mover, and whichever copies of it there are.
func (w *World) allActors(yield func(*actor) bool) {
	more := yield(&w.mover.actor)
	if more && w.remote != nil {
		more = yield(&w.remote.actor)
	}
	if more && w.serverCopy != nil {
		yield(&w.serverCopy.actor)
	}
}
