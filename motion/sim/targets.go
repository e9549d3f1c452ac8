package sim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// targets is the world's targets, in the script's order.
type targets struct {
	states []TargetState
}

func newTargets(declared []Target) targets {
	t := targets{states: []TargetState{}}
	for _, target := range declared[:min(len(declared), MaxTargets)] {
		position := mgl32.Vec3{target.X, target.Y, 0}
		t.states = append(t.states, TargetState{Name: target.Name, Position: position, Radius: target.Radius, Height: target.Height})
	}
	return t
}

func (t *targets) clone() targets { return targets{states: slices.Clone(t.states)} }

// stepTargets moves the targets, and lets them report to their watchers.
func (w *World) stepTargets() {}

// changeTarget applies an event about a target.
func (w *World) changeTarget(Event) {}
