package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/table"
)

// The conversions around products in this file round them, so that no processor fuses them with a sum.

// epsilon is what retail treats as zero.
const epsilon = 0.0002

// Playing is a clip in the sequence, at the rate that its request gave it.
type Playing struct {
	Clip *table.Clip
	Rate float32 // frames a second; negative is backward
}

func (p Playing) startFrame() float64 {
	if p.Rate < 0 {
		return float64(p.Clip.Frames) - epsilon
	}
	return 0
}

// Offset is how far a step moves and turns the body, in the body's frame.
type Offset struct {
	Right, Forward float64 // metres
	Turn           float64 // radians clockwise
}

// sequence is retail's CSequence. The first clip is playing, the last is the
// loop, and those before the last are the pending links.
type sequence struct {
	clips fifo.Queue[Playing]
	frame float64 // the position in the playing clip
	drift table.Drift
}

// add appends an entry's clips, and returns how many there were. A nil entry has none.
// As in retail, the entry's drift replaces the sequence's at once.
func (s *sequence) add(entry *table.Entry, speed float32) int {
	if entry == nil {
		return 0
	}

	s.drift = scaled(entry.Drift, speed)
	for i := range entry.Clips {
		clip := &entry.Clips[i]
		next := Playing{Clip: clip, Rate: float32(clip.Rate * speed)}
		if s.clips.Len() == 0 {
			s.frame = next.startFrame()
		}
		s.clips.Push(next)
	}
	return len(entry.Clips)
}

func (s *sequence) addDrift(drift table.Drift, speed float32) {
	extra := scaled(drift, speed)
	s.drift.Right += extra.Right
	s.drift.Turn += extra.Turn
}

func scaled(drift table.Drift, speed float32) table.Drift {
	return table.Drift{Right: float32(drift.Right * speed), Turn: float32(drift.Turn * speed)}
}

func (s *sequence) linkCount() int {
	return max(s.clips.Len()-1, 0)
}

func (s *sequence) loop() Playing {
	return s.clips.Items()[s.linkCount()]
}

func (s *sequence) setLoop(loop Playing) {
	s.clips.Set(s.linkCount(), loop)
}

// removeLoop ends the loop in mid-stride. Pending links stay, so a new request waits behind them.
func (s *sequence) removeLoop() {
	s.drift = table.Drift{}
	s.clips.Truncate(s.linkCount())
}

// dropLinks deletes up to n pending links, latest first.
func (s *sequence) dropLinks(n int) {
	links := s.linkCount()
	n = min(n, links)
	if n == 0 {
		return
	}

	loop := s.loop()
	s.clips.Truncate(links - n)
	s.clips.Push(loop)
	if n == links {
		s.frame = loop.startFrame()
	}
}

// advance plays for some seconds, and returns the movement and how many clips reported their end.
// The body moves only when a whole frame is left behind, so the distance of a step is uneven.
func (s *sequence) advance(seconds float64) (offset Offset, clipsEnded int) {
	// Retail unlists finished links only after the whole advance. Until then, even the loop reports its end.
	reportsEnds := s.linkCount() > 0

	for s.clips.Len() > 0 {
		leftOver, ended := s.playClip(&offset, seconds)
		if !ended {
			break
		}
		if reportsEnds {
			clipsEnded++
		}
		s.startNextClip(&offset)
		seconds = leftOver
	}
	return offset, clipsEnded
}

// playClip plays the first clip until it ends or the time is up, and returns the seconds left over.
func (s *sequence) playClip(offset *Offset, seconds float64) (leftOver float64, ended bool) {
	current := s.clips.Items()[0]
	rate := float64(current.Rate)
	if rate == 0 {
		s.applyDrift(offset, seconds)
		return 0, false
	}

	from := math.Floor(s.frame)
	s.frame += float64(rate * seconds)
	to := math.Floor(s.frame)
	last := float64(current.Clip.Frames - 1)
	reached := min(max(to, 0), last)
	s.applyFrames(offset, current, int(math.Abs(reached-from)))

	switch {
	case to > last:
		return (s.frame - last - 1) / rate, true
	case to < 0:
		s.applyFrames(offset, current, 1)
		return s.frame / rate, true
	default:
		return 0, false
	}
}

// startNextClip moves on to the next clip, or restarts the loop.
func (s *sequence) startNextClip(offset *Offset) {
	if s.linkCount() > 0 {
		s.clips.Pop()
	}
	next := s.clips.Items()[0]
	s.frame = next.startFrame()

	// A clip that plays forward never applies its last frame. It applies one on entry instead.
	if next.Rate > 0 {
		s.applyFrames(offset, next, 1)
	}
}

// applyFrames adds the movement of some frames. A clip's root motion is spread evenly over them.
func (s *sequence) applyFrames(offset *Offset, p Playing, frames int) {
	share := math.Copysign(1/float64(p.Clip.Frames), float64(p.Rate))
	right := float64(float64(p.Clip.Right) * share)
	forward := float64(float64(p.Clip.Forward) * share)
	rate := math.Abs(float64(p.Rate))

	for range frames {
		// Root motion follows the turn gathered so far. The drift does not.
		x, y := exact.Clockwise(right, forward, offset.Turn)
		offset.Right += x
		offset.Forward += y
		if rate > epsilon {
			s.applyDrift(offset, 1/rate)
		}
	}
}

func (s *sequence) applyDrift(offset *Offset, seconds float64) {
	offset.Right += float64(float64(s.drift.Right) * seconds)
	offset.Turn += float64(float64(s.drift.Turn) * seconds)
}

// velocity is the playing clip's average plus the drift, in m/s.
func (s *sequence) velocity() mgl32.Vec3 {
	if s.clips.Len() == 0 {
		return mgl32.Vec3{}
	}
	current := s.clips.Items()[0]
	travel := mgl32.Vec3{current.Clip.Right, current.Clip.Forward, 0}
	velocity := exact.Scale(travel, current.Rate/float32(current.Clip.Frames))
	velocity[0] += s.drift.Right
	return velocity
}
