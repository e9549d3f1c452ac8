package scenario

import (
	"math"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	fnvOffset = 2166136261
	fnvPrime  = 16777619

	// digestedNodes bounds the cost of a frame. The older nodes were digested when they were the newest.
	digestedNodes = 16
)

// digest is a hash of the position, heading, two states and pending_motions of every frame.
// Links carry one, so the way that it is computed must never change.
type digest struct {
	mover     hash // all that the first release's links cover
	copies    hash // the observer and the server's copy
	hasCopies bool
}

func newDigest() *digest {
	return &digest{mover: fnvOffset, copies: fnvOffset}
}

func (d *digest) add(f *sim.Frame) {
	d.mover.frame(f)
	d.copies.frame(f.Observer)
	d.copies.frame(f.ServerCopy)
	d.hasCopies = f.Observer != nil || f.ServerCopy != nil
}

// whole is the figure that a link carries. Without copies it is the mover's.
func (d *digest) whole() uint32 {
	whole := d.mover
	if d.hasCopies {
		whole.words(uint32(d.copies))
	}
	return uint32(whole)
}

// frame hashes one actor's frame, if there is one.
func (h *hash) frame(f *sim.Frame) {
	if f == nil {
		return
	}
	h.floats(f.Position[0], f.Position[1], f.Position[2], f.Heading)
	raw, interp := &f.Raw, &f.Interp
	h.words(uint32(raw.HoldKey), uint32(raw.ForwardHoldKey), uint32(raw.SidestepHoldKey), uint32(raw.TurnHoldKey))
	h.commands(raw.Style, raw.Forward, raw.Sidestep, raw.Turn)
	h.commands(interp.Style, interp.Forward, interp.Sidestep, interp.Turn)
	h.floats(raw.ForwardSpeed, raw.SidestepSpeed, raw.TurnSpeed)
	h.floats(interp.ForwardSpeed, interp.SidestepSpeed, interp.TurnSpeed)
	h.words(uint32(len(raw.Actions)), uint32(len(interp.Actions)), uint32(len(f.PendingMotions)))

	first := max(len(f.PendingMotions)-digestedNodes, 0)
	for _, node := range f.PendingMotions[first:] {
		h.words(node.Context, uint32(node.Motion), uint32(node.JumpError))
	}
}

// hash is FNV-1a by words, with a shift so that high bits reach the low ones.
type hash uint32

func (h *hash) words(words ...uint32) {
	for _, word := range words {
		*h = (*h ^ hash(word)) * fnvPrime
		*h ^= *h >> 15
	}
}

func (h *hash) commands(commands ...motion.Command) {
	for _, c := range commands {
		h.words(uint32(c))
	}
}

func (h *hash) floats(floats ...float32) {
	for _, x := range floats {
		h.words(math.Float32bits(x))
	}
}
