package e2e

import (
	"testing"

	"github.com/acmotion/motionlab/motion/scenario"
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
	p.shows("#move-to", "MoveToObject dummy1")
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
	p.shows("#hold-key", "read from its source, not run")
}

func TestTheOrderPanelLeavesTheFirstTargetInView(t *testing.T) {
	p := openPage(t, "")
	p.resize(1280, 720)
	p.click("menu-more", "add-target", "use")
	p.shows("#move-to", "MoveToObject dummy1")

	target := must(scenario.Parse(p.script()))(t).Targets[0]
	x := p.centre("#stage").X + float64(target.X+target.Radius)*viz.DefaultZoom
	if left := p.at("#move-to", 0, 0).X; x > left {
		t.Errorf("the target reaches x = %.0f, and the panel begins at %.0f", x, left)
	}
}
