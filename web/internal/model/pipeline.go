package model

import (
	"slices"
	"strconv"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Channels names the three kinds of movement that can go on at once.
var Channels = [3]string{"forward", "sidestep", "turn"}

// Roles is the choice of whose numbers the panels show.
type Roles struct {
	HasObserver, HasServerCopy bool
	Shown                      sim.Role
	Failing                    sim.Role // whose value fails, if HasFailure
	HasFailure                 bool
}

func (b *Builder) roles() Roles {
	return Roles{
		HasObserver:   b.frame.Observer != nil,
		HasServerCopy: b.frame.ServerCopy != nil,
		Shown:         b.role,
		Failing:       b.failure.role,
		HasFailure:    b.failure.path != "",
	}
}

// HoldKey is the first panel: whether the character walks or runs, and how fast.
type HoldKey struct {
	Pointed bool
	Key     motion.HoldKey
	Reason  string
	OwnKeys string // which channels have a hold key of their own, if any do; their rows say which key
	RunRate Value
	Failure Value

	Stamina        Value // left out while it is unlimited
	StaminaPercent int
}

func (b *Builder) holdKey() HoldKey {
	m := HoldKey{
		Pointed: b.pointed("hold-key"),
		Key:     b.actor.Raw.HoldKey,
		Reason:  b.holdKeyReason(),
		OwnKeys: ownKeys(&b.actor.Raw),
		RunRate: b.number("run_rate", 3, "run_rate"),
	}
	if left := b.actor.Stamina; left != sim.Unlimited {
		const smallestBar = 100
		full := max(b.work.Deck.Scenario().Settings.Stamina(), left, smallestBar)
		m.Stamina = b.number("stamina", 0, "stamina")
		m.StaminaPercent = percent(float32(left) / float32(full))
	}
	m.Failure = b.unmarkedFailure("raw.hold_key", "stamina")
	return m
}

func (b *Builder) holdKeyReason() string {
	isDefault := (b.actor.Raw.HoldKey == motion.KeyRun) == b.settings.RunsByDefault()
	switch {
	case b.role == sim.Remote:
		return "never sent to watchers"
	case b.role == sim.ServerCopy:
		return "as the player last sent it"
	case b.held.Has(sim.Shift) && isDefault:
		return "Shift is down, to no effect"
	case b.held.Has(sim.Shift):
		return "Shift is down"
	case isDefault:
		return "by default"
	default:
		return "Shift is up"
	}
}

func ownKeys(raw *motion.RawState) string {
	words := ""
	count := 0
	keys := [3]motion.HoldKey{raw.ForwardHoldKey, raw.SidestepHoldKey, raw.TurnHoldKey}
	if raw.Turn == motion.NoCommand {
		keys[2] = motion.KeyInvalid // the mouse's is left over, and does nothing
	}
	for i, key := range keys {
		if key != motion.KeyInvalid {
			words = Channels[i] + " has its own"
			count++
		}
	}
	if count > 1 {
		return strconv.Itoa(count) + " have their own"
	}
	return words
}

// States is the second panel: the raw state beside the interpreted one.
type States struct {
	Pointed  bool
	Heading  StatesHeading
	Channels [3]ChannelRow
	Failure  Value
}

// StatesHeading is the stance, and the flags that are up.
type StatesHeading struct {
	Autorun, LongJump, ServerControlled bool
	Style                               Value
	All                                 AllValues
}

// AllValues is the switch that shows the values which add nothing now.
type AllValues struct{ IsOffered, IsOn bool }

func (b *Builder) allValues() AllValues {
	isOn := b.work.Layout.ShowsAllValues()
	return AllValues{IsOffered: isOn || !b.work.Lesson.Narrows(), IsOn: isOn}
}

// ChannelRow is one channel in both states. If it is idle in both, it has only Raw.Command, which says so.
type ChannelRow struct {
	Name        string
	Raw, Interp ChannelState
	HoldKey     Value // the raw state's, if the channel has its own
}

// ChannelState is one channel in one state.
type ChannelState struct{ Command, Speed Value }

func (b *Builder) states() States {
	m := States{
		Pointed: b.pointed("states"),
		Heading: StatesHeading{
			Autorun:          b.actor.Autorun,
			LongJump:         b.actor.StandingLongJump,
			ServerControlled: b.detail.ServerControlled && b.role == sim.Mover,
			Style:            b.name("interp.style"),
			All:              b.allValues(),
		},
	}
	for i, channel := range Channels {
		m.Channels[i] = b.channelRow(channel)
	}
	m.Failure = b.unmarkedFailure("raw.style", "raw.actions", "autorun", "standing_longjump")
	return m
}

func (b *Builder) channelRow(channel string) ChannelRow {
	const idle, plainSpeed = "idle", "1.000"
	raw := b.channelState("raw."+channel, "raw state")
	interp := b.channelState("interp."+channel, "interpreted state")
	holdKey := b.name("raw." + channel + "_hold_key")
	isRawIdle := raw.Command.Text == motion.NoCommand.String()
	isInterpIdle := interp.Command.Text == motion.NoCommand.String()
	if isRawIdle && isInterpIdle && b.canSumUp(raw.Command, raw.Speed, holdKey, interp.Command, interp.Speed) {
		return ChannelRow{Name: channel, Raw: ChannelState{Command: interp.Command.saying(idle)}}
	}

	isAtRest := interp.Command.Text == motion.Ready.String() && interp.Speed.Text == plainSpeed
	raw.Speed = b.shownIf(!isRawIdle && raw.Speed.Text != plainSpeed, raw.Speed)
	interp.Speed = b.shownIf(!isInterpIdle && !isAtRest, interp.Speed)
	holdKey = b.shownIf(!isRawIdle && holdKey.Text != motion.KeyInvalid.String(), holdKey)
	if isRawIdle && b.canSumUp(raw.Command) {
		raw.Command = raw.Command.saying(idle)
	}
	if isInterpIdle && b.canSumUp(interp.Command) {
		interp.Command = interp.Command.saying(idle)
	}
	return ChannelRow{Name: channel, Raw: raw, Interp: interp, HoldKey: holdKey}
}

func (b *Builder) channelState(path, term string) ChannelState {
	return ChannelState{Command: b.name(path), Speed: b.number(path+"_speed", 3, term)}
}

// Velocity is the fourth panel.
type Velocity struct {
	Pointed bool
	Rows    [3]VelocityRow
	Failure Value
}

// VelocityRow is one velocity. One that is zero, or the same as the one above, has only its Speed, which says so.
type VelocityRow struct {
	VelocityLabel
	X, Y, Z, Speed Value
}

// VelocityLabel says which velocity a row has, and where that comes from.
type VelocityLabel struct {
	Name, Source string
	Term         string // which is also its field
	Ink          string // the class that colours it like its arrow
	IsWorldFrame bool   // X and Y are east and north, and not right and ahead
}

var velocityLabels = [3]VelocityLabel{
	{Name: "on the ground", Source: "animation", Term: "ground_velocity", Ink: "text"},
	{Name: "at launch", Source: "state_velocity", Term: "state_velocity", Ink: "launch"},
	{Name: "physics", Source: "world frame", Term: "physics_velocity", Ink: "launch", IsWorldFrame: true},
}

func (b *Builder) velocity() Velocity {
	const zero = "0.00"
	m := Velocity{Pointed: b.pointed("velocity")}
	var above [4]Value
	for i, label := range velocityLabels {
		var parts [4]Value
		for j, part := range [4]string{".x", ".y", ".z", ".length"} {
			parts[j] = b.number(label.Term+part, 2, label.Term)
			parts[j].IsFaint = parts[j].Text == zero
		}
		row := VelocityRow{VelocityLabel: label, Speed: parts[3]}
		isRepeat := !label.IsWorldFrame && slices.EqualFunc(parts[:], above[:], haveSameText)
		switch {
		case !b.canSumUp(parts[:]...) || !isRepeat && row.Speed.Text != zero:
			row.X, row.Y = parts[0], parts[1]
			row.Z = b.shownIf(label.IsWorldFrame || parts[2].Text != zero, parts[2])
		case row.Speed.Text != zero:
			row.Speed = row.Speed.saying("same")
		}
		m.Rows[i] = row
		above = parts
	}
	m.Failure = b.unmarkedFailure("ground_velocity", "state_velocity", "physics_velocity", "turn_rate", "max_speed")
	return m
}

func haveSameText(a, b Value) bool { return a.Text == b.Text }
