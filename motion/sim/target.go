package sim

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/text"
)

// A human's size, in metres.
const (
	HumanRadius float32 = 0.6788225
	HumanHeight float32 = 1.835
)

// MaxTargets is how many targets a script may have. A world ignores any more.
const MaxTargets = 32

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
	line := "target " + t.Name + " " + decimal(t.X) + " " + decimal(t.Y)
	if t.Radius != HumanRadius {
		line += " radius " + decimal(t.Radius)
	}
	if t.Height != HumanHeight {
		line += " height " + decimal(t.Height)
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
