package server

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/wire"
)

// OrderAsForward is Order that sends even an action as the forward command, as ACE does with swings and wind-ups.
func (r *Relay) OrderAsForward(style, cmd motion.Command, speed float32) wire.Message {
	if !cmd.IsAction() {
		return r.Order(style, cmd, speed)
	}
	update := r.Order(style, motion.Ready, speed)
	update.State.Forward = wire.IndexOf(cmd)
	return update
}

// MoveTo returns an UpdateMotion of one of the four types that move or turn. The caller adds the target or the point.
func (r *Relay) MoveTo(kind wire.MotionType, style motion.Command, params wire.MoveTo) wire.Message {
	r.Stamps.ServerControl++
	update := r.updateMotion(false)
	update.Type = kind
	update.Style = wire.IndexOf(style)
	update.MoveTo = params
	return update
}
