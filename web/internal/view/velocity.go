package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/ui"
)

var velocityRows = [3]struct{ class, name, source, path string }{
	{"text", "ground", "animation", "ground_velocity"},
	{"launch", "launch", "state_velocity", "state_velocity"},
	{"text", "physics", "east, north", "physics_velocity"},
}

type rowKey struct {
	ours, ghost      mgl32.Vec3
	role             sim.Role
	comparing, shown bool // whether there is a ghost, and whether it has that actor
}

func velocitiesOf(f *sim.Frame) (all [3]mgl32.Vec3) {
	if f != nil {
		all = [3]mgl32.Vec3{f.GroundVelocity, f.StateVelocity, f.PhysicsVelocity}
	}
	return all
}

func (v *View) velocity() *ui.Node {
	rows, ours, ghost := ui.El("div.velocities"), velocitiesOf(v.frame), velocitiesOf(v.ghostActor())
	for i, row := range velocityRows {
		rows.Add(v.rows[i].Get(rowKey{ours[i], ghost[i], v.Role, v.ghost != nil, v.ghostActor() != nil}, func() *ui.Node {
			n := ui.El("div."+row.class, term(ui.El("span", ui.Text(row.name+" "), ui.Say("span.muted", row.source)), row.path))
			for _, part := range [...]string{".x", ".y", ".z", ".length"} {
				n.Add(v.value(row.path+part, 2, row.path).Class(true, "number"))
			}
			return n
		}))
	}
	return v.panel("section", "velocity", "Velocity", velocityHeading, rows)
}

var velocityHeading = heading("4", "Velocity", "ground_velocity",
	ui.Say("span.columns", "m/s"), ui.Say("span.columns", "right"), ui.Say("span.columns", "ahead"), ui.Say("span.columns", "up"), ui.Say("span.columns", "speed"))
