// Package compare finds where two runs part, cuts a run down to what matters,
// and searches for input that tells two rule sets apart.
package compare

import (
	"cmp"
	"slices"

	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Difference is all the ticks in which two runs disagree about one topic.
type Difference struct {
	Tick     sim.Tick       `json:"tick"` // the first of them
	Field    string         `json:"field"`
	A        field.Value    `json:"a"`
	B        field.Value    `json:"b"`
	Quirks   []motion.Quirk `json:"quirks"` // responsible; none if it is the input or the settings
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
	next    sim.Tick
	found   []*Difference
	byTopic map[*topic]*Difference
}

// NewDiffer returns a differ that has compared nothing yet.
func NewDiffer(a, b sim.Script) *Differ {
	a.Events, b.Events = slices.Clip(a.Events), slices.Clip(b.Events)
	return &Differ{scripts: [2]sim.Script{a, b}, pair: newPair(a, b), byTopic: map[*topic]*Difference{}}
}

// Append adds an event, later than all that has been compared, to one side (0 or 1).
func (d *Differ) Append(side int, e sim.Event) error {
	d.scripts[side].Events = append(d.scripts[side].Events, e)
	return d.pair.players[side].Append(e)
}

// Compared is how many ticks have been compared.
func (d *Differ) Compared() sim.Tick { return d.next }

// Advance compares the ticks up to and including end.
func (d *Differ) Advance(end sim.Tick, report progress.Func) error {
	for ; d.next <= end; d.next++ {
		if err := report.Every(int(d.next), int(end)); err != nil {
			return err
		}
		for t, f := range d.pair.differences(d.next) {
			if d.byTopic[t] == nil {
				found := &Difference{Tick: d.next, Field: f.Path, A: f.Of(&d.pair.frames[0]), B: f.Of(&d.pair.frames[1]), Harmless: t.harmless}
				if err := d.blame(found, f, report.At(int(d.next), int(end))); err != nil {
					return err
				}
				d.byTopic[t], d.found = found, append(d.found, found)
			}
			d.byTopic[t].Ticks++
			d.byTopic[t].LastTick = d.next
		}
	}
	return nil
}

// Differences lists what has been found, earliest first, with the harmless last.
func (d *Differ) Differences() []*Difference {
	rank := map[bool]int{true: 1}
	return slices.SortedStableFunc(slices.Values(d.found), func(a, b *Difference) int { return cmp.Compare(rank[a.Harmless], rank[b.Harmless]) })
}

// Explain returns each side's calls in the tick of a difference, or in the last busy tick before it.
func (d *Differ) Explain(found *Difference) (calls [2][]*motion.Call) {
	for side, script := range d.scripts {
		_, calls[side] = sim.NewPlayer(script, nil).ExplainLatest(found.Tick, found.Role())
	}
	return calls
}

// blame names the quirks without which the second run's value would be another.
// Where each would do it alone, it names those that change the first run's.
func (d *Differ) blame(found *Difference, f *field.Field, report progress.Func) error {
	found.Quirks = []motion.Quirk{}
	for _, side := range []int{1, 0} {
		for _, q := range (d.scripts[0].Rules ^ d.scripts[1].Rules).Quirks() {
			script := d.scripts[side]
			script.Rules ^= motion.Retail.With(q)
			player := sim.NewPlayer(script, nil)
			for tick := sim.Tick(0); tick < found.Tick; tick += progress.Stride {
				if player.Seek(tick); report.Step(0, 1) != nil {
					return progress.ErrCancelled
				}
			}
			if f.Of(player.Seek(found.Tick).Frame()) != [2]field.Value{found.A, found.B}[side] {
				found.Quirks = append(found.Quirks, q)
			}
		}
		if len(found.Quirks) > 0 {
			break
		}
	}
	return nil
}
