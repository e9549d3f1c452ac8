package scenario

import (
	"math"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	fnvOffset = 2166136261
	fnvPrime  = 16777619

	// digestedNodes bounds the cost of a frame. The older nodes were digested when they were the newest.
	digestedNodes = 16
)

// digests sum up the position, heading, two states and pending_motions of every frame.
// Links carry one, so the recipe must never change.
type digests struct {
	mover uint32 // all that the first release's links cover
	whole uint32 // the observer and the server's copy too; without those it is the mover's
}

func (s *Scenario) digests(last sim.Tick, onProgress progress.Func) (digests, error) {
	mover, copies := hash(fnvOffset), hash(fnvOffset)
	player := sim.NewPlayer(s.Script, nil)
	var f sim.Frame
	for tick := range last + 1 {
		world, err := player.SeekWith(tick, onProgress.At(int(tick), int(last)))
		if err != nil {
			return digests{}, err
		}
		world.View(&f)
		mover.frame(&f)
		copies.frame(f.Observer)
		copies.frame(f.ServerCopy)
	}

	whole := mover
	if f.Observer != nil || f.ServerCopy != nil {
		whole.words(uint32(copies))
	}
	return digests{mover: uint32(mover), whole: uint32(whole)}, nil
}

// frame takes in one actor's frame, if there is one.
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
