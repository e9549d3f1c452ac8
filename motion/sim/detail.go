package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/input"
)

// Role picks one of a world's actors.
type Role uint8

// The roles.
const (
	Mover      Role = iota // the player
	Remote                 // the observer's copy of the player
	ServerCopy             // the server's own copy of the player
)

// Life says when one node of pending_motions was pushed and popped, and by what.
type Life struct {
	motion.Node
	Pushed, Popped Tick
	Event          Event  // what pushed it, if PushedBy is empty
	PushedBy       string // otherwise retail's name for what did
	PoppedBy       string // empty while it is queued
	Basis          string // how the length of its clips is known, such as BasisQuoted; empty if it has none
}

// cause is what pushes a node: an event, or else a call.
type cause struct {
	event *Event // never changed, so nodes and copies of a world share it
	call  string
}

// origin is what is kept of a node's Life while it is queued. It is small, since a queue may be very long.
type origin struct {
	cause
	pushed Tick
	basis  string
}

func (o origin) life(node motion.Node) Life {
	life := Life{Node: node, Pushed: o.pushed, PushedBy: o.call, Basis: o.basis}
	if o.event != nil {
		life.Event = *o.event
	}
	return life
}

// Clip is an animation in the sequence.
type Clip struct {
	From, To motion.Command // the same, for a cycle
	Frames   int
	Rate     float32 // frames a second; negative is backward
	Basis    string  // how its figures are known, such as BasisQuoted
}

// The values of Clip.Basis, from the firmest.
const (
	BasisGameFile  = "game file" // read from the user's own copy of the game
	BasisQuoted    = "quoted"    // read from the game's table by another project
	BasisFitted    = "fitted"    // fitted to recordings of the client
	BasisEstimated = "estimated" // a guess
)

// Modifier is a turn or sidestep that is added to the substate.
type Modifier struct {
	Command motion.Command
	Speed   float32
}

// Detail is the state that lies behind a frame. Long lists are cut to their first DetailLimit items.
type Detail struct {
	Keys             [3][]motion.Command // held commands, newest first; see ForwardKeys
	Transient        bool                // a posture has overridden the held keys
	ServerControlled bool
	Charging         bool
	LaunchSpeed      float32 // m/s upward if the jump is released now; for a full bar when not charging
	InWorld          bool
	Constrained      bool // the leash is long enough to refuse a jump

	Style      motion.Command // the stance that the animation is in
	Clips      []Clip         // the one playing first, the loop last
	Progress   float32        // of the playing clip, 0 to 1
	ClipsEnded int            // toward the head node's count
	Modifiers  []Modifier     // newest first
	Nodes      []Life         // pending_motions, head first

	LastActive Tick // the last tick in which anything but plain movement happened
}

// The indexes of Detail.Keys.
const (
	ForwardKeys  = 0 // forward and backward
	TurnKeys     = 1
	SidestepKeys = 2
)

// DetailLimit is the longest that a Detail's lists get.
const DetailLimit = 64

func (w *World) actor(role Role) *actor {
	switch {
	case role == Remote && w.remote != nil:
		return &w.remote.actor
	case role == ServerCopy && w.serverCopy != nil:
		return &w.serverCopy.actor
	default:
		return &w.mover.actor
	}
}

// rulesOf is the rules that an actor runs. Only the mover's client can be other than retail's,
// and only an ACE server is known to keep a copy.
func (w *World) rulesOf(role Role) motion.Rules {
	switch role {
	case Remote:
		return motion.Retail
	case ServerCopy:
		return motion.ACE
	default:
		return w.rules
	}
}

// Detail returns the deeper state of one actor. For a role that the run lacks, it is the mover's.
func (w *World) Detail(role Role) Detail {
	a := w.actor(role)
	d := Detail{
		ServerControlled: !a.isPlayer,
		InWorld:          a.inWorld,
		Constrained:      a.leash.FullyConstrained(),
		Style:            a.anim.Style(),
		Progress:         float32(a.anim.Progress()),
		ClipsEnded:       a.anim.ClipsEnded(),
		LastActive:       a.lastActive,
	}

	for _, playing := range limited(a.anim.Clips()) {
		d.Clips = append(d.Clips, Clip{
			From:   playing.Clip.From,
			To:     playing.Clip.To,
			Frames: playing.Clip.Frames,
			Rate:   playing.Rate,
			Basis:  string(playing.Clip.Basis),
		})
	}
	for _, modifier := range a.anim.Modifiers() {
		d.Modifiers = append(d.Modifiers, Modifier(modifier))
	}
	for i, queued := range limited(a.lives.Items()) {
		d.Nodes = append(d.Nodes, queued.life(a.interp.Pending()[i]))
	}

	if a.isPlayer {
		w.mover.addInputDetail(&d)
	}
	return d
}

func (m *mover) addInputDetail(d *Detail) {
	d.Keys[ForwardKeys] = m.input.Held(input.Forward)
	d.Keys[TurnKeys] = m.input.Held(input.Turn)
	d.Keys[SidestepKeys] = m.input.Held(input.Sidestep)
	d.Transient = m.input.Transient()
	d.ServerControlled = m.input.ServerControlled()
	d.Charging = m.input.Charging()

	extent := float32(1)
	if d.Charging {
		extent = m.input.Charge()
	}
	d.LaunchSpeed = m.character.JumpSpeed(extent)
}

// Finished lists the nodes that an actor has popped in this tick. It is valid until the world next changes.
func (w *World) Finished(role Role) []Life {
	return w.actor(role).finished
}

func limited[T any](items []T) []T {
	return items[:min(len(items), DetailLimit)]
}
