package clientlog

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// hasPoint reports whether an event names a place.
func hasPoint(e sim.Event) bool {
	isMoveToPoint := e.Verb == sim.MoveTo && e.Target == ""
	return isMoveToPoint || e.Verb == sim.Teleport || e.Verb == sim.Place || e.Verb == sim.TargetTeleports
}

// bringPointsOnStage converts the places in event lines, if they are in the log's coordinates and not in a scenario's.
// They are taken to be so if the first lies nearer to the log's first position than to the origin.
func (t *Trace) bringPointsOnStage() {
	start, hasStart := t.firstPlace()
	x, y, hasPoints := t.firstPoint()
	startsInPlace := slices.ContainsFunc(t.Script.Events, func(e sim.Event) bool { return e.Verb == sim.Place && e.Tick == 0 })
	if !hasStart || !hasPoints || startsInPlace {
		return
	}
	const nearOrigin = 20 // metres; a first position this near may just be a run's first steps
	if math.Hypot(start[X], start[Y]) < nearOrigin || math.Hypot(x-start[X], y-start[Y]) > math.Hypot(x, y) {
		return
	}

	turn := func(x, y float64) (float32, float32) {
		x, y = exact.Clockwise(x, y, -start[Heading]*math.Pi/180)
		return float32(x), float32(y)
	}
	onStage := func(x, y float32) (float32, float32) { return turn(float64(x)-start[X], float64(y)-start[Y]) }

	for i := range t.Script.Targets {
		target := &t.Script.Targets[i]
		target.X, target.Y = onStage(target.X, target.Y)
	}
	for i := range t.Script.Events {
		e := &t.Script.Events[i]
		if hasPoint(*e) {
			e.X, e.Y = onStage(e.X, e.Y)
		}
		if e.Verb == sim.TargetMoves {
			e.X, e.Y = turn(float64(e.X), float64(e.Y))
		}
		if e.Verb == sim.Place || (e.Verb == sim.TurnTo && e.Target == "") {
			e.Heading = float32(math.Mod(float64(e.Heading)-start[Heading]+720, 360))
		}
	}
	t.note("The places in event lines are read in the log's own coordinates.")
}

// firstPlace is the mover's first whole position. It faces north if no heading came with it.
func (t *Trace) firstPlace() (pose Pose, ok bool) {
	for _, sample := range t.Samples {
		pose = sample.Pose
		if sample.Role != sim.Mover || !pose.Has(X) || !pose.Has(Y) {
			continue
		}
		if !pose.Has(Heading) {
			pose[Heading] = 0
		}
		return pose, true
	}
	return Pose{}, false
}

func (t *Trace) firstPoint() (x, y float64, ok bool) {
	if len(t.Script.Targets) > 0 {
		return float64(t.Script.Targets[0].X), float64(t.Script.Targets[0].Y), true
	}
	i := slices.IndexFunc(t.Script.Events, hasPoint)
	if i < 0 {
		return 0, 0, false
	}
	return float64(t.Script.Events[i].X), float64(t.Script.Events[i].Y), true
}
