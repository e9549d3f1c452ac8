package viz

import "github.com/acmotion/motionlab/motion/sim"

// HeldText says what a value of [sim.Frame.HeldBy] does to the body.
func HeldText(heldBy string) string {
	switch heldBy {
	case sim.HeldByLedge:
		return "held at a ledge (edge-slide is on)"
	case sim.HeldByWall:
		return "blocked by a wall"
	default:
		return "slowed by the " + heldBy
	}
}

// notes says, beside the avatar, why it does not move as its arrows or its order would have it.
func (s stage) notes() {
	frame := s.Mover.Frame
	if frame.HeldBy != "" {
		s.note(Bad, bold, HeldText(frame.HeldBy))
	}

	_, isTurning := wantedHeading(frame)
	switch {
	case frame.MoveTo.Type != 0 && s.Order.WaitsForFloor:
		s.note(Text, normal, "the order waits for the floor")
	case isTurning && s.Order.WaitsForQueue:
		s.note(Turn, normal, "waits for pending_motions")
	case frame.StuckTo != sim.NoTarget && frame.StuckTo != "":
		s.note(Text, normal, "stuck for "+Fixed(s.Order.StickSeconds, 1)+" s more")
	}
}

func (s stage) note(ink Ink, f font, text string) {
	l := s.beside(&s.Mover, toEast, labelID{kind: "note", of: Palette[ink].Name})
	l.text, l.ink, l.font = text, ink, f
	s.place(l)
}
