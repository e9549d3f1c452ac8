package model_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/viz"
)

// jumpEast is in the air from tick 45, facing east.
const jumpEast = "0 place 0 0 90; 0 down forward; 0.5 down jump; 1.5 up jump; 4 end"

func TestEachPartOfAVelocityStandsUnderItsOwnAxis(t *testing.T) {
	b, _ := opened(t, jumpEast, 48)
	rows := b.Page().Velocity.Rows
	want(t, "launch, ahead", rows[1].Y.Path, "state_velocity.y")
	want(t, "whether launch is in the world's frame", rows[1].IsWorldFrame, false)
	want(t, "whether physics is", rows[2].IsWorldFrame, true)
	want(t, "physics, east", rows[2].X.Text, "9.50")
	want(t, "its field", rows[2].X.Path, "physics_velocity.x")
	want(t, "physics, north", rows[2].Y.Text, "0.00")
}

func TestTheStageGivesTheSameSpeedsAsThePanel(t *testing.T) {
	sources := []string{jumpEast, "0 down jump; 1.5 up jump; 4 end", "0 down forward; 0 down strafe-left; 4 end"}
	for _, source := range sources {
		b, work := opened(t, source, 48)
		var picture viz.Picture
		picture.Reset(900, 600)
		work.Stage.ToggleLaunch()
		work.PlaceFigures()
		work.Stage.Draw(&picture)
		_, texts := picture.Encode(nil)

		work.Layout.ToggleAllValues()
		for i, name := range []string{"ground", "launch", "physics"} {
			speed := b.Page().Velocity.Rows[i].Speed.Text
			isFlown := name == "launch" && strings.Contains(texts, speed+" level")
			if speed != "0.00" && !strings.Contains(texts, name+" "+speed) && !isFlown {
				t.Errorf("%s: the panel has %s %s, and the stage\n%s", source, name, speed, texts)
			}
		}
	}
}
