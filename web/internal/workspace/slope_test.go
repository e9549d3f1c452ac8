package workspace_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestADragTurnsByAsMuchAsItMovesAndAStillMouseStops(t *testing.T) {
	u := newUser(t)
	u.Keyboard.Hold("KeyW", sim.Forward)
	u.Stage.BeginTurn(100)
	for x := 110.0; x <= 300; x += 10 {
		u.Stage.Turn(x)
		u.wait(1)
	}
	u.wait(10) // the button is never released

	frame := u.Deck.World().Frame()
	if math.Abs(float64(frame.Heading)-80) > 3 || math.Abs(float64(frame.TurnRate)) > 0.001 {
		t.Errorf("200 pixels end at %v° and %v°/s, want 80° and no turn", frame.Heading, frame.TurnRate)
	}
}

func TestARightClickRecordsNothing(t *testing.T) {
	u := newUser(t)
	u.Stage.BeginTurn(100)
	u.Stage.Turn(103)
	u.Stage.Drop()
	u.Stage.Turn(300)
	u.wait(10)
	if events := u.Deck.Scenario().Events; len(events) > 0 {
		t.Errorf("it recorded %v", events)
	}
}

func TestTakingOverEndsTheTapesTurnByMouse(t *testing.T) {
	u := newUser(t)
	u.Avatar.Issue(sim.MouseEvent(0, 1))
	u.Deck.Seek(0)
	u.Keyboard.Hold("KeyW", sim.Forward)
	u.wait(2)
	if speed := u.Deck.World().MouseSpeed(); speed != 0 {
		t.Errorf("the mouse still turns at %v", speed)
	}
}

func TestTheMenuNeverJoinsASlopeAndPlatforms(t *testing.T) {
	u := newUser(t)
	want := func(line string) {
		t.Helper()
		u.settle()
		text := u.Deck.Scenario().String()
		testkit.Scenario(t, text)
		if !strings.Contains(text, line) {
			t.Errorf("the run lacks %q:\n%s", line, text)
		}
	}

	u.ChangeSlope(mgl32.Vec2{0, 0.6})
	want("0.000 slope 0 0.6")
	u.ChangeSetting(sim.Terrain, "platforms")
	want("0.000 slope 0 0.6")
	u.ChangeSlope(mgl32.Vec2{})
	want("motionlab 1")
	u.ChangeSetting(sim.Terrain, "platforms")
	want("set terrain platforms")
	u.ChangeSlope(mgl32.Vec2{0, 0.6})
	want("motionlab 1")
}
