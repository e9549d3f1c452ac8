// Package anim is the animation layer: the motion table, the sequence of clips
// and pending_animations. It decides when a motion is done and how far a
// grounded body moves.
package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// Basis says how a figure is known.
type Basis string

// The bases, from the firmest.
const (
	Quoted    Basis = "quoted"    // read from the game's table by another project
	Fitted    Basis = "fitted"    // fitted to recordings of the client
	Estimated Basis = "estimated" // a guess
)

// Clip is one animation. A cycle's From and To are the same.
type Clip struct {
	From, To motion.Command
	Frames   int
	Rate     float32    // frames per second; negative plays backward, and 0 holds a pose
	Moves    mgl32.Vec2 // root motion over the whole clip played forward: metres right and forward
	Basis    Basis
}

// drift is what an entry adds to its clips' root motion. The table has only these two components.
type drift struct {
	right float32 // m/s
	turn  float32 // rad/s clockwise, which is retail's omega z negated
}

func (d drift) times(speed float32) drift {
	return drift{float32(d.right * speed), float32(d.turn * speed)}
}

func (d drift) plus(other drift) drift { return drift{d.right + other.right, d.turn + other.turn} }

// entry is retail's MotionData.
type entry struct {
	clips     []Clip
	drift     drift
	exclusive bool // no modifier may ride on it
	fromRest  bool // it can be the substate only when entered from rest
}

// The table has one rest substate for both of its styles.
const (
	defaultStyle = motion.NonCombat
	rest         = motion.Ready
	anything     = motion.NoCommand // as a link's source
)

// ordinal is a command without its class bits.
type ordinal uint32

func ordinalOf(c motion.Command) ordinal { return ordinal(c & 0xFFFFFF) }

type cycleKey struct {
	style    motion.Command
	substate ordinal
}

type linkKey struct {
	style motion.Command
	from  ordinal
	to    motion.Command
}

// table is retail's CMotionTable.
type table struct {
	cycles    map[cycleKey]*entry
	links     map[linkKey]*entry
	modifiers map[ordinal]drift
}

func (t *table) cycle(style, substate motion.Command) *entry {
	return t.cycles[cycleKey{style, ordinalOf(substate)}]
}

// link is get_link. With a negative speed it looks the transition up backward,
// because the caller will play it backward. Nil counts as no clips.
func (t *table) link(style, from motion.Command, fromSpeed float32, to motion.Command, toSpeed float32) *entry {
	first, fallback := linkKey{style, ordinalOf(from), to}, linkKey{style, ordinalOf(anything), to}
	if fromSpeed < 0 || toSpeed < 0 {
		first, fallback = linkKey{style, ordinalOf(to), from}, linkKey{style, ordinalOf(from), rest}
	}
	if found := t.links[first]; found != nil {
		return found
	}
	return t.links[fallback]
}
