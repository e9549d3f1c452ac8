package compare

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// intent is the part of a frame that changes with input and not with time, in a form that == can compare.
type intent struct {
	raw, interp axes
	holdKeys    [4]motion.HoldKey
	runRate     float32
	stamina     sim.Reserve
	autorun     bool
	longJump    bool
}

// axes is what the raw and the interpreted state have in common, less their actions.
type axes struct {
	style    motion.Command
	commands [3]motion.Command // forward, sidestep and turn
	speeds   [3]float32        // likewise
}

// intentOf takes a frame's intent. The frame may be nil.
func intentOf(f *sim.Frame) intent {
	if f == nil {
		return intent{}
	}
	raw := &f.Raw
	interp := &f.Interp
	return intent{
		raw: axes{
			style:    raw.Style,
			commands: [3]motion.Command{raw.Forward, raw.Sidestep, raw.Turn},
			speeds:   [3]float32{raw.ForwardSpeed, raw.SidestepSpeed, raw.TurnSpeed},
		},
		interp: axes{
			style:    interp.Style,
			commands: [3]motion.Command{interp.Forward, interp.Sidestep, interp.Turn},
			speeds:   [3]float32{interp.ForwardSpeed, interp.SidestepSpeed, interp.TurnSpeed},
		},
		holdKeys: [4]motion.HoldKey{raw.HoldKey, raw.ForwardHoldKey, raw.SidestepHoldKey, raw.TurnHoldKey},
		runRate:  f.RunRate,
		stamina:  f.Stamina,
		autorun:  f.Autorun,
		longJump: f.StandingLongJump,
	}
}
