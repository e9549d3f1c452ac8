package conform

import (
	"maps"
	"math"
	"slices"

	"github.com/valyala/fastjson"
)

// suite is one of the two kinds of vector: what can be called, and what is observed after each step.
type suite struct {
	functions map[string]function
	fields    []field        // in the order in which they are compared
	index     map[string]int // of each field, by name
	initial   observation

	// slack is the error allowed in a float.
	slack func(want float64) float64
	// namesItems is whether a Mismatch names the item of a list that differs, or only the list.
	namesItems bool
}

// field is one observed value.
type field struct {
	shape
	initial string // as JSON. It is spelled out, so that the vectors check the defaults too
	isEvent bool   // it is about one step, and does not last
}

var (
	interpreterSuite = newSuite(suite{
		functions:  interpreterFunctions,
		fields:     interpreterFields(),
		slack:      func(want float64) float64 { return 1e-5 * max(1, math.Abs(want)) },
		namesItems: true,
	})
	moveToSuite = newSuite(suite{
		functions: moveToFunctions,
		fields:    moveToFields(),
		slack:     func(want float64) float64 { return 0.001 * max(1, math.Abs(want)/10) },
	})
	suites = []*suite{interpreterSuite, moveToSuite}
)

func newSuite(s suite) *suite {
	s.index = map[string]int{}
	for i, f := range s.fields {
		s.index[f.name] = i
		s.initial = append(s.initial, f.read(fastjson.MustParse(f.initial)))
	}
	return &s
}

// shapeOf is a field's shape after a call. Only that of a result depends on the call.
func (s *suite) shapeOf(field int, call string) *shape {
	own := &s.fields[field].shape
	if own.name == "ret" && s.functions[call].returns != nil {
		return s.functions[call].returns
	}
	return own
}

func single(k kind, name string) shape { return shape{kind: k, name: name} }

func tuple(name string, parts ...shape) shape {
	return shape{kind: kindTuple, name: name, parts: parts}
}

func list(name string, item shape) shape {
	return shape{kind: kindList, name: name, parts: []shape{item}}
}

func vector(name string) shape {
	number := shape{kind: kindFloat}
	return tuple(name, number, number, number)
}

func hostField(calls map[string][]shape) field {
	return field{shape: list("host", shape{kind: kindCall, calls: calls}), initial: "[]", isEvent: true}
}

// interpreterFields is in the order of observeInterpreter.
func interpreterFields() []field {
	dispatch := []shape{single(kindCommand, "host.motion"), single(kindFloat, "host.speed"), single(kindFlags, "host.flags")}
	extent := []shape{single(kindFloat, "host.extent")}
	host := hostField(map[string][]shape{
		"Do":                       dispatch,
		"Stop":                     dispatch,
		"set_local_velocity":       {vector("host.velocity"), single(kindBoolean, "host.autonomous")},
		"set_on_walkable":          {single(kindBoolean, "host.on_walkable")},
		"CanJump":                  extent,
		"JumpStaminaCost":          extent,
		"cancel_moveto":            nil,
		"RemoveLinkAnimations":     nil,
		"StopCompletely_Internal":  nil,
		"unstick_from_object":      nil,
		"InitializeMotionTables":   nil,
		"CheckForCompletedMotions": nil,
	})
	actions := func(name string) shape {
		return list(name, tuple("",
			single(kindCommand, name+".motion"), single(kindFloat, name+".speed"),
			single(kindInteger, name+".stamp"), single(kindBoolean, name+".autonomous")))
	}
	node := tuple("",
		single(kindInteger, "pending_motions.context"), single(kindCommand, "pending_motions.motion"),
		single(kindCode, "pending_motions.jump_error"))

	return []field{
		host,
		{shape: actions("interp.actions"), initial: "[]"},
		{shape: single(kindCommand, "interp.forward"), initial: `"0x41000003"`},
		{shape: single(kindFloat, "interp.forward_speed"), initial: "1"},
		{shape: single(kindCommand, "interp.sidestep"), initial: "0"},
		{shape: single(kindFloat, "interp.sidestep_speed"), initial: "1"},
		{shape: single(kindCommand, "interp.style"), initial: `"0x8000003D"`},
		{shape: single(kindCommand, "interp.turn"), initial: "0"},
		{shape: single(kindFloat, "interp.turn_speed"), initial: "1"},
		{shape: single(kindFloat, "jump_extent"), initial: "0"},
		{shape: single(kindFloat, "my_run_rate"), initial: "1"},
		{shape: list("pending_motions", node), initial: "[]"},
		{shape: actions("raw.actions"), initial: "[]"},
		{shape: single(kindCommand, "raw.forward"), initial: `"0x41000003"`},
		{shape: single(kindHoldKey, "raw.forward_hold_key"), initial: "0"},
		{shape: single(kindFloat, "raw.forward_speed"), initial: "1"},
		{shape: single(kindHoldKey, "raw.hold_key"), initial: "1"},
		{shape: single(kindCommand, "raw.sidestep"), initial: "0"},
		{shape: single(kindHoldKey, "raw.sidestep_hold_key"), initial: "0"},
		{shape: single(kindFloat, "raw.sidestep_speed"), initial: "1"},
		{shape: single(kindCommand, "raw.style"), initial: `"0x8000003D"`},
		{shape: single(kindCommand, "raw.turn"), initial: "0"},
		{shape: single(kindHoldKey, "raw.turn_hold_key"), initial: "0"},
		{shape: single(kindFloat, "raw.turn_speed"), initial: "1"},
		{shape: single(kindCode, "ret"), initial: "null", isEvent: true},
		{shape: single(kindInteger, "server_action_stamp"), initial: "0"},
		{shape: single(kindBoolean, "standing_longjump"), initial: "false"},
		{shape: vector("state_velocity"), initial: "[0,0,0]"},
	}
}

// moveToFields is in the order of observeMoveTo.
func moveToFields() []field {
	cmd := single(kindCommand, "host.motion")
	key := single(kindHoldKey, "host.hold_key")
	host := hostField(map[string][]shape{
		"Do":             {cmd, single(kindFloat, "host.speed"), key},
		"Stop":           {cmd, key},
		"set_heading":    {single(kindAngle, "host.heading")},
		"StopCompletely": nil,
	})
	offset := tuple("ret", shape{kind: kindFloat}, shape{kind: kindFloat}, shape{kind: kindAngle})

	return []field{
		host,
		{shape: single(kindCode, "ended"), initial: "null", isEvent: true},
		{shape: offset, initial: "null", isEvent: true},
		{shape: single(kindInteger, "type"), initial: "0"},
		{shape: list("nodes", shape{kind: kindNode}), initial: "[]"},
		{shape: single(kindCommand, "command"), initial: "0"},
		{shape: single(kindCommand, "aux"), initial: "0"},
		{shape: single(kindBoolean, "moving_away"), initial: "false"},
		{shape: single(kindInteger, "fail_count"), initial: "0"},
		{shape: vector("goal"), initial: "[0,0,0]"},
		{shape: single(kindBoolean, "watching"), initial: "false"},
		{shape: single(kindFloat, "quantum"), initial: "0"},
		{shape: single(kindBoolean, "stuck"), initial: "false"},
	}
}

// names lists all that can be ignored in a value: itself, its named parts, and each host call.
func (s *shape) names() []string {
	var names []string
	if s.name != "" {
		names = append(names, s.name)
	}
	parts := slices.Clone(s.parts)
	for _, call := range slices.Sorted(maps.Keys(s.calls)) {
		names = append(names, "host."+call)
		parts = append(parts, s.calls[call]...)
	}
	for _, part := range parts {
		names = append(names, part.names()...)
	}
	return names
}
