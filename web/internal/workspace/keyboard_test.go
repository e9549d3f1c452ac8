package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/web/internal/steering"
)

func TestAControlIsHeldUntilItsLastKeyIsUp(t *testing.T) {
	u := newUser(t)
	u.KeyDown("KeyW", false)
	u.hold("ArrowUp", 15)
	u.wait(15)
	u.Keyboard.LetGo("KeyW")
	u.wantRun("0 down forward; 1 up forward; 1 end")
}

func TestARepeatStepsButDoesNotPress(t *testing.T) {
	u := newUser(t)
	u.open("2 end")
	u.KeyDown("Period", true)
	u.KeyDown("KeyW", true)
	wantEqual(t, "the tick", u.Deck.Tick(), 1)
	u.wantRun("2 end")
}

func TestTheKeymapIsRemembered(t *testing.T) {
	u := newUser(t)
	u.Keyboard.UseKeymap(steering.Keymaps[1])
	later := visit(t, u.browser)
	later.KeyDown("KeyA", false)
	later.wantRun("0 down strafe-left; 0 end")
}

func TestLosingTheKeyboardReleasesEverything(t *testing.T) {
	u := newUser(t)
	u.KeyDown("KeyW", false)
	u.Keyboard.Blur()
	wantEqual(t, "whether W still held something", u.Keyboard.LetGo("KeyW"), false)
	u.wantRun("0 down forward; 0 blur; 0 end")
}

func TestEscapeEndsAPostureAfterTheClockHasStopped(t *testing.T) {
	u := newUser(t)
	u.KeyDown("KeyG", false)
	u.wait(300)
	wantEqual(t, "whether the clock runs", u.Deck.Running(), false)

	u.KeyDown("Escape", false)
	wantContains(t, "the run", u.run(), "halt")
}
