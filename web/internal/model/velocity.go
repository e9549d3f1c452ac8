package model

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
	Cells        [4]Value // right, ahead, up and speed
}

func (b *Builder) velocity() Velocity {
	rows := [3]VelocityRow{
		{Name: "ground", Source: "animation", Term: "ground_velocity", Ink: "text"},
		{Name: "launch", Source: "state_velocity", Term: "state_velocity", Ink: "launch"},
		{Name: "physics", Source: "east, north", Term: "physics_velocity", Ink: "text"},
	}
	for i := range rows {
		row := &rows[i]
		for j, part := range [4]string{".x", ".y", ".z", ".length"} {
			row.Cells[j] = b.number(row.Term+part, 2, row.Term)
		}
	}
	return Velocity{Pointed: b.pointed("velocity"), Rows: rows}
}
