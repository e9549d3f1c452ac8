package view

import (
	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// settledKey is all that the hold key and the states depend on. Most ticks change none of it.
type settledKey struct {
	ours, ghost           compare.Intent
	edition               int
	settings              sim.Settings
	held                  sim.Controls
	role                  sim.Role
	pointed               course.Panel
	controlled, comparing bool
}

// ghostActor is the ghost's counterpart of the actor that the panels show, or nil.
func (v *View) ghostActor() *sim.Frame {
	if v.ghost != nil && v.Role == sim.Remote {
		return v.ghost.Observer
	}
	return v.ghost
}

func (v *View) kept(slot int, build func() *ui.Node) *ui.Node {
	return v.settled[slot].Get(settledKey{
		compare.IntentOf(v.frame), compare.IntentOf(v.ghostActor()), v.Deck.Edition, v.Deck.World().Settings(), v.held, v.Role, v.Course.Pointed(), v.detail.ServerControlled, v.ghost != nil,
	}, build)
}
