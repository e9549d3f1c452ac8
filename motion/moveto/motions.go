package moveto

import "github.com/acmotion/motionlab/motion"

// ownFlags are those of the motions that an order starts and stops, which must not cancel it.
const ownFlags = motion.DefaultFlags &^ motion.CancelMoveTo

// doMotion is _DoMotion (0x00529010). It goes round DoMotion, so the raw state never learns of the motion.
func (m *Manager) doMotion(cmd motion.Command, key motion.HoldKey) motion.Code {
	m.acted = true
	m.trace.EnterMotion("_DoMotion", cmd, m.order.Params.Speed)
	adjusted, speed := m.interp.AdjustMotion(cmd, m.order.Params.Speed, key)
	code := m.interp.DoInterpretedMotion(adjusted, motion.Params{Flags: ownFlags, Speed: speed, HoldKey: key})
	return m.trace.Return(code)
}

// stopMotion is _StopMotion (0x00529080). No caller reads its result.
func (m *Manager) stopMotion(cmd motion.Command) {
	m.acted = true
	key := m.order.Params.HoldKey
	m.trace.EnterMotion("_StopMotion", cmd, 1)
	adjusted, speed := m.interp.AdjustMotion(cmd, 1, key)
	code := m.interp.StopInterpretedMotion(adjusted, motion.Params{Flags: ownFlags, Speed: speed, HoldKey: key})
	m.trace.Return(code)
}

// stopCommand ends what the head node has started, if anything.
func (m *Manager) stopCommand() {
	if m.order.Command != motion.NoCommand {
		m.stopMotion(m.order.Command)
		m.order.Command = motion.NoCommand
	}
}

// stopAux ends the auxiliary turn, if there is one.
func (m *Manager) stopAux() {
	if m.order.Aux != motion.NoCommand {
		m.stopMotion(m.order.Aux)
		m.order.Aux = motion.NoCommand
	}
}

// stopCompletely is the physics object's, which also checks for completed motions.
func (m *Manager) stopCompletely() {
	m.acted = true
	m.interp.PerformMovement(motion.StopAll, motion.NoCommand, motion.DefaultParams())
}

func (m *Manager) setHeading(degrees float32) {
	m.noteFigure("set_heading", "the heading becomes exactly %v°", degrees)
	m.host.SetHeading(degrees)
}
