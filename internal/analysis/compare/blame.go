package compare

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// describe says how the frames of two scripts differ at a place, and why.
func describe(scripts [2]sim.Script, at *place, a, b *sim.Frame, onProgress progress.Func) (*Difference, error) {
	f := at.field()
	d := &Difference{
		Tick:     a.Tick,
		Field:    f.Path,
		A:        f.Of(a),
		B:        f.Of(b),
		Message:  at.insideMessage(a, b),
		Harmless: at.topic.harmless,

		OtherTable: scripts[0].Table != scripts[1].Table,
		shownA:     shownValue(f, a),
		shownB:     shownValue(f, b),
	}

	// A quirk that changes another part of the same message is not to blame.
	read := func(frame *sim.Frame) any {
		if d.Message != nil {
			return at.messageFields(frame).value(d.Message.Field)
		}
		return f.Of(frame)
	}
	quirks, err := blame(scripts, [2]*sim.Frame{a, b}, read, onProgress)
	if err != nil {
		return nil, err
	}
	d.Quirks = quirks
	return d, nil
}

// blame names each quirk that, switched on its own, changes what is read from the second run's frame.
// If two quirks have the same effect, removing one changes nothing, so it then tries the first run instead.
func blame(
	scripts [2]sim.Script, frames [2]*sim.Frame, read func(*sim.Frame) any, onProgress progress.Func,
) ([]motion.Quirk, error) {
	differing := scripts[0].Rules ^ scripts[1].Rules
	responsible := []motion.Quirk{}
	for _, side := range []int{1, 0} {
		for _, quirk := range Suspects(differing, scripts[side]).Quirks() {
			script := scripts[side]
			script.Rules = toggle(script.Rules, quirk)
			frame, err := frameAt(script, frames[side].Tick, onProgress)
			if err != nil {
				return nil, err
			}
			if read(frame) != read(frames[side]) {
				responsible = append(responsible, quirk)
			}
		}
		if len(responsible) > 0 {
			break
		}
	}
	return responsible, nil
}
