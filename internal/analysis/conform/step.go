package conform

import (
	"encoding/json"
	"iter"

	"github.com/acmotion/motionlab/motion"
)

// step is one call, with its arguments and what must follow.
type step struct {
	callAndWant
	arguments
	setup setup // the stub's answers from this step on
}

// callAndWant are the keys that every step has.
type callAndWant struct {
	Call string          `json:"call"`
	Want json.RawMessage `json:"want"`
}

// arguments are the keys of the calls that do not change the setup.
type arguments struct {
	Motion       motion.Command          `json:"motion"`
	Flags        motion.Code             `json:"flags"` // a hex word, like a code
	Speed        float32                 `json:"speed"`
	HoldKey      uint32                  `json:"hold_key"`
	Context      uint32                  `json:"context"`
	Stamp        uint32                  `json:"stamp"`
	Type         motion.MovementType     `json:"type"`
	Extent       float32                 `json:"extent"`
	Run          bool                    `json:"run"`
	CancelMoveTo bool                    `json:"cancel_moveto"`
	DisallowJump bool                    `json:"disallow_jump"`
	State        motion.InterpretedState `json:"state"`
	Success      bool                    `json:"success"` // of MotionDone, which never reads it
}

// playInterpreter makes the calls on a new interpreter of ours.
func playInterpreter(start setup, steps []step, rules motion.Rules, trace *motion.Trace) iter.Seq2[int, observation] {
	return func(yield func(int, observation) bool) {
		host := &stub{setup: start}
		m := motion.New(host.physics(), host.weenie(), rules)
		for i := range steps {
			host.calls = nil
			m.SetTrace(trace)
			ret := steps[i].perform(m, host)
			m.SetTrace(nil) // observing is no part of the step
			if !yield(i, observeInterpreter(m, ret, host.calls)) {
				return
			}
		}
	}
}

// observeInterpreter is in the order of interpreterFields.
func observeInterpreter(m *motion.Interpreter, ret any, hostCalls []value) observation {
	var pending []value
	for _, node := range m.Pending() {
		pending = append(pending, listOf(node.Context, node.Motion, node.JumpError))
	}
	interp, raw := m.Interpreted(), m.Raw()
	return listOf(
		hostCalls,
		actionList(interp.Actions),
		interp.Forward, interp.ForwardSpeed,
		interp.Sidestep, interp.SidestepSpeed,
		interp.Style,
		interp.Turn, interp.TurnSpeed,
		m.JumpExtent(), m.MyRunRate(), pending,
		actionList(raw.Actions),
		raw.Forward, raw.ForwardHoldKey, raw.ForwardSpeed,
		raw.HoldKey,
		raw.Sidestep, raw.SidestepHoldKey, raw.SidestepSpeed,
		raw.Style,
		raw.Turn, raw.TurnHoldKey, raw.TurnSpeed,
		ret, m.ServerActionStamp(), m.StandingLongJump(), m.StateVelocity(),
	)
}

func actionList(actions []motion.Action) []value {
	var list []value
	for _, a := range actions {
		list = append(list, listOf(a.Motion, a.Speed, a.Stamp, a.Autonomous))
	}
	return list
}

// perform makes the call, and returns what it returned, if anything.
func (s *step) perform(m *motion.Interpreter, host *stub) any {
	host.setup = s.setup
	key := motion.HoldKey(s.HoldKey)
	p := motion.Params{Flags: motion.Flags(s.Flags), Speed: s.Speed, HoldKey: key, Context: s.Context, Stamp: s.Stamp}

	var ret any
	switch s.Call {
	case "set":
		// It only changes the setup.
	case "SetWeenieObject":
		m.SetWeenie(host.weenie())
	case "SetPhysicsObject":
		m.SetPhysics(host.physics())
	case "move_to_interpreted_state":
		ret = m.MoveToInterpretedState(s.State)
	case "DoMotion":
		ret = m.DoMotion(s.Motion, p)
	case "StopMotion":
		ret = m.StopMotion(s.Motion, p)
	case "DoInterpretedMotion":
		ret = m.DoInterpretedMotion(s.Motion, p)
	case "StopInterpretedMotion":
		ret = m.StopInterpretedMotion(s.Motion, p)
	case "PerformMovement":
		ret = m.PerformMovement(s.Type, s.Motion, p)
	case "StopCompletely":
		ret = m.StopCompletely()
	case "jump_charge_is_allowed":
		ret = m.JumpChargeIsAllowed()
	case "charge_jump":
		ret = m.ChargeJump()
	case "jump_is_allowed":
		ret = m.JumpIsAllowed(s.Extent)
	case "jump":
		ret = m.Jump(s.Extent)
	case "motion_allows_jump":
		ret = m.MotionAllowsJump(s.Motion)
	case "contact_allows_move":
		ret = m.ContactAllowsMove(s.Motion)
	case "motions_pending":
		ret = m.MotionsPending()
	case "is_standing_still":
		ret = m.IsStandingStill()
	case "adjust_motion":
		cmd, speed := m.AdjustMotion(s.Motion, s.Speed, key)
		ret = listOf(cmd, speed)
	case "apply_run_to_command":
		cmd, speed := m.ApplyRunToCommand(s.Motion, s.Speed)
		ret = listOf(cmd, speed)
	case "get_state_velocity":
		ret = m.StateVelocity()
	case "get_leave_ground_velocity":
		ret = m.LeaveGroundVelocity()
	case "get_max_speed":
		ret = m.MaxSpeed()
	case "get_adjusted_max_speed":
		ret = m.AdjustedMaxSpeed()
	case "get_jump_v_z":
		ret = m.JumpVelocityZ()
	case "InqStyle":
		ret = m.Style()
	case "apply_raw_movement":
		m.ApplyRawMovement(s.CancelMoveTo, s.DisallowJump)
	case "apply_interpreted_movement":
		m.ApplyInterpretedMovement(s.CancelMoveTo, s.DisallowJump)
	case "apply_current_movement":
		m.ApplyCurrentMovement(s.CancelMoveTo, s.DisallowJump)
	case "SetHoldKey":
		m.SetHoldKey(key, s.CancelMoveTo)
	case "set_hold_run":
		m.SetHoldRun(s.Run, s.CancelMoveTo)
	case "MotionDone":
		m.MotionDone()
	case "HitGround":
		m.HitGround()
	case "LeaveGround":
		m.LeaveGround()
	case "enter_default_state":
		m.EnterDefaultState()
	case "ReportExhaustion":
		m.ReportExhaustion()
	case "HandleExitWorld":
		m.HandleExitWorld()
	}
	return ret
}
