package compare

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Intent is the part of a frame that most steps leave alone, in a form that == can compare.
type Intent struct {
	commands          [8]motion.Command
	numbers           [7]float32
	keys              [4]motion.HoldKey
	stamina           sim.Reserve
	autorun, longJump bool
}

// IntentOf takes the two states, less their actions, and what they are interpreted by. The frame may be nil.
func IntentOf(f *sim.Frame) Intent {
	if f == nil {
		return Intent{}
	}
	r, i := &f.Raw, &f.Interp
	return Intent{
		[...]motion.Command{r.Style, r.Forward, r.Sidestep, r.Turn, i.Style, i.Forward, i.Sidestep, i.Turn},
		[...]float32{r.ForwardSpeed, r.SidestepSpeed, r.TurnSpeed, i.ForwardSpeed, i.SidestepSpeed, i.TurnSpeed, f.RunRate},
		[...]motion.HoldKey{r.HoldKey, r.ForwardHoldKey, r.SidestepHoldKey, r.TurnHoldKey},
		f.Stamina, f.Autorun, f.StandingLongJump,
	}
}
