package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func TestClickingDuringACastDropsNothing(t *testing.T) {
	const whole = "0 request; 0.1 server Magic; 0.667 request; 0.767 server MagicPowerUp04 2; " +
		"1.8 server MagicBlast 2; 2.167 server Ready; 2.333 end"
	looks := map[string]func(*user){
		"a value": func(u *user) { u.Inspector.PickValue("raw.hold_key") },
		"a node":  func(u *user) { u.Inspector.PickNode(0) },
		"a pause": func(u *user) {
			u.Deck.TogglePlay()
			u.Inspector.PickValue("heading")
			u.Deck.TogglePlay()
		},
		"rewinding and coming back": func(u *user) {
			u.Deck.Seek(2)
			u.KeyDown("End", false)
			u.Deck.TogglePlay()
		},
	}
	for name, look := range looks {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.Avatar.Cast()
			u.wait(10)
			look(u)
			wantEqual(t, "the tick", u.Deck.Tick(), 10)
			u.wait(60)
			u.wantRun(whole)
		})
	}
}

func TestShiftForThePageIsNotRecorded(t *testing.T) {
	setups := map[string]func(*user){
		"on an empty page": func(*user) {},
		"at rest":          func(u *user) { u.play() },
		"paused": func(u *user) {
			u.hold("KeyW", 9)
			u.Deck.TogglePlay()
		},
	}
	for name, setUp := range setups {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			setUp(u)
			before := u.script()
			count := len(u.keptRuns())

			u.KeyDown("ShiftLeft", false)
			u.wait(20)
			u.History.Save()
			u.Deck.TakeBackShift()
			u.wait(20)
			u.Keyboard.LetGo("ShiftLeft")
			wantEqual(t, "the run", u.script(), before)
			wantEqual(t, "the number of kept runs", len(u.keptRuns()), count)
		})
	}
}

func TestShiftForRedoLeavesSomethingToRedo(t *testing.T) {
	u := newUser(t)
	u.play()
	u.Deck.SetTitle("Kept")
	u.Deck.Undo()
	u.KeyDown("ShiftLeft", false)
	u.Deck.TakeBackShift()
	u.Deck.Redo()
	wantEqual(t, "the title", u.Deck.Scenario().Title, "Kept")
}

func TestShiftThatWalkedStays(t *testing.T) {
	u := newUser(t)
	u.KeyDown("KeyW", false)
	u.KeyDown("ShiftLeft", false)
	u.wait(90)
	u.Deck.TakeBackShift()
	u.wantRun("0 down forward; 0 down shift; 3 end")
}

func TestAnEmbedChangesOnlyOnceAskedAndResets(t *testing.T) {
	const original = "1 down forward; 2 up forward; 6 end"
	browser := fakebrowser.New()
	u := &user{Workspace: workspace.New(browser, workspace.Options{Embedded: true}), t: t, browser: browser}
	u.History.Arrive(runs.Arrival{Address: testkit.Scenario(t, lines(original)).Link("", 9) + "&embed"})

	wantEqual(t, "whether Space was taken", u.KeyDown("Space", false), false)
	u.hold("ArrowDown", 2)
	u.hold("KeyH", 2)
	u.drag(45, 75, forwardY, false)
	u.Timeline.AddPressAt(u.pixelOf(120), forwardY)
	u.KeyDown("BracketLeft", false)
	u.KeyDown("Delete", false)
	u.KeyDown("KeyI", false)
	u.KeyDown("KeyT", false)
	u.wantRun(original)

	u.Layout.Unlock()
	u.KeyDown("End", false)
	u.hold("Space", 2)
	wantContains(t, "the run", u.run(), "down jump")
	u.History.Save()
	u.Reset()
	u.wantRun(original)
	wantEqual(t, "the tick", u.Deck.Tick(), 9)
	wantEqual(t, "whether it is locked", u.Layout.Locked(), true)
	wantEqual(t, "how much is stored", len(browser.Stored), 0)
}

func TestShiftWithAShortcutIsNotRecorded(t *testing.T) {
	for _, shortcut := range []steering.Code{"KeyK", "KeyI", "Comma"} {
		u := newUser(t)
		u.hold("KeyW", 5)
		u.wait(90)
		before := u.script()
		u.KeyDown("ShiftLeft", false)
		u.KeyDown(shortcut, false)
		u.Keyboard.LetGo("ShiftLeft")
		wantEqual(t, "the script after Shift and "+string(shortcut), u.script(), before)
	}
}

func TestAnEmbedOpensNothingThatIsPasted(t *testing.T) {
	w := workspace.New(fakebrowser.New(), workspace.Options{Embedded: true})
	w.OpenPasted("0 tap jump")
	wantEqual(t, "the number of events", len(w.Deck.Scenario().Events), 0)
}
