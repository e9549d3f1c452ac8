// Package compare finds where two runs differ, cuts a run down to what matters,
// and searches for input that tells two rule sets apart.
package compare

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// Difference sums up all the ticks in which two runs disagree about one topic.
type Difference struct {
	Tick     sim.Tick       `json:"tick"` // the first of them
	Field    string         `json:"field"`
	A        field.Value    `json:"a"`
	B        field.Value    `json:"b"`
	Quirks   []motion.Quirk `json:"quirks"` // those responsible; none if the input or the settings are
	Ticks    int            `json:"ticks"`  // how many
	LastTick sim.Tick       `json:"last_tick"`
	Harmless bool           `json:"harmless"` // bookkeeping that nothing acts on
}

// Role is the actor in which the difference shows.
func (d *Difference) Role() sim.Role {
	if field.Must(d.Field).Under("observer") {
		return sim.Remote
	}
	return sim.Mover
}

// Differ compares two runs tick by tick. It can keep up with a recording as that grows.
type Differ struct {
	scripts [2]sim.Script
	pair    pair
	next    sim.Tick      // the first tick that has not been compared
	found   []*Difference // in the order in which they began
	byTopic map[*topic]*Difference
}

// NewDiffer returns a differ that has compared nothing yet.
func NewDiffer(a, b sim.Script) *Differ {
	// Append must not write into the caller's lists.
	a.Events = slices.Clip(a.Events)
	b.Events = slices.Clip(b.Events)
	return &Differ{
		scripts: [2]sim.Script{a, b},
		pair:    newPair(a, b),
		byTopic: map[*topic]*Difference{},
	}
}

// Append adds an event, later than all that has been compared, to one side (0 or 1).
func (d *Differ) Append(side int, event sim.Event) error {
	d.scripts[side].Events = append(d.scripts[side].Events, event)
	return d.pair.players[side].Append(event)
}

// Compared is how many ticks have been compared.
func (d *Differ) Compared() sim.Tick { return d.next }

// Advance compares the ticks up to and including end.
func (d *Differ) Advance(end sim.Tick, onProgress progress.Func) error {
	for d.next <= end {
		if err := onProgress.Every(int(d.next), int(end)); err != nil {
			return err
		}
		if err := d.compareTick(d.next, end, onProgress); err != nil {
			return err
		}
		d.next++
	}
	return nil
}

func (d *Differ) compareTick(tick, end sim.Tick, onProgress progress.Func) error {
	a, b := d.pair.seek(tick)
	for topic, f := range differences(a, b) {
		found := d.byTopic[topic]
		if found == nil {
			values := [2]field.Value{f.Of(a), f.Of(b)}
			quirks, err := d.blame(tick, f, values, onProgress.At(int(tick), int(end)))
			if err != nil {
				return err
			}
			found = &Difference{
				Tick:     tick,
				Field:    f.Path,
				A:        values[0],
				B:        values[1],
				Quirks:   quirks,
				Harmless: topic.harmless,
			}
			d.byTopic[topic] = found
			d.found = append(d.found, found)
		}
		found.Ticks++
		found.LastTick = tick
	}
	return nil
}

// blame names each quirk that, switched on its own, changes the second run's value of a field.
// If two quirks have the same effect, removing one changes nothing, so it then tries the first run instead.
func (d *Differ) blame(
	tick sim.Tick, f *field.Field, values [2]field.Value, onProgress progress.Func,
) ([]motion.Quirk, error) {
	suspects := (d.scripts[0].Rules ^ d.scripts[1].Rules).Quirks()
	responsible := []motion.Quirk{}
	for _, side := range []int{1, 0} {
		for _, quirk := range suspects {
			script := d.scripts[side]
			script.Rules = toggle(script.Rules, quirk)
			frame, err := frameAt(script, tick, onProgress)
			if err != nil {
				return nil, err
			}
			if f.Of(frame) != values[side] {
				responsible = append(responsible, quirk)
			}
		}
		if len(responsible) > 0 {
			break
		}
	}
	return responsible, nil
}

// Differences lists what has been found, earliest first, with the harmless last.
func (d *Differ) Differences() []*Difference {
	var visible, harmless []*Difference
	for _, found := range d.found {
		if found.Harmless {
			harmless = append(harmless, found)
		} else {
			visible = append(visible, found)
		}
	}
	return append(visible, harmless...)
}

// Explain returns each side's calls in the tick of a difference, or in the last busy tick before it.
func (d *Differ) Explain(found *Difference) [2][]*motion.Call {
	var calls [2][]*motion.Call
	for side, script := range d.scripts {
		player := sim.NewPlayer(script, nil)
		_, calls[side] = player.ExplainLatest(found.Tick, found.Role())
	}
	return calls
}
