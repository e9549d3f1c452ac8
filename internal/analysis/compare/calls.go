package compare

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// DifferingCalls cuts two call trees down to the lines in which they differ, and the calls that lead to those.
// A call that only one tree makes is kept whole. The trees that it is given are left as they are.
func DifferingCalls(a, b []*motion.Call) (onlyA, onlyB []*motion.Call) {
	// Without this, a call that one side adds could be paired with a later one of the same name.
	for len(a) > 0 && len(b) > 0 && sameCall(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && sameCall(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}

	for _, ours := range a {
		partner := slices.IndexFunc(b, func(theirs *motion.Call) bool { return theirs.Name == ours.Name })
		if partner < 0 {
			onlyA = append(onlyA, ours)
			continue
		}
		theirs := b[partner]
		onlyB = append(onlyB, b[:partner]...)
		b = b[partner+1:]
		if sameCall(ours, theirs) {
			continue
		}

		cutA, cutB := *ours, *theirs
		cutA.Calls, cutB.Calls = DifferingCalls(ours.Calls, theirs.Calls)
		onlyA = append(onlyA, &cutA)
		onlyB = append(onlyB, &cutB)
	}
	return onlyA, append(onlyB, b...)
}

// sameCall compares two calls and all that is beneath them.
func sameCall(a, b *motion.Call) bool {
	sameLine := a.Kind == b.Kind && a.Name == b.Name && a.Detail == b.Detail && a.Result == b.Result
	return sameLine && slices.EqualFunc(a.Calls, b.Calls, sameCall)
}
