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

	ofGesture bool // it is part of the way into a spell's gesture, or out of one
}

// timesASecond is how often the whole clip would play. It is negative for backward.
func (p Playing) timesASecond() float32 {
	return p.Rate / float32(p.Clip.Frames)
}

func (p Playing) startFrame() float64 {
	if p.Rate < 0 {
		return float64(p.Clip.Frames) - epsilon
	}
	return 0
}

// Offset is how far a step moves and turns the body, in the body's frame.
type Offset = table.Offset

// sequence is retail's CSequence. The first clip is playing, the last is the
// loop, and those before the last are the pending links.
type sequence struct {
	clips fifo.Queue[Playing]
	frame float64 // the position in the playing clip
	drift table.Drift
	work  int // frames applied and clips appended, since it was last taken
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
	s.work += len(entry.Clips)
	return len(entry.Clips)
}

// markGesture sets ofGesture on the last n clips.
func (s *sequence) markGesture(n int) {
	for i := s.clips.Len() - n; i < s.clips.Len(); i++ {
		clip := s.clips.Items()[i]
		clip.ofGesture = true
		s.clips.Set(i, clip)
	}
}

func (s *sequence) addDrift(drift table.Drift, speed float32) {
	extra := scaled(drift, speed)
	s.drift.Right += extra.Right
	s.drift.Forward += extra.Forward
	s.drift.Turn += extra.Turn
}

func scaled(drift table.Drift, speed float32) table.Drift {
	return table.Drift{
		Right:   float32(drift.Right * speed),
		Forward: float32(drift.Forward * speed),
		Turn:    float32(drift.Turn * speed),
	}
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
	s.applyFrames(offset, current, int(from), int(math.Abs(reached-from)))

	switch {
	case to > last:
		return (s.frame - last - 1) / rate, true
	case to < 0:
		s.applyFrames(offset, current, 0, 1)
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

	// A clip that plays forward never applies its last frame. It applies its first on entry instead.
	if next.Rate > 0 {
		s.applyFrames(offset, next, 0, 1)
	}
}

// applyFrames adds the movement of some frames, from the first on, in the direction in which the clip plays.
func (s *sequence) applyFrames(offset *Offset, p Playing, first, count int) {
	rate := math.Abs(float64(p.Rate))
	for i := range count {
		if p.Rate > 0 {
			offset.Add(p.Clip.Step(first + i))
		} else {
			offset.Undo(p.Clip.Step(first - i))
		}
		if rate > epsilon {
			s.applyDrift(offset, 1/rate)
		}
	}
	s.work += count
}

// applyDrift adds the drift of some seconds. Unlike root motion, it does not follow the turn gathered so far.
func (s *sequence) applyDrift(offset *Offset, seconds float64) {
	offset.Right += float64(float64(s.drift.Right) * seconds)
	offset.Forward += float64(float64(s.drift.Forward) * seconds)
	offset.Turn += float64(float64(s.drift.Turn) * seconds)
}

// velocity is the playing clip's average plus the drift, in m/s.
func (s *sequence) velocity() mgl32.Vec3 {
	current := s.clips.Items()[0]
	travel := mgl32.Vec3{current.Clip.Total.Right, current.Clip.Total.Forward, 0}
	velocity := exact.Scale(travel, current.timesASecond())
	velocity[0] += s.drift.Right
	velocity[1] += s.drift.Forward
	return velocity
}

// turnRate is the playing clip's average plus the drift, in rad/s.
func (s *sequence) turnRate() float32 {
	current := s.clips.Items()[0]
	return float32(current.Clip.Total.Turn*current.timesASecond()) + s.drift.Turn
}
