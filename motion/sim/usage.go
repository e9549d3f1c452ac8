package sim

import (
	"maps"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/motion/table"
)

// watchedTable is a world's motion table. Unless it is the built-in one, it notes what it is asked.
type watchedTable struct {
	*table.Table
	lookups []table.Key // of the latest step or event
}

func (t *watchedTable) Find(key table.Key) table.Answer {
	if !t.IsBuiltIn() {
		t.lookups = append(t.lookups, key)
	}
	return t.Table.Find(key)
}

func (t *watchedTable) forgetLookups() { t.lookups = t.lookups[:0] }

// MovesByEstimate reports whether the mover's playing clip carries it along the ground by estimated figures.
func (w *World) MovesByEstimate() bool {
	clip := w.mover.anim.Clips()[0].Clip
	return clip.Basis == table.Estimated && clip.Total != (table.Step{}) && w.mover.body.Grounded()
}

// TableUsage gathers what a run asks of a motion table that is not the built-in one. The zero value is ready to use.
type TableUsage struct {
	keys         map[table.Key]bool // true if the built-in table gave the answer
	firstBuiltIn *BuiltInUse
}

// BuiltInUse is a lookup that a scenario's table left to the built-in one.
type BuiltInUse struct {
	Tick Tick
	Key  table.Key
}

// Observe takes the lookups of a world's latest step or event. It suits the watch function of [NewPlayer].
func (u *TableUsage) Observe(w *World) {
	for _, key := range w.table.lookups {
		key = key.Canonical()
		if _, seen := u.keys[key]; seen {
			continue
		}
		if u.keys == nil {
			u.keys = map[table.Key]bool{}
		}
		isBuiltIn := w.table.Table.Find(key).BuiltIn
		u.keys[key] = isBuiltIn
		if isBuiltIn && u.firstBuiltIn == nil {
			u.firstBuiltIn = &BuiltInUse{Tick: w.tick, Key: key}
		}
	}
}

// Count is how many different lookups there have been.
func (u *TableUsage) Count() int { return len(u.keys) }

// Keys lists the lookups, in order of key.
func (u *TableUsage) Keys() []table.Key {
	keys := slices.Collect(maps.Keys(u.keys))
	sort.Slice(keys, func(i, j int) bool { return keys[i].Compare(keys[j]) < 0 })
	return keys
}

// FirstBuiltIn is where the built-in table first took over, if it has.
func (u *TableUsage) FirstBuiltIn() (use BuiltInUse, ok bool) {
	if u.firstBuiltIn == nil {
		return BuiltInUse{}, false
	}
	return *u.firstBuiltIn, true
}

// Needed lists the lookups whose answers an excerpt of t must carry, for the run to play the same anywhere.
func (u *TableUsage) Needed(t *table.Table) []table.Key {
	return slices.DeleteFunc(u.Keys(), func(key table.Key) bool {
		return u.keys[key] && !t.Carries(key) // every reader has the built-in table
	})
}

// AddTo returns an excerpt that carries what t does, and what is Needed. It is t itself if that lacks nothing.
func (u *TableUsage) AddTo(t *table.Table) *table.Table {
	missing := slices.DeleteFunc(u.Needed(t), t.Carries)
	if len(missing) == 0 {
		return t
	}
	if t.IsExcerpt() {
		missing = append(missing, t.Keys()...)
	}
	return t.Excerpt(missing)
}
