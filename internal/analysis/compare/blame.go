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
// It takes all of a tick's places at once, since finding the causes replays the run once for each quirk.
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
