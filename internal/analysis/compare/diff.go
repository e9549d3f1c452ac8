// Package compare finds where two runs differ, and which quirks are responsible.
package compare

import (
	"fmt"
	"slices"
	"strings"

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
	Rank     Rank           `json:"rank"`
	Harmless bool           `json:"harmless"` // its Rank is Bookkeeping

	// Settings are those responsible. They are sought only if both runs have had the same input up to Tick.
	Settings []SettingDifference `json:"settings,omitempty"`

	// Message is set if Field is the bytes of a message, such as "sent.0.hex".
	Message *MessageDifference `json:"message,omitempty"`

	// NotModelled is set if, by Tick, either run has had a refusal that is owed to a gap in our motion table.
	NotModelled bool `json:"not_modelled,omitempty"`

	OtherTable bool `json:"-"` // the two runs do not share one motion table

	shownA, shownB field.Value // A and B for people to read
}

// SettingDifference is one setting as each run begins with it.
type SettingDifference struct {
	A sim.Change `json:"a"`
	B sim.Change `json:"b"`
}

// Name is Field for people to read. It names the part of a message that differs.
func (d *Difference) Name() string {
	if d.Message == nil {
		return d.Field
	}
	return fmt.Sprintf("%s (%s) %s", strings.TrimSuffix(d.Field, ".hex"), d.Message.Kind, d.Message.Field)
}

// Values are the two runs' values of what Name names, rounded for people to read.
func (d *Difference) Values() (a, b string) {
	if d.Message == nil {
		return field.Contrast(d.shownA, d.shownB)
	}
	return field.Contrast(messageValue(d.Message.A), messageValue(d.Message.B))
}

// Role is the actor in which the difference shows.
func (d *Difference) Role() sim.Role {
	f := field.Must(d.Field)
	switch {
	case f.Under("observer"):
		return sim.Remote
	case f.Under("server_copy"):
		return sim.ServerCopy
	default:
		return sim.Mover
	}
}

// Differ compares two runs tick by tick. It can keep up with a recording as that grows.
type Differ struct {
	scripts [2]sim.Script
	pair    pair
	next    sim.Tick      // the first tick that has not been compared
	found   []*Difference // in the order in which they began
	byTopic map[*topic]*Difference
	places  []place   // where the latest tick differs
	gap     *sim.Tick // see NotModelledAt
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

// NotModelledAt is the first tick so far in which either run has a refusal that is not modelled, or nil.
func (d *Differ) NotModelledAt() *sim.Tick { return d.gap }

// Unmatched lists the actors that only one side (0 or 1) has. They are not compared.
func (d *Differ) Unmatched(side int) []sim.Role {
	ours, theirs := d.scripts[side].Settings, d.scripts[1-side].Settings
	var roles []sim.Role
	if ours.HasServerCopy() && !theirs.HasServerCopy() {
		roles = append(roles, sim.ServerCopy)
	}
	if ours.HasObserver() && !theirs.HasObserver() {
		roles = append(roles, sim.Remote)
	}
	return roles
}

// Advance compares the ticks up to and including end.
func (d *Differ) Advance(end sim.Tick, onProgress progress.Func) error {
	var report progress.Func
	if onProgress != nil {
		report = func(int, int) bool { return onProgress(int(d.next), int(end)) }
	}
	for d.next <= end {
		if err := d.compareTick(d.next, report); err != nil {
			return err
		}
		d.next++
	}
	return nil
}

// compareTick counts nothing if it is cancelled, so that the tick can be compared again.
func (d *Differ) compareTick(tick sim.Tick, onProgress progress.Func) error {
	a, b, err := d.pair.seek(tick, onProgress)
	if err != nil {
		return err
	}

	if d.gap == nil && (MeetsGap(a) || MeetsGap(b)) {
		d.gap = new(tick)
	}

	d.places = slices.AppendSeq(d.places[:0], differences(a, b, AnyTopic))
	if err := d.addNewTopics(a, b, onProgress); err != nil {
		return err
	}

	for _, at := range d.places {
		found := d.byTopic[at.topic]
		found.Ticks++
		found.LastTick = tick
	}
	return nil
}

// addNewTopics describes the latest tick's differences in topics that have had none before.
func (d *Differ) addNewTopics(a, b *sim.Frame, onProgress progress.Func) error {
	var fresh []place
	for _, at := range d.places {
		if d.byTopic[at.topic] == nil {
			fresh = append(fresh, at)
		}
	}
	described, err := describe(d.scripts, fresh, a, b, onProgress)
	if err != nil {
		return err
	}
	for i, found := range described {
		found.NotModelled = d.gap != nil
		d.byTopic[fresh[i].topic] = found
		d.found = append(d.found, found)
	}
	return nil
}

// Differences lists what has been found, by rank, and within a rank the earliest first.
func (d *Differ) Differences() []*Difference {
	var all []*Difference
	for _, rank := range Ranks {
		for _, found := range d.found {
			if found.Rank == rank {
				all = append(all, found)
			}
		}
	}
	return all
}

// Explain returns each side's calls in the tick of a difference, or in the last busy tick before it, and those ticks.
// Of a tick with more than mostExplained events it gives only the first calls, and a note that says so.
func (d *Differ) Explain(found *Difference) (calls [2][]*motion.Call, busy [2]sim.Tick) {
	for side, script := range d.scripts {
		player := sim.NewPlayer(script, nil)
		busy[side], calls[side] = player.ExplainBriefly(found.Tick, found.Role())
		if eventsIn(script, busy[side]) <= mostExplained {
			_, calls[side] = player.ExplainLatest(found.Tick, found.Role())
		}
	}
	return calls, busy
}

// mostExplained keeps a report readable. One order's calls fill some fifty lines.
const mostExplained = 1000

func eventsIn(script sim.Script, tick sim.Tick) (count int) {
	for i := range script.Events {
		if script.Events[i].Tick == tick {
			count++
		}
	}
	return count
}
