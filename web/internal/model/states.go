package model

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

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
