package model

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

// Channels names the three kinds of movement that can go on at once.
var Channels = [3]string{"forward", "sidestep", "turn"}

// HoldKey is the first panel: whether the character walks or runs, and how fast.
type HoldKey struct {
	Pointed  bool
	Key      motion.HoldKey
	Reason   string
	Channels [3]string // whether each has a hold key of its own
	RunRate  Value

	HasStamina     bool
	Stamina        Value
	StaminaPercent int

	HasObserver   bool
	HasServerCopy bool
	Role          sim.Role
}

func (b *Builder) holdKey() HoldKey {
	raw := &b.actor.Raw
	m := HoldKey{
		Pointed:       b.pointed("hold-key"),
		Key:           raw.HoldKey,
		Reason:        b.holdKeyReason(),
		RunRate:       b.number("run_rate", 3, "run_rate"),
		HasObserver:   b.frame.Observer != nil,
		HasServerCopy: b.frame.ServerCopy != nil,
		Role:          b.role,
	}
	for i, key := range [3]motion.HoldKey{raw.ForwardHoldKey, raw.SidestepHoldKey, raw.TurnHoldKey} {
		if key == motion.KeyInvalid {
			m.Channels[i] = "inherits"
		} else {
			m.Channels[i] = "has its own: " + key.String()
		}
	}
	if left := b.actor.Stamina; left != sim.Unlimited {
		const smallestBar = 100
		full := max(b.work.Deck.Scenario().Settings.Stamina(), left, smallestBar)
		m.HasStamina = true
		m.Stamina = b.number("stamina", 0, "stamina")
		m.StaminaPercent = percent(float32(left) / float32(full))
	}
	return m
}

func (b *Builder) holdKeyReason() string {
	if b.role == sim.Remote {
		return "a remote is never told the hold key"
	}
	if b.role == sim.ServerCopy {
		return "ACE's copy: read from its source, not run"
	}
	gait := "walk"
	if b.settings.RunsByDefault() {
		gait = "run"
	}
	isOverridden := (b.actor.Raw.HoldKey == motion.KeyRun) == b.settings.RunsByDefault()
	if b.held.Has(sim.Shift) && isOverridden {
		return gait + " by default · Shift is down, to no effect"
	}
	if b.held.Has(sim.Shift) {
		return gait + " by default · Shift is down"
	}
	return gait + " by default · Shift is up"
}

// States is the second panel: the raw state beside the interpreted one.
type States struct {
	Pointed  bool
	Heading  StatesHeading
	Channels [3]ChannelRow
}

// StatesHeading is the stance, and the flags that are up.
type StatesHeading struct {
	Autorun, LongJump, ServerControlled bool
	Style                               Value
}

// ChannelRow is one channel in both states.
type ChannelRow struct {
	Name        string
	Raw, Interp ChannelState
}

// ChannelState is one channel in one state.
type ChannelState struct {
	Command, Speed Value
	Idle           bool
}

func (b *Builder) states() States {
	m := States{
		Pointed: b.pointed("states"),
		Heading: StatesHeading{
			Autorun:          b.actor.Autorun,
			LongJump:         b.actor.StandingLongJump,
			ServerControlled: b.detail.ServerControlled && b.role == sim.Mover,
			Style:            b.name("interp.style"),
		},
	}
	for i, channel := range Channels {
		m.Channels[i] = ChannelRow{
			Name:   channel,
			Raw:    b.channelState("raw."+channel, "raw state"),
			Interp: b.channelState("interp."+channel, "interpreted state"),
		}
	}
	return m
}

func (b *Builder) channelState(path, term string) ChannelState {
	command := b.name(path)
	return ChannelState{
		Command: command,
		Speed:   b.number(path+"_speed", 3, term),
		Idle:    command.Text == motion.NoCommand.String(),
	}
}

// Axes names the three parts of a velocity.
type Axes [3]string

// The frames that a velocity can be in.
var (
	bodyAxes  = Axes{"right", "ahead", "up"}
	worldAxes = Axes{"east", "north", "up"}
)

// Velocity is the fourth panel.
type Velocity struct {
	Pointed bool
	Rows    [3]VelocityRow
}

// VelocityRow is one velocity.
type VelocityRow struct {
	VelocityLabel
	Ink   string   // the class that colours it like its arrow
	Axes  Axes     // what its columns must be headed
	Cells [4]Value // the three parts, and the whole speed
}

// VelocityLabel says which velocity a row has, and where that comes from.
type VelocityLabel struct {
	Name, Source string
	Term         string
}

func (b *Builder) velocity() Velocity {
	rows := [3]VelocityRow{
		{VelocityLabel: VelocityLabel{Name: "ground", Source: "animation", Term: "ground_velocity"}, Ink: "text", Axes: bodyAxes},
		{VelocityLabel: VelocityLabel{Name: "launch", Source: "state_velocity", Term: "state_velocity"}, Ink: "launch", Axes: bodyAxes},
		{VelocityLabel: VelocityLabel{Name: "physics", Source: "world frame", Term: "physics_velocity"}, Ink: "launch", Axes: worldAxes},
	}
	for i := range rows {
		row := &rows[i]
		for j, part := range [4]string{".x", ".y", ".z", ".length"} {
			row.Cells[j] = b.number(row.Term+part, 2, row.Term)
		}
	}
	return Velocity{Pointed: b.pointed("velocity"), Rows: rows}
}

// Value is a number or a name from the frame, which can be clicked.
type Value struct {
	Path  string // of its field, within the actor that the panels show
	Text  string
	Ghost string // the comparison's value, if that differs
	Term  string // the glossary's entry for it
}

type fieldKey struct {
	role sim.Role
	path string
}

func (b *Builder) field(path string) *field.Field {
	key := fieldKey{role: b.role, path: path}
	f, known := b.fields[key]
	if !known {
		f = inspector.ActorField(path, b.role)
		b.fields[key] = f
	}
	return f
}

// number is a value that is explained by a term of the glossary.
func (b *Builder) number(path string, decimals int, term string) Value {
	f := b.field(path)
	value := Value{Path: path, Text: rounded(f.Of(b.frame), decimals), Term: term}
	if b.ghost == nil {
		return value
	}
	if theirs := rounded(f.Of(b.ghost), decimals); theirs != value.Text {
		value.Ghost = theirs
	}
	return value
}

// name is a value, such as a command, that has its own entry in the glossary.
func (b *Builder) name(path string) Value {
	value := b.number(path, 0, "")
	value.Term = value.Text
	return value
}

func rounded(value field.Value, decimals int) string {
	if value.Kind == field.Real {
		return viz.Fixed(value.Number, decimals)
	}
	return value.String()
}
