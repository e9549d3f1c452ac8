package e2e

import (
	"testing"

	"github.com/acmotion/motionlab/viz"
)

func TestPlacingDraggingAndAttackingATarget(t *testing.T) {
	p := openPage(t, "")
	p.await(`!$("#move-to") && !$(%s)`, quoted(control("attack")))
	p.click("menu-more", "add-target")
	p.scriptHas("target dummy1 2.1 4.5")

	middle := p.centre("#stage")
	onStage := func(east, north float64) point {
		return point{X: middle.X + east*viz.DefaultZoom, Y: middle.Y - north*viz.DefaultZoom}
	}
	p.drag(onStage(2.1, 4.5), onStage(5, 3))
	p.scriptHas("target dummy1 5 3")

	p.click("attack")
	p.shows("#move-to", "Going to dummy1")
	p.shows("#move-to", "Stuck to dummy1")
	p.scriptHas("request", "server move-to dummy1 charge", "sticky dummy1")
}

func TestTheOrderPanelSaysWhatATurnWaitsFor(t *testing.T) {
	p := openPage(t, "")
	p.load("set stance Magic\nset server-copy whole-state\ntarget friend -5 -5\n" +
		"0 down forward\n1 request\n1.1 server turn-to friend\n3 end")
	p.seek(36)
	p.shows("#move-to", "Waits for pending_motions")
	p.click("role-server")
	p.shows("#roles", "read from its source, not run")
}

func TestTheOrdersCardFollowsACast(t *testing.T) {
	p := openPage(t, "")
	p.click("menu-more", "add-target", "cast")
	p.shows("#move-to", "Casting at dummy1")
	p.shows("#move-to [aria-current]", "wind-up")
	p.shows("#move-to", "The server's Ready ended the gesture")

	p.click("menu-more", "die")
	p.clickIfShown("close-menu")
	p.click("use")
	p.shows(".notice", "the character is dead")
}
