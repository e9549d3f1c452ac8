package scenario

import (
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// Options has the package's long work as methods, which report progress and can be cancelled.
// The zero value does as the functions of the same names do.
type Options struct {
	// OnProgress is called every few milliseconds. Work has several stages, and each counts from 0.
	// If it returns false, the method returns [progress.ErrCancelled]. While it is set, every method
	// that plays a run refuses one that is too heavy. Open and Link always do.
	OnProgress progress.Func

	// Play, if set, plays the run that Open has read, in place of Open. A caller
	// that needs the run played too, such as for a tape, then has it played only once.
	Play PlayFunc
}

// PlayFunc plays a run to its last tick, which it returns. It passes onProgress to [sim.Player.SeekWith],
// which enforces the limits. Unless onFrame is nil, it is called with the frame of each tick, in order.
type PlayFunc func(s *Scenario, onFrame func(*sim.Frame), onProgress progress.Func) (sim.Tick, error)

// play is the PlayFunc that keeps nothing.
func play(s *Scenario, onFrame func(*sim.Frame), onProgress progress.Func) (sim.Tick, error) {
	player := sim.NewPlayer(s.Script, nil)
	last, err := s.LastTickBy(player, onProgress)
	if err != nil {
		return 0, err
	}
	if onFrame == nil {
		_, err = player.SeekWith(last, onProgress)
		return last, err
	}

	var frame sim.Frame
	for tick := range last + 1 {
		world, err := player.SeekWith(tick, onProgress.At(int(tick), int(last)))
		if err != nil {
			return 0, err
		}
		world.View(&frame)
		onFrame(&frame)
	}
	return last, nil
}

// playOpened plays a run that is being opened, and refuses it if that costs too much.
func (o Options) playOpened(s *Scenario, onFrame func(*sim.Frame)) (sim.Tick, error) {
	o = o.withinLimits()
	if o.Play != nil {
		return o.Play(s, onFrame, o.OnProgress)
	}
	return play(s, onFrame, o.OnProgress)
}

// LastTick is [Scenario.LastTick] that reports its progress.
func (o Options) LastTick(s *Scenario) (sim.Tick, error) {
	if s.HasEnd {
		return s.End, nil
	}
	return s.LastTickBy(sim.NewPlayer(s.Script, nil), o.OnProgress)
}

// LastTickBy is [Scenario.LastTick] with the caller's player of the scenario, which keeps what it has had to play.
func (s *Scenario) LastTickBy(player *sim.Player, onProgress progress.Func) (sim.Tick, error) {
	if s.HasEnd {
		return s.End, nil
	}
	last, err := player.NaturalEnd(onProgress)
	if err != nil {
		return 0, err
	}
	if n := len(s.Expects); n > 0 {
		last = max(last, s.Expects[n-1].Tick)
	}
	return min(last, MaxTick), nil
}

// withinLimits makes sure of an OnProgress, since a seek without one plays on whatever it costs.
func (o Options) withinLimits() Options {
	if o.OnProgress == nil {
		o.OnProgress = func(int, int) bool { return true }
	}
	return o
}
