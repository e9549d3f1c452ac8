package compare

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// inquiry is a difference whose cause is being sought.
type inquiry struct {
	*Difference
	at place
}

// read returns what differs, out of any frame. A quirk that changes another part of the same message is not to blame.
func (q *inquiry) read(frame *sim.Frame) field.Value {
	if q.Message != nil {
		return field.Value{Kind: field.Text, Text: q.at.messageFields(frame).value(q.Message.Field)}
	}
	return q.at.field().Of(frame)
}

// describe says how the frames of two scripts differ at each of some places, and why.
// It takes all of a tick's places at once, since finding the causes replays the run once for each suspect.
func describe(
	scripts [2]sim.Script, places []place, a, b *sim.Frame, onProgress progress.Func,
) ([]*Difference, error) {
	var all []*Difference
	var open []inquiry
	for _, at := range places {
		f := at.field()
		d := &Difference{
			Tick:     a.Tick,
			Field:    f.Path,
			A:        f.Of(a),
			B:        f.Of(b),
			Quirks:   []motion.Quirk{},
			Message:  at.insideMessage(a, b),
			Rank:     at.topic.rank,
			Harmless: at.topic.rank == Bookkeeping,

			OtherTable: scripts[0].Table != scripts[1].Table,
			shownA:     shownValue(f, a),
			shownB:     shownValue(f, b),
		}
		all = append(all, d)
		open = append(open, inquiry{Difference: d, at: at})
	}

	if err := blameSettings(open, scripts, b, onProgress); err != nil {
		return nil, err
	}

	differing := scripts[0].Rules ^ scripts[1].Rules
	if err := blame(open, scripts[1], b, differing, onProgress); err != nil {
		return nil, err
	}
	// If two quirks have the same effect, removing one changes nothing, so the first run is tried instead.
	open = slices.DeleteFunc(open, func(q inquiry) bool { return len(q.Quirks) > 0 })
	if err := blame(open, scripts[0], a, differing, onProgress); err != nil {
		return nil, err
	}
	return all, nil
}

// blame gives each inquiry the quirks that, switched on their own, change what it reads from a script's frame.
func blame(open []inquiry, script sim.Script, frame *sim.Frame, quirks motion.Rules, onProgress progress.Func) error {
	if len(open) == 0 {
		return nil
	}
	for _, quirk := range Suspects(quirks, script).Quirks() {
		switched := script
		switched.Rules = script.Rules ^ motion.Retail.With(quirk)
		other, err := FrameAt(switched, frame.Tick, onProgress)
		if err != nil {
			return err
		}
		for _, q := range open {
			if q.read(other) != q.read(frame) {
				q.Quirks = append(q.Quirks, quirk)
			}
		}
	}
	return nil
}

// blameSettings gives each inquiry the settings that, taken on their own from the first script,
// change what it reads from the second's frame. It gives none if the input could be the cause.
func blameSettings(open []inquiry, scripts [2]sim.Script, frame *sim.Frame, onProgress progress.Func) error {
	if len(open) == 0 || !sameInput(scripts[0], scripts[1], frame.Tick) {
		return nil
	}
	for _, setting := range sim.AllSettings() {
		values := SettingDifference{A: scripts[0].Settings.Get(setting), B: scripts[1].Settings.Get(setting)}
		if values.A == values.B {
			continue
		}
		switched := scripts[1]
		switched.Settings = switched.Settings.With(values.A)
		other, err := FrameAt(switched, frame.Tick, onProgress)
		if err != nil {
			return err
		}
		for _, q := range open {
			if q.read(other) != q.read(frame) {
				q.Settings = append(q.Settings, values)
			}
		}
	}
	return nil
}

// sameInput reports whether two scripts have the same targets, and the same events up to and including a tick.
func sameInput(a, b sim.Script, tick sim.Tick) bool {
	return slices.Equal(a.Targets, b.Targets) && slices.Equal(eventsUpTo(a, tick), eventsUpTo(b, tick))
}

func eventsUpTo(script sim.Script, tick sim.Tick) []sim.Event {
	later := slices.IndexFunc(script.Events, func(e sim.Event) bool { return e.Tick > tick })
	if later < 0 {
		return script.Events
	}
	return script.Events[:later]
}
