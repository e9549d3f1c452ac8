package legs

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

// arc is what the reports show of the client's height during one of our jumps.
type arc struct {
	top           int     // the index of the highest report
	height        float64 // of that, above the ground before the launch
	unseen        float64 // how much higher the client may have gone between reports
	hasBeenAloft  bool
	isLevel       bool    // afterwards it stayed at the height that it left
	hasFallenBack bool    // to that height, and did not walk down to it
	least, most   float64 // seconds in the air, if so
}

// bounceShare is more than a landing bounces, as a share of the height of the fall.
const bounceShare = 0.01

// arcOf reads the reports from one on the ground until the client is down again, or until a time.
func (f *follower) arcOf(ours *flight, ground int, until, late float64) arc {
	a := arc{top: ground, unseen: ours.height}
	base := f.reports[ground].Z
	apex := ours.launch.Seconds() + airTimeOf(ours.height)/2
	var lastDown, firstUp, lastHigh, longestWait float64 // seconds
	previous := f.reports[ground].Seconds
	for i := ground + 1; i < len(f.reports) && f.reports[i].Seconds <= until && !f.reports[i].AfterGap; i++ {
		r := &f.reports[i]
		height := r.Z - base
		if !isKnown(height) {
			continue
		}
		longestWait = max(longestWait, r.Seconds-previous)
		a.unseen = min(a.unseen, fallIn(math.Abs(r.Seconds-apex)+late))
		if height > a.height {
			a.height = height
			a.top = i
		}
		if height > a.height/4 {
			lastHigh = r.Seconds
		}

		isUp := height > levelRise
		if isUp && !a.hasBeenAloft {
			a.hasBeenAloft = true
			lastDown = previous
			firstUp = r.Seconds
		}
		if !isUp && (a.hasBeenAloft || r.Seconds > apex+late) {
			a.unseen = min(a.unseen, fallIn(longestWait/2+1/ticksPerSecond))
			a.least = previous - firstUp
			a.most = r.Seconds - lastDown
			a.isLevel = f.staysAt(base, levelRise+bounceShare*a.height, i, 1)
			// A fall takes a fifteenth of the time in the air for the last quarter of the height.
			a.hasFallenBack = a.isLevel && a.hasBeenAloft && previous-lastHigh < a.most/8
			break
		}
		previous = r.Seconds
	}
	return a
}

// slopedArcOf reads a jump from ground that is not level, given a report just before the launch. Its top is the first from
// which the client comes down as a free body does. It also returns the metres that the ground rises while the launch's time is unsure.
func (f *follower) slopedArcOf(ours *flight, ground int, until float64) (a arc, climb float64, ok bool) {
	const span = 0.2 // seconds
	before, after := &f.reports[max(f.reportAt(f.reports[ground].Seconds-span)-1, 0)], &f.reports[ground]
	rate := (after.Z - before.Z) / (after.Seconds - before.Seconds)
	base := after.Z + rate*(ours.launch.Seconds()-after.Seconds)
	if rate > sim.Gravity*airTimeOf(ours.height)/4 { // at half the launch speed, the ground may keep up with the body
		return arc{}, 0, false
	}

	top := f.reportAt(ours.launch.Seconds() + span/2)
	for i := top; i < len(f.reports) && f.reports[i].Seconds <= until; i++ {
		if f.reports[i].Z > f.reports[top].Z {
			top = i
		}
		since := f.reports[i].Seconds - f.reports[top].Seconds
		if since < span {
			continue
		}
		earlier := &f.reports[f.reportAt(f.reports[top].Seconds-span)]
		drops := 2*f.reports[top].Z - earlier.Z - f.reports[i].Z
		share := drops / (fallIn(since) + fallIn(f.reports[top].Seconds-earlier.Seconds))
		wait := f.reports[top+1].Seconds - f.reports[top].Seconds
		a = arc{top: top, height: f.reports[top].Z - base, unseen: fallIn(wait/2 + 1/ticksPerSecond), hasBeenAloft: true}
		// The ground's rate comes from two reports, which may each be a step old.
		const fold = 0.1 // metres, for ground that bends just at the launch
		climb = fold + 2*math.Abs(rate)*f.Ticks/ticksPerSecond
		// The crest of a hill may curve as an arc does, but it comes at another time.
		late := f.reports[top].Seconds - ours.launch.Seconds() - airTimeOf(a.height)/2
		return a, climb, share > 0.6 && share < 1.6 && wait < span/2+0.01 && math.Abs(late) < span/2
	}
	return arc{}, 0, false
}

// fallIn is how many metres a body falls from rest in some seconds.
func fallIn(seconds float64) float64 { return sim.Gravity / 2 * seconds * seconds }

// staysAt reports whether the client keeps a height for a moment up to a report (-1), or from it on (1).
func (f *follower) staysAt(height, within float64, from, direction int) bool {
	const seconds = 0.25
	for i := from; i >= 0 && i < len(f.reports); i += direction {
		if math.Abs(f.reports[i].Z-height) > within {
			return false
		}
		if math.Abs(f.reports[i].Seconds-f.reports[from].Seconds) > seconds {
			break
		}
	}
	return true
}
