package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/fifo"
)

const epsilon = 0.0002

// Playing is a clip in the sequence, at the rate that its request gave it.
type Playing struct {
	Clip *Clip
	Rate float32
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
	clips  fifo.Queue[Playing]
	cursor float64 // in frames of the playing clip
	drift  drift
}

// add appends an entry, which may be nil, and returns how many clips that was.
func (s *sequence) add(e *entry, speed float32) int {
	if e == nil {
		return 0
	}
	s.drift = e.drift.times(speed)
	for i := range e.clips {
		next := Playing{&e.clips[i], float32(e.clips[i].Rate * speed)}
		if s.clips.Len() == 0 {
			s.cursor = next.startFrame()
		}
		s.clips.Push(next)
	}
	return len(e.clips)
}

// cut ends the loop in mid-stride. Pending links stay, so a new request waits behind them.
func (s *sequence) cut() {
	s.drift = drift{}
	s.clips.Truncate(s.links())
}

func (s *sequence) links() int { return max(s.clips.Len()-1, 0) }

// dropLinks deletes up to n pending links, latest first.
func (s *sequence) dropLinks(n int) {
	links := s.links()
	if n = min(n, links); n == 0 {
		return
	}
	loop := s.clips.Items()[links]
	s.clips.Truncate(links - n)
	s.clips.Push(loop)
	if n == links {
		s.cursor = loop.startFrame()
	}
}

// advance plays dt seconds, and returns the movement and how many done hooks it raised.
// The body moves only as whole frames are left, so the distance per step is uneven.
func (s *sequence) advance(dt float64) (offset Offset, hooks int) {
	hadLinks := s.links() > 0 // retail unlists finished links only after the whole advance
	for s.clips.Len() > 0 {
		now := s.clips.Items()[0]
		rate, last := float64(now.Rate), float64(now.Clip.Frames-1)
		if rate == 0 {
			s.addDrift(&offset, dt)
			break
		}
		from := math.Floor(s.cursor)
		s.cursor += float64(rate * dt)
		to := math.Floor(s.cursor)
		s.applyFrames(&offset, now, int(math.Abs(min(max(to, 0), last)-from)))
		switch {
		case to > last:
			dt = (s.cursor - last - 1) / rate
		case to < 0:
			dt = s.cursor / rate
			s.applyFrames(&offset, now, 1)
		default:
			return offset, hooks
		}
		if hadLinks {
			hooks++
		}
		if s.links() > 0 {
			s.clips.Pop()
		}
		next := s.clips.Items()[0]
		if s.cursor = next.startFrame(); next.Rate > 0 {
			s.applyFrames(&offset, next, 1) // in place of its last frame, which it never applies
		}
	}
	return offset, hooks
}

func (s *sequence) applyFrames(offset *Offset, p Playing, n int) {
	perFrame := math.Copysign(1/float64(p.Clip.Frames), float64(p.Rate))
	right, forward := float64(float64(p.Clip.Moves[0])*perFrame), float64(float64(p.Clip.Moves[1])*perFrame)
	rate := math.Abs(float64(p.Rate))
	for range n {
		// Root motion follows the turn gathered so far. The drift does not.
		x, y := exact.Clockwise(right, forward, offset.Turn)
		offset.Right, offset.Forward = offset.Right+x, offset.Forward+y
		if rate > epsilon {
			s.addDrift(offset, 1/rate)
		}
	}
}

func (s *sequence) addDrift(offset *Offset, seconds float64) {
	offset.Right += float64(float64(s.drift.right) * seconds)
	offset.Turn += float64(float64(s.drift.turn) * seconds)
}

// velocity is the playing clip's average plus the drift, in m/s.
func (s *sequence) velocity() mgl32.Vec3 {
	if s.clips.Len() == 0 {
		return mgl32.Vec3{}
	}
	now := s.clips.Items()[0]
	v := exact.Scale(now.Clip.Moves.Vec3(0), now.Rate/float32(now.Clip.Frames))
	v[0] += s.drift.right
	return v
}
