package model

// Axes names the three parts of a velocity.
type Axes [3]string

// The frames that a velocity can be in.
var (
	bodyAxes  = Axes{"right", "ahead", "up"}
	worldAxes = Axes{"east", "north", "up"}
)

// Velocity is the fourth panel.
type Velocity struct {
	Pointed bool
	Rows    [3]VelocityRow
}

// VelocityRow is one velocity.
type VelocityRow struct {
	Name, Source string
	Term         string
	Ink          string   // the class that colours it like its arrow
	Axes         Axes     // what its columns must be headed
	Cells        [4]Value // the three parts, and the whole speed
}

func (b *Builder) velocity() Velocity {
	rows := [3]VelocityRow{
		{Name: "ground", Source: "animation", Term: "ground_velocity", Ink: "text", Axes: bodyAxes},
		{Name: "launch", Source: "state_velocity", Term: "state_velocity", Ink: "launch", Axes: bodyAxes},
		{Name: "physics", Source: "world frame", Term: "physics_velocity", Ink: "launch", Axes: worldAxes},
	}
	for i := range rows {
		row := &rows[i]
		for j, part := range [4]string{".x", ".y", ".z", ".length"} {
			row.Cells[j] = b.number(row.Term+part, 2, row.Term)
		}
	}
	return Velocity{Pointed: b.pointed("velocity"), Rows: rows}
}
