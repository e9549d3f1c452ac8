package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// Placement lays a log's coordinates onto our stage. The zero value leaves them as they are.
type Placement struct {
	IsMoved bool
	Theirs  [3]float64 // a position of the log
	Ours    [3]float64 // where that lies on the stage
	Turn    float64    // degrees by which the log's headings are ahead of ours
}

// OnStage converts a pose of the log. It must have all its parts.
func (p Placement) OnStage(pose clientlog.Pose) clientlog.Pose {
	x, y := clockwise(pose[clientlog.X]-p.Theirs[0], pose[clientlog.Y]-p.Theirs[1], -p.Turn)
	return clientlog.Pose{
		clientlog.X:       p.Ours[0] + x,
		clientlog.Y:       p.Ours[1] + y,
		clientlog.Z:       p.Ours[2] + pose[clientlog.Z] - p.Theirs[2],
		clientlog.Heading: math.Mod(math.Mod(pose[clientlog.Heading]-p.Turn, 360)+360, 360),
	}
}

// inLog is the reverse of OnStage. A part that is not known stays so.
func (p Placement) inLog(pose legs.Pose) clientlog.Pose {
	return Placement{Theirs: p.Ours, Ours: p.Theirs, Turn: -p.Turn}.OnStage(clientlog.Pose{pose.X, pose.Y, pose.Z, pose.Heading})
}

// stage is what all trials of a trace take from its poses.
type stage struct {
	Placement
	reports    []legs.Report // the mover's poses, on our stage
	lines      []int32       // of each report
	poses      int           // how many the mover has
	hasOrigin  bool          // the log's first pose comes late, and it is taken to have started where ours did
	hasStayed  bool          // its first pose shows that it stayed at the origin
	meetsWalls bool
	isHilly    bool
	seemsYUp   bool
	extent     [clientlog.PartCount]float64 // the furthest that each part gets from its first value; -1 if it has fewer than two
	notes      []string
}

func newStage(trace *clientlog.Trace) *stage {
	s := &stage{}
	first, firstTick := s.survey(trace)
	if s.poses > 0 {
		s.anchor(trace, first, firstTick)
	}
	s.reports = slices.Grow(s.reports, s.poses)
	for i := range trace.Samples {
		if sample := &trace.Samples[i]; sample.Role == sim.Mover && sample.Pose.HasAny() {
			var report legs.Report
			if trace.Reports != nil {
				report = trace.Reports[i]
			}
			report.Seconds = trace.Ticks(sample) / float64(sim.Second)
			report.Pose = legPose(s.OnStage(sample.Pose))
			report.LacksInput = gapBetween(trace.Gaps, trace.Tick(sample), trace.Tick(sample)).Reason != ""
			s.addReport(sample.Line, report)
		}
	}
	return s
}

func (s *stage) addReport(line int32, report legs.Report) {
	s.reports = append(s.reports, report)
	s.lines = append(s.lines, line)
}

func legPose(pose clientlog.Pose) legs.Pose {
	return legs.Pose{X: pose[clientlog.X], Y: pose[clientlog.Y], Z: pose[clientlog.Z], Heading: pose[clientlog.Heading]}
}

// survey goes through the mover's poses. It returns the first value of each part, which need not share a line.
func (s *stage) survey(trace *clientlog.Trace) (first clientlog.Pose, firstTick sim.Tick) {
	const level, longestFlight = 0.25, 4 // metres and seconds
	first = clientlog.NoPose()
	s.extent = [clientlog.PartCount]float64{-1, -1, -1, -1}
	lastLevel := 0.0
	for i := range trace.Samples {
		sample := &trace.Samples[i]
		if sample.Role != sim.Mover || !sample.Pose.HasAny() {
			continue
		}
		if s.poses == 0 {
			firstTick = trace.Tick(sample)
		}
		s.poses++
		for part, value := range sample.Pose {
			if math.IsNaN(first[part]) {
				first[part] = value
			} else if !math.IsNaN(value) {
				s.extent[part] = max(s.extent[part], math.Abs(value-first[part]))
			}
		}
		rise := sample.Pose[clientlog.Z] - first[clientlog.Z]
		if math.Abs(rise) < level {
			lastLevel = sample.Seconds
		}
		s.isHilly = s.isHilly || rise < -level || rise > level && sample.Seconds-lastLevel > longestFlight
	}

	const highestJump = 5 // metres
	s.seemsYUp = s.extent[clientlog.Z] > max(2*highestJump, s.extent[clientlog.X]) && s.extent[clientlog.Y] < highestJump
	return first, firstTick
}

// anchor ties the log's coordinates to ours, at its first pose.
//
// A part that our run has not changed by then starts wherever the log says. One that it has changed counts from
// our own start, so that the way there is checked too, unless the log lies too far off for that.
func (s *stage) anchor(trace *clientlog.Trace, first clientlog.Pose, tick sim.Tick) {
	player := sim.NewPlayer(trace.Script, nil)
	start := poseOf(player.Seek(0))
	here, way := start, 0.0
	var hasChanged [clientlog.PartCount]bool
	for t := range tick {
		next := poseOf(player.Seek(t + 1))
		way += math.Hypot(next[clientlog.X]-here[clientlog.X], next[clientlog.Y]-here[clientlog.Y])
		for part := range hasChanged {
			hasChanged[part] = hasChanged[part] || next[part] != here[part]
		}
		here = next
	}
	hasChanged[clientlog.X] = way > 0
	hasChanged[clientlog.Y] = way > 0

	const mostSpeedUp, mostRise = 3, 20 // a faulty client may be this many times as fast, and this many metres up
	fromStart := math.Hypot(zeroIfNaN(first[clientlog.X]-start[clientlog.X]), zeroIfNaN(first[clientlog.Y]-start[clientlog.Y]))
	isNear := fromStart <= mostSpeedUp*way+task.DefaultTolerance().Position && !(math.Abs(first[clientlog.Z]) > mostRise)

	theirs := first
	for part := range clientlog.PartCount {
		if !first.Has(part) || isNear && hasChanged[part] {
			s.hasOrigin = s.hasOrigin || first.Has(part)
			theirs[part] = start[part]
			here[part] = start[part]
		}
	}
	s.Placement = placementOf(theirs, here)
	if s.hasOrigin && !trace.IsCapture {
		origin := here
		for part := range clientlog.PartCount {
			if !first.Has(part) {
				origin[part] = math.NaN()
			}
		}
		s.addReport(0, legs.Report{Pose: legPose(origin)})
	}
	s.hasStayed = tick > 0 && !s.IsMoved
	if !isNear && !first.Has(clientlog.Heading) {
		s.Turn = firstDirection(trace, player, theirs, here)
	}
	if s.IsMoved {
		s.noteAnchor(first, !isNear && way > 0)
	}
}

// firstDirection is by how many degrees the first movement of a log with no headings is turned from ours.
func firstDirection(trace *clientlog.Trace, player *sim.Player, theirs, ours clientlog.Pose) float64 {
	const leastTelling = 1.5 // metres
	for i := range trace.Samples {
		sample := &trace.Samples[i]
		x, y := sample.Pose[clientlog.X]-theirs[clientlog.X], sample.Pose[clientlog.Y]-theirs[clientlog.Y]
		if sample.Role == sim.Mover && math.Hypot(x, y) > leastTelling {
			now := poseOf(player.Seek(trace.Tick(sample)))
			return legs.ShortWay(bearing(x, y) - bearing(now[clientlog.X]-ours[clientlog.X], now[clientlog.Y]-ours[clientlog.Y]))
		}
	}
	return 0
}

func poseOf(world *sim.World) clientlog.Pose {
	var frame sim.Frame
	world.View(&frame)
	return poseIn(&frame)
}

func poseIn(frame *sim.Frame) clientlog.Pose {
	return clientlog.Pose{float64(frame.Position[0]), float64(frame.Position[1]), float64(frame.Position[2]), float64(frame.Heading)}
}

func placementOf(theirs, ours clientlog.Pose) Placement {
	p := Placement{Turn: legs.ShortWay(theirs[clientlog.Heading] - ours[clientlog.Heading])}
	offset := 0.0
	for part := range p.Theirs {
		p.Ours[part] = ours[part]
		p.Theirs[part] = theirs[part]
		offset = max(offset, math.Abs(theirs[part]-ours[part]))
	}
	const leastOffset, leastTurn = 0.01, 0.1 // metres and degrees
	p.IsMoved = offset > leastOffset || math.Abs(p.Turn) > leastTurn
	return p
}

func (s *stage) noteAnchor(first clientlog.Pose, missesStart bool) {
	note := "The log is anchored on its first pose"
	if first.HasPlace() {
		note += fmt.Sprintf(", at (%.2f, %.2f)", s.Theirs[0], s.Theirs[1])
	}
	if first.Has(clientlog.Z) {
		note += fmt.Sprintf(", %.2f m up", s.Theirs[2])
	}
	if first.Has(clientlog.Heading) {
		note += fmt.Sprintf(", facing %.1f°", math.Mod(first[clientlog.Heading]+360, 360))
	}
	note += "."
	if missesStart {
		note += " The way there is not checked."
	}
	if first.HasPlace() && !first.Has(clientlog.Heading) {
		note += " It has no heading, so the direction of its first movement is taken to be right."
	}
	s.notes = append(s.notes, note)
}

func clockwise(x, y, degrees float64) (float64, float64) {
	if degrees == 0 {
		return x, y
	}
	return exact.Clockwise(x, y, degrees*math.Pi/180)
}

// bearing is the direction of a movement, in degrees clockwise from north.
func bearing(x, y float64) float64 {
	return exact.Atan2(x, y) * 180 / math.Pi
}

func zeroIfNaN(x float64) float64 { return orElse(x, 0) }
