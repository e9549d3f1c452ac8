package model_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/model"
)

// jumpEast is in the air from tick 45, facing east.
const jumpEast = "0 place 0 0 90; 0 down forward; 0.5 down jump; 1.5 up jump; 4 end"

func TestEachPartOfAVelocityStandsUnderItsOwnAxis(t *testing.T) {
	b, _ := opened(t, jumpEast, 48)
	under := func(row model.VelocityRow, axis string) model.Value {
		for i, name := range row.Axes {
			if name == axis {
				return row.Cells[i]
			}
		}
		return model.Value{}
	}
	rows := b.Page().Velocity.Rows
	want(t, "launch, ahead", under(rows[1], "ahead").Path, "state_velocity.y")
	want(t, "physics, east", under(rows[2], "east").Text, "9.50")
	want(t, "its field", under(rows[2], "east").Path, "physics_velocity.x")
	want(t, "physics, north", under(rows[2], "north").Text, "0.00")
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

		for _, row := range b.Page().Velocity.Rows {
			speed := row.Cells[3].Text
			isFlown := row.Name == "launch" && strings.Contains(texts, speed+" level")
			if speed != "0.00" && !strings.Contains(texts, row.Name+" "+speed) && !isFlown {
				t.Errorf("%s: the panel has %s %s, and the stage\n%s", source, row.Name, speed, texts)
			}
		}
	}
}
