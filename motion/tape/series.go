package tape

import (
	"sort"

	"github.com/acmotion/motionlab/motion/sim"
)

// Sample is a value that holds from its tick until the next sample's.
type Sample struct {
	Tick  sim.Tick
	Value float32
}

// Series is a quantity over time, with a sample only where it changes.
type Series []Sample

func (s *Series) add(tick sim.Tick, value float32) {
	samples := *s
	if len(samples) > 0 && samples[len(samples)-1].Value == value {
		return
	}
	*s = append(*s, Sample{Tick: tick, Value: value})
}

// set is add for a quantity of which only the last value in each tick is kept.
func (s *Series) set(tick sim.Tick, value float32) {
	if last := len(*s) - 1; last >= 0 && (*s)[last].Tick == tick {
		*s = (*s)[:last]
	}
	s.add(tick, value)
}

// At is the value at a tick, or 0 before the first sample.
func (s Series) At(tick sim.Tick) float32 {
	past := UpTo(s, tick, func(sample *Sample) sim.Tick { return sample.Tick })
	if len(past) == 0 {
		return 0
	}
	return past[len(past)-1].Value
}

// UpTo returns the items that are not after a tick. They must be in order of tick.
func UpTo[T any](items []T, tick sim.Tick, tickOf func(*T) sim.Tick) []T {
	count := sort.Search(len(items), func(i int) bool {
		return tickOf(&items[i]) > tick
	})
	return items[:count]
}
