package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/input"
)

// Role picks one of a world's two actors.
type Role uint8

// The roles.
const (
	Mover  Role = iota // the player
	Remote             // the observer's copy of the player
)

// Life is the story of one node of pending_motions.
type Life struct {
	motion.Node
	Pushed, Popped Tick
	Event          Event  // what pushed it, if PushedBy is empty
	PushedBy       string // otherwise retail's name for what did
	PoppedBy       string // empty while it is queued
}

// Clip is an animation in the sequence.
type Clip struct {
	From, To motion.Command // the same, for a cycle
	Frames   int
	Rate     float32 // frames a second; negative is backward
	Basis    string  // how its figures are known: quoted, fitted or estimated
}

// Modifier is a turn or sidestep that rides on the substate.
type Modifier struct {
	Command motion.Command
	Speed   float32
}

// Detail is the state that lies behind a frame. Long lists are cut to their first DetailLimit items.
type Detail struct {
	Keys             [3][]motion.Command // the forward, turn and sidestep lists, newest first
	Transient        bool                // a posture has overridden the held keys
	ServerControlled bool
	Charging         bool
	LaunchSpeed      float32 // m/s upward, were the jump released now; for a full bar when not charging
	InWorld          bool

	Style      motion.Command // the stance that the animation is in
	Clips      []Clip         // the one playing first, the loop last
	Progress   float32        // of the playing clip, 0 to 1
	ClipsEnded int            // toward the head node's count
	Modifiers  []Modifier     // newest first
	Nodes      []Life         // pending_motions, head first

	LastActive Tick // the last tick in which anything but plain movement happened
}

// DetailLimit is the longest that a Detail's lists get.
const DetailLimit = 64

func (w *World) actor(role Role) *actor {
	if role == Remote && w.remote != nil {
		return &w.remote.actor
	}
	return &w.mover.actor
}

// Detail returns the deeper state of one actor. Without an observer, both roles are the mover.
func (w *World) Detail(role Role) Detail {
	a := w.actor(role)
	d := Detail{
		InWorld: a.inWorld, LastActive: a.lastActive, ServerControlled: !a.isPlayer,
		Style: a.anim.Style(), Progress: float32(a.anim.Progress()), ClipsEnded: a.anim.Counter(),
	}
	for _, p := range capped(a.anim.Clips()) {
		d.Clips = append(d.Clips, Clip{p.Clip.From, p.Clip.To, p.Clip.Frames, p.Rate, string(p.Clip.Basis)})
	}
	for _, m := range a.anim.Modifiers() {
		d.Modifiers = append(d.Modifiers, Modifier(m))
	}
	for i, life := range capped(a.lives.Items()) {
		life.Node = a.interp.Pending()[i]
		d.Nodes = append(d.Nodes, life)
	}
	if a.isPlayer {
		w.mover.detail(&d)
	}
	return d
}

func (p *mover) detail(d *Detail) {
	d.Transient, d.ServerControlled, d.Charging = p.input.Transient(), p.input.ServerControlled(), p.input.Charging()
	if d.LaunchSpeed = p.character.JumpSpeed(1); d.Charging {
		d.LaunchSpeed = p.character.JumpSpeed(p.input.Charge())
	}
	for axis := range d.Keys {
		for _, key := range p.input.List(input.Axis(axis)) {
			if key.Command != motion.NoCommand {
				d.Keys[axis] = append(d.Keys[axis], key.Command)
			}
		}
	}
}

// Finished lists the nodes that an actor has popped in this tick. It is valid until the world next changes.
func (w *World) Finished(role Role) []Life { return w.actor(role).finished }

func capped[T any](items []T) []T { return items[:min(len(items), DetailLimit)] }
