package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/table"
)

// Script is everything that decides a run.
type Script struct {
	Rules    motion.Rules
	Settings Settings
	Targets  []Target `json:",omitempty"`
	Events   []Event  // in order of tick

	// Table is the character's motion table. Nil is [table.Human]. It is not written to JSON.
	Table *table.Table `json:"-"`
}

// NewWorld returns the world in which the script begins: at tick 0, before any event.
func (s Script) NewWorld() *World {
	return newWorld(s, nil)
}

// NaturalEnd is a second after everything has come to rest. If that has not
// happened a minute after the last event, it is five seconds after that event.
func (s Script) NaturalEnd() Tick {
	end, _ := NewPlayer(s, nil).NaturalEnd(nil) // only cancelling can fail
	return end
}

// NaturalEnd is [Script.NaturalEnd] that reports its progress, as SeekWith does. It leaves the player at the last event.
func (p *Player) NaturalEnd(onProgress progress.Func) (Tick, error) {
	var last Tick
	if len(p.events) > 0 {
		last = p.events[len(p.events)-1].Tick
	}
	if _, err := p.SeekWith(last, onProgress); err != nil {
		return 0, err
	}

	player := p.Fork() // the search may go past the end, and the watcher must not see that
	for tick := last; tick <= last+60*Second; tick++ {
		world, err := player.SeekWith(tick, onProgress)
		if err != nil {
			return 0, err
		}
		if world.Resting() {
			return tick + Second, nil
		}
	}
	return last + 5*Second, nil
}
