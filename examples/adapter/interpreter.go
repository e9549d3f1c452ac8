package main

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// step is a call and its arguments.
type step struct {
	Call           string
	Motion         motion.Command
	Flags          motion.Code // in hex, like a code
	Speed, Extent  float32
	HoldKey        uint32 `json:"hold_key"`
	Context, Stamp uint32
	Type           motion.MovementType
	Run            bool
	CancelMoveTo   bool `json:"cancel_moveto"`
	DisallowJump   bool `json:"disallow_jump"`
	State          motion.InterpretedState
}

func answerInterpreter(q question, rules motion.Rules) object {
	host := newStub()
	layOver(host, q.Setup)
	port := motion.New(host.physics(), host.weenie(), rules)

	steps := []object{}
	for _, source := range q.Steps {
		s := step{Flags: 0x1EE0F, Speed: 1, State: motion.DefaultInterpretedState()}
		layOver(&s, source)
		layOver(host, source) // "set" and the two Set…Object calls carry keys of the setup
		host.calls = nil

		ret, isSupported := call(port, host, s)
		if !isSupported {
			return object{"unsupported": s.Call}
		}
		pending := [][]any{}
		for _, node := range port.Pending() {
			pending = append(pending, []any{node.Context, node.Motion, node.JumpError})
		}
		// Copy the lists, or later steps would change what this one reports.
		raw, interp := port.Raw(), port.Interpreted()
		raw.Actions, interp.Actions = slices.Clone(raw.Actions), slices.Clone(interp.Actions)

		steps = append(steps, object{
			"ret":                 ret,
			"host":                host.calls,
			"raw":                 raw,
			"interp":              interp,
			"pending_motions":     pending,
			"standing_longjump":   port.StandingLongJump(),
			"jump_extent":         port.JumpExtent(),
			"my_run_rate":         port.MyRunRate(),
			"server_action_stamp": port.ServerActionStamp(),
			"state_velocity":      port.StateVelocity(),
		})
	}
	return object{"steps": steps}
}

// call has a case for each function that the port has. Start with a few: the cases that need others are skipped.
func call(port *motion.Interpreter, host *stub, s step) (ret any, isSupported bool) {
	key := motion.HoldKey(s.HoldKey)
	params := motion.Params{Flags: motion.Flags(s.Flags), Speed: s.Speed, HoldKey: key, Context: s.Context, Stamp: s.Stamp}
	pair := func(cmd motion.Command, speed float32) []any { return []any{cmd, speed} }

	switch s.Call {
	case "set":
	case "enter_default_state":
		port.EnterDefaultState()
	case "SetWeenieObject":
		port.SetWeenie(host.weenie())
	case "SetPhysicsObject":
		port.SetPhysics(host.physics())
	case "PerformMovement":
		ret = port.PerformMovement(s.Type, s.Motion, params)
	case "DoMotion":
		ret = port.DoMotion(s.Motion, params)
	case "StopMotion":
		ret = port.StopMotion(s.Motion, params)
	case "DoInterpretedMotion":
		ret = port.DoInterpretedMotion(s.Motion, params)
	case "StopInterpretedMotion":
		ret = port.StopInterpretedMotion(s.Motion, params)
	case "StopCompletely":
		ret = port.StopCompletely()
	case "MotionDone":
		port.MotionDone()
	case "HandleExitWorld":
		port.HandleExitWorld()
	case "motions_pending":
		ret = port.MotionsPending()
	case "InqStyle":
		ret = port.Style()
	case "adjust_motion":
		ret = pair(port.AdjustMotion(s.Motion, s.Speed, key))
	case "apply_run_to_command":
		ret = pair(port.ApplyRunToCommand(s.Motion, s.Speed))
	case "get_state_velocity":
		ret = port.StateVelocity()
	case "get_max_speed":
		ret = port.MaxSpeed()
	case "get_adjusted_max_speed":
		ret = port.AdjustedMaxSpeed()
	case "apply_current_movement":
		port.ApplyCurrentMovement(s.CancelMoveTo, s.DisallowJump)
	case "apply_raw_movement":
		port.ApplyRawMovement(s.CancelMoveTo, s.DisallowJump)
	case "apply_interpreted_movement":
		port.ApplyInterpretedMovement(s.CancelMoveTo, s.DisallowJump)
	case "ReportExhaustion":
		port.ReportExhaustion()
	case "SetHoldKey":
		port.SetHoldKey(key, s.CancelMoveTo)
	case "set_hold_run":
		port.SetHoldRun(s.Run, s.CancelMoveTo)
	case "move_to_interpreted_state":
		ret = port.MoveToInterpretedState(s.State)
	case "contact_allows_move":
		ret = port.ContactAllowsMove(s.Motion)
	case "is_standing_still":
		ret = port.IsStandingStill()
	case "motion_allows_jump":
		ret = port.MotionAllowsJump(s.Motion)
	case "jump_charge_is_allowed":
		ret = port.JumpChargeIsAllowed()
	case "charge_jump":
		ret = port.ChargeJump()
	case "jump_is_allowed":
		ret = port.JumpIsAllowed(s.Extent)
	case "jump":
		ret = port.Jump(s.Extent)
	case "get_jump_v_z":
		ret = port.JumpVelocityZ()
	case "get_leave_ground_velocity":
		ret = port.LeaveGroundVelocity()
	case "LeaveGround":
		port.LeaveGround()
	case "HitGround":
		port.HitGround()
	default:
		return nil, false
	}
	return ret, true
}
