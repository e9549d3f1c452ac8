package export

import (
	"fmt"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

const megabyte = 1_000_000

// The limits of JSON Lines. An hour takes about 100 MB, and as much again for each copy of the mover.
const (
	MaxInMemory = 350 * megabyte
	MaxInFile   = 2000 * megabyte
)

// What the parts of a frame take as JSON, in bytes. Each is a little more than is usual.
const (
	bytesPerActor     = 1000
	bytesPerTarget    = 140
	bytesPerNode      = 60
	bytesPerAnimation = 40
	bytesPerAction    = 30
	bytesPerRefusal   = 60
	bytesPerMessage   = 40 // without its hex digits
)

// jsonSize is an estimate, in bytes. Every frame lists its queues in full, so long ones can outweigh all else.
type jsonSize struct {
	queues, rest int64
}

func (s *jsonSize) total() int64 { return s.queues + s.rest }

// estimateJSON plays the run, which is far quicker than writing it.
func estimateJSON(s *scenario.Scenario, onProgress progress.Func) (jsonSize, error) {
	var size jsonSize
	last := s.LastTick()
	for frame := range s.Frames {
		if err := onProgress.Every(int(frame.Tick), int(last)); err != nil {
			return jsonSize{}, err
		}
		size.add(frame)
		size.add(frame.Observer)
		size.add(frame.ServerCopy)
	}
	return size, nil
}

// add counts one actor's frame, if there is one.
func (s *jsonSize) add(f *sim.Frame) {
	if f == nil {
		return
	}
	s.queues += int64(bytesPerNode*len(f.PendingMotions) + bytesPerAnimation*len(f.PendingAnimations))
	s.queues += int64(bytesPerAction * (len(f.Raw.Actions) + len(f.Interp.Actions)))
	s.rest += int64(bytesPerActor + bytesPerTarget*len(f.Targets) + bytesPerRefusal*len(f.Refusals))
	for _, messages := range [][]sim.Message{f.Sent, f.Received} {
		for _, message := range messages {
			s.rest += int64(bytesPerMessage + 2*len(message.Bytes))
		}
	}
}

func (s *jsonSize) check(limit int64) error {
	if s.total() <= limit {
		return nil
	}

	cause := "the run is long"
	if s.queues > s.rest {
		cause = "every frame lists a long queue of motions"
	}
	const format = "as JSON Lines the frames would take about %d MB, past the limit of %d MB, because %s; " +
		"export a shorter run, or CSV"
	return fmt.Errorf(format, s.total()/megabyte, limit/megabyte, cause)
}
