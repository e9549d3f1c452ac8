package conform

import (
	"maps"
	"slices"
)

// Rule is what one of retail's functions does.
type Rule struct {
	Function string `json:"function"`
	Address  string `json:"address,omitempty"`
	Text     string `json:"text"`
}

// Rules lists the rule of each function, by name.
func Rules() (interpreter, moveTo []Rule) {
	return interpreterSuite.rules(), moveToSuite.rules()
}

func (s *suite) rules() []Rule {
	var rules []Rule
	for _, name := range slices.Sorted(maps.Keys(s.functions)) {
		rules = append(rules, s.rule(name))
	}
	return rules
}

func (s *suite) rule(name string) Rule {
	return Rule{Function: name, Address: s.functions[name].address, Text: s.functions[name].rule}
}

// function is what a report says about one of retail's functions.
type function struct {
	address  string // in client 11.4186; empty if it is not known
	rule     string
	returns  *shape // nil for a code, or for nothing
	isHelper bool   // no step calls it
}

var (
	returnsBoolean = new(single(kindBoolean, "ret"))
	returnsFloat   = new(single(kindFloat, "ret"))
	returnsVector  = new(vector("ret"))
	returnsMotion  = new(tuple("ret", shape{kind: kindCommand}, shape{kind: kindFloat}))
)

// These are parts of several rules.
const (
	removesTheRest = "Another substate that equals forward sets that to Ready at speed 1, a style that equals the " +
		"state's sets that to NonCombat, and an action stays."
	runRate = "InqRunRate, or my_run_rate if that fails, or 1 without a weenie."
)

var interpreterFunctions = map[string]function{
	"set": {rule: "This step is no function of retail's. It changes the stub's answers, and must call nothing."},
	"SetWeenieObject": {address: "0x00528920",
		rule: "It stores the weenie, then calls apply_current_movement with cancel_moveto true."},
	"SetPhysicsObject": {address: "0x00528970",
		rule: "It stores the physics object, then calls apply_current_movement with cancel_moveto true."},
	"PerformMovement": {address: "0x00528e80",
		rule: "Types 1 to 5 call DoMotion, DoInterpretedMotion, StopMotion, StopInterpretedMotion or StopCompletely, " +
			"and then CheckForCompletedMotions, even after a failure. Another type gives 0x47 and no call."},
	"DoMotion": {address: "0x00528d20",
		rule: "In order: cancel_moveto under flag 0x8000; SetHoldKey under 0x800; adjust_motion; the refusals, which " +
			"test the unadjusted motion (outside NonCombat, Crouch 0x3F, Sitting 0x40, Sleeping 0x41 and a chat emote " +
			"0x42; a seventh action 0x45); DoInterpretedMotion, at the adjusted speed. Every other parameter is " +
			"copied, and not reset to its default: see J3 in docs/porting.md. After success, flag 0x2000 puts the " +
			"unadjusted motion in the raw state, unless it is RunForward. There either turn, either sidestep, or " +
			"else a substate as forward, takes its channel with the speed and hold key (Invalid under 0x800). A style " +
			"is stored, and sets forward to Ready only if it is a new one. An action is appended."},
	"StopMotion": {address: "0x00528530",
		rule: "In order: cancel_moveto under flag 0x8000; adjust_motion; StopInterpretedMotion. After success, flag " +
			"0x2000 takes the unadjusted motion out of the raw state. It sets no hold key and refuses nothing. In " +
			"the raw state either turn or either sidestep clears its channel's command alone. " + removesTheRest},
	"DoInterpretedMotion": {address: "0x00528360",
		rule: "If contact_allows_move says no, an action gives 0x24 and any other motion skips the host, as does a " +
			"step during standing_longjump. Otherwise it calls Do (for Dead, RemoveLinkAnimations first) and on " +
			"success queues a node. That has 0x48 under flag 0x20000, or if motion_allows_jump blocks the motion or, " +
			"for a non-action, the old forward command. Success under 0x4000 updates the interpreted state: " +
			"TurnRight, SideStepRight, or else a substate (a left one too) as forward, takes its channel with the " +
			"speed. A style is stored, and always sets forward to Ready. An action is appended, and is autonomous " +
			"under 0x1000. " +
			"Without a cell it always ends with RemoveLinkAnimations."},
	"StopInterpretedMotion": {
		rule: "It calls Stop and on success queues (context, Ready, 0), but does neither if contact_allows_move says " +
			"no, or for a step during standing_longjump. Success under flag 0x4000 updates the interpreted state, " +
			"never the raw one: TurnRight or SideStepRight clears its channel's command alone. " + removesTheRest +
			" Without a cell it always ends with RemoveLinkAnimations."},
	"StopCompletely": {address: "0x00527e40",
		rule: "It calls cancel_moveto, sets both states to Ready at speed 1 with no sidestep or turn, and calls " +
			"StopCompletely_Internal. The Ready node that it queues has motion_allows_jump of the old forward " +
			"command. Without a cell it ends with RemoveLinkAnimations."},
	"MotionDone": {address: "0x00527ec0",
		rule: "It pops the head node, whatever its argument. For an action it also calls unstick_from_object, and " +
			"each state loses its oldest action. Without a physics object it does nothing."},
	"HandleExitWorld": {address: "0x00527f30", rule: "It does as MotionDone does until no node is left."},
	"motions_pending": {address: "0x00527fe0", returns: returnsBoolean,
		rule: "It is true while pending_motions has a node."},
	"InqStyle": {returns: new(single(kindCommand, "ret")), rule: "It returns the interpreted state's style."},

	"adjust_motion": {address: "0x00528010", returns: returnsMotion,
		rule: "WalkBackwards becomes WalkForward at -0.65 times the speed. A left turn or sidestep becomes a right one " +
			"at the negated speed, and a sidestep's speed is multiplied by 1.248. Then apply_run_to_command follows " +
			"if the key is Run, or is Invalid while the raw hold key is Run. A non-creature's motion is left alone."},
	"apply_run_to_command": {address: "0x00527be0", returns: returnsMotion,
		rule: "WalkForward's speed is multiplied by the run rate, and if it was above 0 the motion becomes RunForward. " +
			"TurnRight's is multiplied by 1.5. SideStepRight's is multiplied by the run rate and kept within ±3. " +
			"The run rate is " + runRate},
	"get_state_velocity": {address: "0x00527d50", returns: returnsVector,
		rule: "x is 1.25 times the speed of SideStepRight. y is 3.12 times that of WalkForward, or 4 times that of " +
			"RunForward. The length is capped at 4 times the run rate: " + runRate},
	"get_max_speed": {address: "0x00527cb0", returns: returnsFloat,
		rule: "It is 4 times the run rate: " + runRate},
	"get_adjusted_max_speed": {returns: returnsFloat,
		rule: "It is 4 times the forward speed during RunForward, and otherwise get_max_speed."},

	"apply_current_movement": {address: "0x00528870",
		rule: "It does nothing before enter_default_state. It calls apply_raw_movement if movement is autonomous and " +
			"the weenie is the player or absent, and otherwise apply_interpreted_movement."},
	"apply_raw_movement": {address: "0x005287e0",
		rule: "The interpreted state takes the raw style and channels, each adjusted under its own hold key. " +
			"Then it calls apply_interpreted_movement."},
	"apply_interpreted_movement": {address: "0x00528600",
		rule: "It replays the style, forward, sidestep and turn with flags 0x1260F, plus 0x8000 for cancel_moveto and " +
			"0x20000 for disallow_jump. An empty channel is stopped, at the speed of the start before it. In the air " +
			"Falling replaces forward and sidestep; during standing_longjump, Ready and a stop do. RunForward's " +
			"speed is stored in my_run_rate."},
	"ReportExhaustion": {address: "0x005288d0", rule: "It calls apply_current_movement with both arguments false."},
	"SetHoldKey": {address: "0x00528bb0",
		rule: "A key of None or Run that differs from the raw hold key is stored, and apply_current_movement follows."},
	"set_hold_run": {address: "0x00528b70", rule: "It acts as SetHoldKey, with Run for true and None for false."},
	"enter_default_state": {address: "0x00528c80",
		rule: "It resets both states, calls InitializeMotionTables, queues (0, Ready, 0) behind any older nodes, " +
			"sets initted and calls LeaveGround."},
	"move_to_interpreted_state": {address: "0x005289c0", returns: returnsBoolean,
		rule: "It sets the raw style, calls cancel_moveto, copies all but the actions, and calls " +
			"apply_current_movement, which disallows jumps if the old forward command did. An action is then played, " +
			"if its stamp is newer, unless it is autonomous and the weenie is the player or absent. Newer compares " +
			"the low 15 bits with those of server_action_stamp: greater, or less if they are over 0x3FFF apart. " +
			"Playing stores the stamp and calls DoInterpretedMotion with stamp 0 and the default flags, plus 0x1000 " +
			"if the action is autonomous."},

	"contact_allows_move": {address: "0x00528240", returns: returnsBoolean,
		rule: "Turns, Falling and Dead are always allowed. The rest need contact and on_walkable, or no gravity, or " +
			"a weenie that is no creature. It changes nothing."},
	"is_standing_still": {address: "0x00527fa0", returns: returnsBoolean,
		rule: "It needs contact and on_walkable, forward Ready, and no sidestep or turn."},
	"motion_allows_jump": {address: "0x005279e0",
		rule: "It gives 0x48 for 0x1000006F-0x10000078, 0x10000128-0x10000131, 0x40000008 (Fallen), " +
			"0x40000016-0x40000018, 0x4000001E-0x40000039 and 0x41000012-0x41000014. All else, Falling too, gives 0."},
	"jump_charge_is_allowed": {address: "0x00527a50",
		rule: "It gives 0x49 if CanJump refuses the stored extent, then 0x48 if forward is Fallen, Crouch, Sitting " +
			"or Sleeping."},
	"charge_jump": {address: "0x005281c0",
		rule: "It gives 0x49 if CanJump refuses the stored extent, then 0x48 if forward is Fallen, Crouch, Sitting " +
			"or Sleeping. Success while standing still sets standing_longjump, which it never clears."},
	"jump_is_allowed": {address: "0x005282b0",
		rule: "The first refusal wins: 0x24 in the air or without a physics object; 0x47 if fully constrained; the " +
			"head node's jump error; jump_charge_is_allowed; motion_allows_jump of forward; 0x47 if JumpStaminaCost " +
			"refuses."},
	"jump": {address: "0x00528780",
		rule: "It calls cancel_moveto, then jump_is_allowed. Success stores the extent and calls " +
			"set_on_walkable(false). Failure clears standing_longjump."},
	"get_jump_v_z": {address: "0x00527aa0", returns: returnsFloat,
		rule: "It is 0 for an extent below 0.0002, then 10 without a weenie. Otherwise it is InqJumpVelocity of the " +
			"extent capped at 1, or 0 if that fails."},
	"get_leave_ground_velocity": {returns: returnsVector,
		rule: "It is get_state_velocity with get_jump_v_z as z. If all three are within 0.0002 of 0, it is the " +
			"object's own velocity, turned into its local axes."},
	"LeaveGround": {address: "0x00528b00",
		rule: "It calls set_local_velocity with get_leave_ground_velocity, clears standing_longjump and jump_extent, " +
			"then calls RemoveLinkAnimations and apply_current_movement(false, false). It does nothing without " +
			"gravity, or for a non-creature."},
	"HitGround": {address: "0x00528ac0",
		rule: "It calls RemoveLinkAnimations and apply_current_movement(false, false). It does nothing without " +
			"gravity, or for a non-creature."},
}

var moveToFunctions = map[string]function{
	"PerformMovement": {address: "0x0052a900",
		rule: "It cancels any order with 0x36 and unsticks. The new order stops completely (types 8 and 9 only under " +
			"stop_completely), plans its nodes once, and begins the first. A turn waits while a motion is pending."},
	"step": {address: "0x0052a780",
		rule: "The target reports at most twice a second. Then UseTime, given contact, works on the head node: a turn " +
			"ends exactly on its heading once past it, and a move steers, checks its progress and may arrive. " +
			"Last, a stick ends after 1 s."},
	"adjust_offset": {address: "0x00555430",
		rule: "A stuck body faces its target and closes the gap to 0.3 m, at up to 5 times get_max_speed."},
	"NotifyVoyeurOfEvent": {address: "0x0052a7d0",
		rule: "A bad report from the target cancels the order with 0x37, and unsticks."},
	"HitGround": {address: "0x00529d70", rule: "If there is an order, its head node is begun again."},
	"cancel_moveto": {address: "0x005101f0",
		rule: "Any order ends with 0x36: its command and its steering are stopped, its state is cleared, and " +
			"StopCompletely follows. A stick stays."},
	"stick_to_object": {address: "0x005127e0",
		rule: "It unsticks, then watches the target with a quantum of 0.5, and sticks for 1 s."},
	"unstick_from_object": {address: "0x00555400",
		rule: "If stuck, it stops watching and calls cancel_moveto. Otherwise it does nothing."},

	"BeginMoveForward": {address: "0x00529a00", isHelper: true,
		rule: "It starts get_command's motion at once, or pops the node if there is none. The hold key is Run under " +
			"can_charge, or under can_run if walking is off or the distance left is above the threshold."},
	"HandleMoveToPosition": {address: "0x00529d80", isHelper: true,
		rule: "It steers while more than 20° off and nothing is pending. If the progress check passes, the move " +
			"arrives within its distance, or fails with 0x3D beyond fail_distance."},
	"CheckProgressMade": {address: "0x005290f0", isHelper: true,
		rule: "It passes while its last record is at most 1 s old. Then it needs 0.25 m/s, both since that record and " +
			"since the start."},
	"MoveToPosition": {address: "0x0052a240", isHelper: true,
		rule: "By the distance between origins, it plans a turn to the point and a move. Under its own " +
			"use_final_heading it adds a turn to the desired heading."},
	"TurnToHeading": {address: "0x0052a630", isHelper: true,
		rule: "It plans one turn to the desired heading, and begins it inside the call."},
}
