package model

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// Scene is all that lies over the stage.
type Scene struct {
	Pointed  bool
	Card     Card
	Messages Messages
	Keypad   Keypad
	Actions  Actions
}

// Keypad is the on-screen keys.
type Keypad struct {
	Keymap *workspace.Keymap
	Lit    sim.Controls
}

// Actions is the bar of buttons beside the keys.
type Actions struct {
	MoreOpen  bool
	Crouching bool
	Dead      bool
	InWorld   bool
}

// Messages is what shows in the stage's corner.
type Messages struct {
	HasJob   bool
	Job      workspace.Job
	Notice   workspace.Notice
	Refusals [2]Refusal // oldest first
}

// Refusal is a request that the interpreter turned down. The zero value is none.
type Refusal struct {
	Code motion.Code
	Call string
}

func (b *Builder) scene() Scene {
	forward := b.frame.Interp.Forward
	return Scene{
		Pointed:  b.pointed("stage"),
		Card:     b.card(),
		Messages: b.messages(),
		Keypad:   b.keypad(),
		Actions: Actions{
			MoreOpen:  b.work.Layout.Menu() == workspace.MoreMenu,
			Crouching: forward == motion.Crouch,
			Dead:      forward == motion.Dead,
			InWorld:   b.detail.InWorld,
		},
	}
}

func (b *Builder) keypad() Keypad {
	lit := b.held.With(sim.Autorun, b.frame.Autorun)
	if b.work.Deck.Recording() {
		lit |= b.work.Deck.Physical()
	}
	return Keypad{Keymap: b.work.Keyboard.Keymap(), Lit: lit}
}

func (b *Builder) messages() Messages {
	messages := Messages{Notice: b.work.Notices.Current(), Refusals: b.recentRefusals()}
	messages.Job, messages.HasJob = b.work.Jobs.Current()
	return messages
}

// recentRefusals is the latest of the last few seconds. The timeline keeps the rest.
func (b *Builder) recentRefusals() [2]Refusal {
	const shownFor = 3 * sim.Second
	now := b.work.Deck.Tick()
	past := tape.UpTo(b.work.Deck.Tape().Refusals, now, func(r *tape.Refusal) sim.Tick { return r.Tick })

	var recent [2]Refusal
	for i, refusal := range past[max(len(past)-len(recent), 0):] {
		if now-refusal.Tick < shownFor {
			recent[i] = Refusal{Code: refusal.Code, Call: refusal.Call}
		}
	}
	return recent
}
