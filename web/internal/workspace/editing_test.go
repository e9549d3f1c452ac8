package workspace_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/steering"
)

func TestAddingAPressNeverCutsAnother(t *testing.T) {
	const hold = "0 down forward; 9 up forward; 10 end"
	u := newUser(t)
	u.open(hold)
	u.Deck.Seek(30)
	u.Timeline.AddPress(sim.Forward)
	u.wantNotice("already held")
	u.wantRun(hold)

	u.Timeline.AddPress(sim.Jump)
	u.wantRun("0 down forward; 1 down jump; 1.5 up jump; 9 up forward; 10 end")
	press, _ := u.Timeline.Selected()
	wantEqual(t, "the selected press", press.Event, sim.DownEvent(30, sim.Jump))
}

func TestPressesThatMeetBecomeOne(t *testing.T) {
	u := newUser(t)
	u.open("1 down forward; 2 up forward; 3 down forward; 5 up forward; 6 end")
	u.drag(45, 90, forwardY, false)
	u.wantRun("2.5 down forward; 5 up forward; 6 end")
	u.wantNotice("are now one")
}

func TestTypedTicksGoToThePressThatTheyWereTypedFor(t *testing.T) {
	u := newUser(t)
	u.open("1 down forward; 2 up forward; 3 down forward; 5 up forward; 6 end")
	u.Timeline.StepEvent(deck.Forward)
	first, _ := u.Timeline.Selected()
	u.Timeline.Grab(u.pixelOf(120), forwardY, false) // the click that commits the text
	u.Timeline.Retime(first, 15, first.Span.To)
	u.Timeline.Drop()
	u.wantRun("0.5 down forward; 2 up forward; 3 down forward; 5 up forward; 6 end")
}

func TestTypedTicksNeverCollapseAPress(t *testing.T) {
	const unchanged = "1 down forward; 2 up forward; 6 end"
	for _, c := range []struct {
		from, to     sim.Tick
		want, notice string
	}{
		{90, 60, "3 down forward; 4 up forward; 6 end", ""},
		{60, 60, "2 down forward; 3 up forward; 6 end", ""},
		{30, 15, unchanged, "cannot end before its start at tick 30"},
		{-5, 60, unchanged, "between ticks 0 and"},
		{scenario.MaxTick, 60, unchanged, "between ticks 0 and"},
	} {
		u := newUser(t)
		u.open(unchanged)
		u.Timeline.StepEvent(deck.Forward)
		press, _ := u.Timeline.Selected()
		u.Timeline.Retime(press, c.from, c.to)
		u.wantRun(c.want)
		u.wantNotice(c.notice)
	}
}

func TestAnEdgeDraggedPastTheOtherLeavesATick(t *testing.T) {
	u := newUser(t)
	u.open("1 down forward; 2 up forward; 6 end")
	u.drag(30, 120, forwardY, false)
	u.wantRun("1.967 down forward; 2 up forward; 6 end")
	u.Deck.Undo()
	u.drag(60, 5, forwardY, false)
	u.wantRun("1 down forward; 1.033 up forward; 6 end")
}

func TestTakingOverKeepsLaterExpectationsAsComments(t *testing.T) {
	const typed = "0.5 expect heading 0; 4 expect heading 0 # why; 6 end"
	u := newUser(t)
	u.open(typed)
	u.Deck.Seek(30)
	u.hold("KeyW", 3)
	u.wantNotice("The script keeps 1 later expectation, commented out.")
	wantContains(t, "the script", u.script(), "0.5 expect heading 0\n")
	wantContains(t, "the script", u.script(), "# 4 expect heading 0 # why\n")
	wantEqual(t, "what the script states", testkit.Scenario(t, u.script()).String(), u.run())

	u.Deck.Undo()
	wantEqual(t, "the script after an undo", u.script(), lines(typed))
}

func TestKeysAfterTypingWaitForEscape(t *testing.T) {
	const typed = "1 down forward; 2 up forward; 6 end"
	u := newUser(t)
	u.open(typed)
	u.Timeline.StepEvent(deck.Forward)
	u.Keyboard.Suspend()
	for _, code := range []steering.Code{"ShiftLeft", "KeyW", "Space", "KeyH", "Backspace"} {
		u.hold(code, 2)
	}
	u.wantRun(typed)
	u.wantNotice("that key was not played")

	u.hold("Escape", 1)
	u.hold("KeyC", 2)
	wantContains(t, "the run", u.run(), "down strafe-right")
}

func TestATrimAfterATurnKeepsItsExpectations(t *testing.T) {
	u := newUser(t)
	u.open("0 down turn-right; 0.5 up turn-right; 2 down forward; 4 tap jump; 6 end")
	u.Deck.Seek(125)
	u.Inspector.PickValue("physics_velocity.x")
	u.Pin()
	whole := u.script()
	u.Deck.Mark(55, 180)
	u.Trim()
	u.wantNotice("plays as it did before")
	wantEqual(t, "whether the expectation passes", u.Deck.Tape().Results[0].Passed, true)
	u.wantKept(whole)
}

func TestNewKeepsTheSettingsAtThePlayhead(t *testing.T) {
	u := newUser(t)
	u.open("rules ace; set jump-skill 10; 1 set run-skill 500; 1 down forward; 3 set burden 1; 4 end")
	u.Deck.Seek(60)
	u.Opener.NewRun()
	u.wantRun("rules ace; set jump-skill 10; set run-skill 500; 0 end")
}

func TestShrinkKeepsTheFailureThatIsBeingRead(t *testing.T) {
	u := newUser(t)
	u.open("0 down forward; 1 expect autorun true; 2 down turn-left; 3 expect interp.turn none; 4 end")
	u.Inspector.ChooseResult(u.Deck.Scenario().Expects[1])
	u.Comparison.ShrinkToFailure()
	u.settle()
	u.wantNotice("still fail “expect interp.turn none”")
	wantEqual(t, "the events", fmt.Sprint(u.Deck.Scenario().Events), "[down turn-left]")
}

func TestShrinkKeepsTheDifferenceThatIsBeingRead(t *testing.T) {
	u := newUser(t)
	u.open("compare retail +turn-half-pi +no-sidestep-scale; 0 down strafe-right; 1 up strafe-right; 3 down turn-left; 5 end")
	u.Comparison.ChooseDifference(slices.IndexFunc(u.Comparison.Differences(), func(d *compare.Difference) bool {
		return slices.Equal(d.Quirks, []motion.Quirk{motion.TurnHalfPi})
	}))
	u.Comparison.ShrinkToDifference()
	u.settle()
	u.wantNotice("turn-half-pi")
	wantEqual(t, "the events", fmt.Sprint(u.Deck.Scenario().Events), "[down turn-left]")
}

func TestFindingsGoWithTheirComparison(t *testing.T) {
	u := newUser(t)
	u.Comparison.CompareWith(motion.Retail.With(motion.TurnHalfPi))
	u.Comparison.Explore()
	u.settle()
	wantEqual(t, "the number of findings", len(u.Comparison.Findings()), 1)
	u.Comparison.OpenFinding(motion.TurnHalfPi)
	u.settle()
	wantEqual(t, "the number of findings once one is open", len(u.Comparison.Findings()), 1)
	u.Comparison.CompareWith(motion.Acdream)
	u.settle()
	wantEqual(t, "the number of findings under other rules", len(u.Comparison.Findings()), 0)
}

func TestPastedHexGivesWayToTheRun(t *testing.T) {
	u := newUser(t)
	u.Wire.PasteHex("4c f7")
	wantEqual(t, "the messages shown", u.Wire.Showing(), files.PastedMessages)
	u.hold("KeyW", 1)
	wantEqual(t, "the messages shown after a key", u.Wire.Showing(), files.RunMessages)
	u.Opener.NewRun()
	wantEqual(t, "the hex in another run", u.Wire.Hex(), "")
}

func TestATrimRestatesWhatWasHeld(t *testing.T) {
	u := newUser(t)
	u.open("0 do Magic; 1 set run-skill 300; 2 down shift; 2 down backward; 2.5 down forward; " +
		"6 up forward; 6.5 expect run_rate 2.65; 8 expect autorun false; 9 end")
	u.Deck.Seek(200)
	u.Deck.Mark(150, 210)
	u.Trim()
	u.wantNotice("plays as it did before. That dropped 1 expectation outside the range.")
	wantEqual(t, "the tick", u.Deck.Tick(), 50)
	wantContains(t, "the run", u.run(), "set run-skill 300\nset stance Magic\n\n0.000 place ")
	wantContains(t, "the run", u.run(), lines("0.000 down shift; 0.000 down backward; 0.000 down forward; "+
		"1.000 up forward; 1.500 expect run_rate 2.65; 2.000 end"))
}

func TestTrimmingOffAJumpWarns(t *testing.T) {
	u := newUser(t)
	u.open("0 tap jump; 2 end")
	u.Deck.Mark(5, 30)
	u.Trim()
	u.wantNotice("the result has changed")
}

func TestPinSaysWhatItReplaces(t *testing.T) {
	u := newUser(t)
	u.open("0 down forward; 1 expect ground_velocity.y 0; 2 end")
	u.Deck.Seek(30)
	u.Inspector.PickValue("ground_velocity.y")
	u.Pin()
	u.wantNotice("9.500, in the place of 0.")
}
