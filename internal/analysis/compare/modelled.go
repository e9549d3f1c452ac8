package compare

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// MeetsGap reports whether a frame has a refusal that is not modelled.
// From that frame on, a run is only our own and may not be the game's.
func MeetsGap(frame *sim.Frame) bool {
	return slices.ContainsFunc(frame.Refusals, func(r sim.Refusal) bool { return r.NotModelled })
}

// shownValue is a field's value for people to read. It never passes off a gap as a refusal of the game's.
func shownValue(f *field.Field, frame *sim.Frame) field.Value {
	value := f.Of(frame)
	if !f.Under("refusals") || !MeetsGap(frame) {
		return value
	}
	if f.Path == "refusals.count" {
		return field.Value{Kind: field.Text, Text: value.String() + " (" + motion.NotModelled + ")"}
	}

	item, isCode := strings.CutSuffix(f.Path, ".code")
	if isCode && field.Must(item+".not_modelled").Of(frame).Number != 0 {
		return field.Value{Kind: field.Text, Text: motion.NotModelled}
	}
	return value
}
