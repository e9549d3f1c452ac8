package run

import (
	"bytes"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// Check compares a file with a run of ours.
func (r *Runner) Check(request task.Check, onProgress progress.Func) (task.Checked, error) {
	onProgress = withinLimits(onProgress)
	file, err := r.open(request.Source, onProgress)
	if err != nil {
		return task.Checked{}, err
	}
	trace, s, err := file.traceFor(request)
	if err != nil {
		return task.Checked{}, err
	}
	checked, err := checkTrace(trace, s, request, onProgress)
	if err != nil || file.log != nil || !request.WantsTrail {
		return checked, err
	}

	// Real play is drawn beside a run that stays on its path. A free run would drift out of sight.
	onPath, err := r.Import(task.Import{Source: request.Source, Stretch: request.Stretch, Table: request.Table, Follow: true}, onProgress)
	checked.Scenario = onPath.Scenario
	return checked, err
}

// traceFor returns what to compare, and a scenario that has all of our run but its script.
func (o *opened) traceFor(request task.Check) (*clientlog.Trace, *scenario.Scenario, error) {
	switch {
	case o.log == nil:
		run, err := o.importStretch(request.Stretch, request.Table)
		if err != nil {
			return nil, nil, err
		}
		return clientlog.TraceOf(run), run.Scenario, nil
	case request.Input != nil:
		return o.log.TraceFor(request.Input.Script), request.Input.Clone(), nil
	default:
		trace := *o.trace
		s := &scenario.Scenario{Title: request.File.Name, Script: trace.Script}
		err := tables.Attach(s, request.Table)
		trace.Script = s.Script
		return &trace, s, err
	}
}

// checkTrace checks a trace as the request says, and gives the scenario the script that was played.
func checkTrace(trace *clientlog.Trace, s *scenario.Scenario, request task.Check, onProgress progress.Func) (task.Checked, error) {
	s.Script = trace.Script
	s.Rules = request.Rules
	s.Compare = nil
	s.End = max(trace.End, s.End)
	s.HasEnd = true
	checked := task.Checked{Scenario: s, LogEnd: trace.End}

	job := check.Check{Rules: request.Rules, Tolerance: request.Tolerance, Fields: request.Fields, OnProgress: onProgress}
	found, err := job.Run(trace)
	if err != nil {
		return checked, err
	}
	s.Script = found.Script
	checked.Verdict = found.Words()
	if request.WantsTrail {
		if request.Input == nil && !trace.IsCapture {
			keepOnPath(s, found)
		}
		checked.Trail = trailOf(trace, found.Placement)
		addLegs(&checked.Trail, found.Legs)
	}
	if request.WantsJSON {
		checked.JSON, err = asJSON(found)
	}
	return checked, err
}

// keepOnPath puts our body back on the client's path at each leg. Running free, it would soon lose a client that meets walls.
func keepOnPath(s *scenario.Scenario, found *check.Report) {
	const fewestLegs = 10 // over fewer, a free run shows best how the two part
	mayPart := len(found.Legs) >= fewestLegs && found.Path != nil && found.Fit.Position.Worst > 0
	if !mayPart || len(found.Path)+len(s.Events) > scenario.MaxEvents {
		return
	}
	unplayed := s.Events
	s.Events = nil
	for _, e := range found.Path {
		if len(unplayed) > 0 && e == unplayed[0] {
			unplayed = unplayed[1:]
		} else {
			e = imported.Rounded(e)
		}
		s.Events = append(s.Events, e)
	}
	s.Events = append(s.Events, unplayed...)
}

// feed is what has come of a live feed.
type feed struct {
	log     clientlog.Log
	table   *table.Table
	skipped task.SkippedLines
}

// Follow adds lines to the live feed, and checks all of it.
func (r *Runner) Follow(request task.Follow, onProgress progress.Func) (task.Followed, error) {
	if request.IsFirst {
		r.feed = feed{table: request.Table}
	}
	for line := range bytes.Lines(request.Lines) {
		r.feed.add(line)
	}

	trace := r.feed.log.Trace()
	trace.Script.Table = r.feed.table
	asUsual := task.Check{Rules: motion.Retail, Tolerance: task.DefaultTolerance(), WantsTrail: true}
	checked, err := checkTrace(trace, &scenario.Scenario{}, asUsual, withinLimits(onProgress))
	if errors.Is(err, progress.ErrCancelled) {
		return task.Followed{}, err
	}
	checked.Scenario.Table = nil
	followed := task.Followed{Checked: checked, Skipped: r.feed.skipped}
	if err != nil { // more lines may put it right
		followed.Fault = err.Error()
		followed.Trail = trailOf(trace, check.Placement{})
	}
	return followed, nil
}

func (f *feed) add(line []byte) {
	const mostShown = 5
	fault := f.log.Add(line)
	if fault == nil {
		return
	}
	f.skipped.Count++
	if len(f.skipped.First) < mostShown {
		f.skipped.First = append(f.skipped.First, fault.Error())
	}
}

// trailOf lays the mover's logged poses on our stage. It keeps the last of each tick, so that a reply stays small.
func trailOf(trace *clientlog.Trace, placement check.Placement) task.Trail {
	const shortestStep = 5 // ticks; over fewer, the jitter of the client's clock outweighs the movement
	var trail task.Trail
	var paced task.Place // where the next speed is measured from
	var pacedSeconds float64

	// A part that the log lacks stays as our run starts.
	pose := clientlog.Pose{placement.Theirs[0], placement.Theirs[1], placement.Theirs[2], placement.Turn}
	for i := range trace.Samples {
		sample := &trace.Samples[i]
		if sample.Role != sim.Mover || !sample.Pose.HasAny() {
			continue
		}
		for part := range clientlog.PartCount {
			if sample.Pose.Has(part) {
				pose[part] = sample.Pose[part]
			}
		}
		place := placeAt(trace.Tick(sample), placement.OnStage(pose))
		if len(trail.Places) == 0 {
			paced, pacedSeconds = place, sample.Seconds
		}
		if last := len(trail.Places) - 1; last >= 0 && trail.Places[last].Tick == place.Tick {
			trail.Places = trail.Places[:last]
		}
		trail.Places = append(trail.Places, place)

		if sample.Pose.Has(clientlog.Z) {
			plot(&trail.Plots.Height, place.Tick, place.Position.Z())
		}
		if sample.Pose.HasPlace() && place.Tick-paced.Tick >= shortestStep {
			step := place.Position.Sub(paced.Position)
			speed := math.Hypot(float64(step.X()), float64(step.Y())) / (sample.Seconds - pacedSeconds)
			trail.Plots.Speed = append(trail.Plots.Speed, tape.Sample{Tick: paced.Tick, Value: float32(speed)})
			paced, pacedSeconds = place, sample.Seconds
		}
	}
	for _, place := range trail.Places {
		trail.Path.Add(tape.Point{Tick: place.Tick, X: place.Position.X(), Y: place.Position.Y()})
	}
	return trail
}

// plot adds a value to a series, in place of any other of its tick.
func plot(series *tape.Series, tick sim.Tick, value float32) {
	if last := len(*series) - 1; last >= 0 && (*series)[last].Tick == tick {
		*series = (*series)[:last]
	}
	*series = append(*series, tape.Sample{Tick: tick, Value: value})
}

func placeAt(tick sim.Tick, pose clientlog.Pose) task.Place {
	position := mgl32.Vec3{float32(pose[clientlog.X]), float32(pose[clientlog.Y]), float32(pose[clientlog.Z])}
	return task.Place{Tick: tick, Position: position, Heading: float32(pose[clientlog.Heading])}
}

// unjudgedLabels say why a leg that was not followed is not held against the client.
var unjudgedLabels = [legs.VerdictCount]string{
	legs.Skipped:     "a gap or a teleport",
	legs.Airborne:    "in the air",
	legs.Ordered:     "under an order",
	legs.Obstructed:  "at a wall",
	legs.Unexplained: "cause unknown",
}

// addLegs adds how our run followed each leg of the mover. It joins neighbours that are alike.
func addLegs(trail *task.Trail, all []check.Leg) {
	for _, leg := range all {
		shown := viz.Leg{From: leg.From, To: leg.To}
		switch {
		case leg.Fault != "":
			shown.Fit = viz.Missed
			shown.Label = leg.Fault
		case leg.Verdict != legs.Followed:
			shown.Fit = viz.Unjudged
			shown.Label = unjudgedLabels[leg.Verdict]
		}
		last := len(trail.Legs) - 1
		if last >= 0 && trail.Legs[last].Fit == shown.Fit && trail.Legs[last].Label == shown.Label {
			trail.Legs[last].To = shown.To
		} else {
			trail.Legs = append(trail.Legs, shown)
		}
	}
}
