package workspace_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

// stageSays draws a stage of 900 by 600 pixels, and returns its texts.
func (u *user) stageSays() string {
	u.PlaceFigures()
	var picture viz.Picture
	picture.Reset(900, 600)
	u.Stage.Draw(&picture)
	_, texts := picture.Encode(nil)
	return texts
}

func TestTheSideViewAndTheCapShowWhenTheyAddSomething(t *testing.T) {
	u := newUser(t)
	want := func(when string, isShown bool) {
		t.Helper()
		wantEqual(t, "the cap "+when, strings.Contains(u.stageSays(), "launch cap"), isShown)
		wantEqual(t, "the side view "+when, u.Stage.ShowsSide(), isShown)
	}
	u.open("#: step 0.5 stage It runs.\n#: step 0.5 stage The side view has a `cap`.\n0 down forward; 1 down jump; 2 up jump; 5 end")
	want("in a step about running", false)
	u.Lesson.NextStep()
	want("in a step about the cap", true)
	u.Lesson.Close()

	for tick, isShown := range map[sim.Tick]bool{20: false, 45: true, 70: true, 140: false} {
		u.Deck.Seek(tick)
		want("at "+viz.Fixed(tick.Seconds(), 1)+" s", isShown)
	}
	u.Deck.Seek(20)
	u.Stage.ToggleLaunch()
	want("on request", true)
}

func TestTheStageMarksTheFailureThatIsBeingRead(t *testing.T) {
	u := newUser(t)
	u.open("1 expect grounded false; 1 expect run_rate 1; 2 end")
	u.Deck.Seek(30)
	wantContains(t, "the stage", u.stageSays(), "grounded is true\nexpected false")
	u.Inspector.ChooseResult(u.Deck.Scenario().Expects[1])
	wantContains(t, "the stage", u.stageSays(), "run_rate is 2.375\nexpected 1")
}

func TestATargetCanBeDraggedInACopysView(t *testing.T) {
	u := newUser(t)
	u.open("set observer on; target a 2 4; 3 end")
	wantContains(t, "the stage", u.stageSays(), "Another player sees")

	const middleX, middleY = 675, 300 // of the second view
	u.Stage.Grab(middleX+2*viz.DefaultZoom, middleY-4*viz.DefaultZoom)
	u.Stage.Drag(middleX-3*viz.DefaultZoom, middleY)
	u.Stage.Drop()
	wantContains(t, "the script", u.script(), "target a -3 0\n")
}
