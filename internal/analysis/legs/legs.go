// Package legs follows a client's movement from one reported pose to the next.
//
// The client's walls and hills are unknown, so a run that plays freely soon parts from it. Each leg therefore
// starts again at the client's own pose, and keeps only our keys, animation and velocity. A leg is too short
// to show a small error, so each gait's pace and each jump are judged as well.
package legs

import (
	"math"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// Pose is in metres east, north and up, and degrees clockwise from north. A part that is not known is NaN.
type Pose struct {
	X, Y, Z, Heading float64
}

// Report is a pose that the client gave. Only the movement between two reports is judged, but a script that has
// targets, orders, platforms or slopes needs them in its own coordinates.
type Report struct {
	Seconds float64 // on the script's clock
	Pose
	AfterGap bool // a teleport or lost packets lie between the last report and this one
	OnGround bool // the client said so; false if it was in the air, or did not say

	// MouseSide is -1 or 1 if the state in force since the last report was a turn by mouse, to the left or the right.
	MouseSide float64

	LacksInput bool // the script may lack something that happened about now, so no pace is measured
}

// Options say how closely to follow. Start from DefaultOptions.
type Options struct {
	Metres, Degrees float64 // the misses of a leg that is followed
	Ticks           float64 // by which a report or a key may be early or late
	Drift           float64 // the share by which a pace or a jump's height may be off

	// IsCapture makes a leg of every two reports. Otherwise they are a log's, and are cut into legs of about a second.
	IsCapture bool

	// Each of these may be nil.
	OnProgress progress.Func
	OnTick     func(*sim.World, *sim.Frame) // after each tick's events, from tick 0 to a few past the last report; read only
	OnEvent    func(sim.Event)              // each event that is played, in order: the script's, and the added place, slope and mouse
}

// DefaultOptions are those under which nine in ten legs of the real client are followed.
func DefaultOptions() Options {
	return Options{Metres: 0.25, Degrees: 5, Ticks: 1.5, Drift: 0.02}
}

// Verdict says how a leg went. A leg has the first that fits.
type Verdict uint8

// The verdicts.
const (
	Skipped     Verdict = iota // it holds a teleport or lost packets
	Followed                   // both misses are small
	Airborne                   // either body was in the air, or was sliding from a landing
	Ordered                    // the server had control
	Obstructed                 // a wall or a hill could explain it
	Unexplained                // anything else

	VerdictCount
)

func (v Verdict) String() string {
	return [VerdictCount]string{"skipped", "followed", "airborne", "ordered", "obstructed", "unexplained"}[v]
}

// Doubt is a reason why a miss may say nothing about the client.
type Doubt string

// The doubts.
const (
	NoDoubt     Doubt = ""
	NotModelled Doubt = "a motion is not modelled: the built-in motion table has no figures for it, and opening the game file settles it"
	Estimated   Doubt = "it moves by clips whose figures we only estimate; opening the game file settles them"
	Steered     Doubt = "it turns by mouse, and the course of the turn is not known"
	Timing      Doubt = "it depends on exactly when a key was pressed, which is not known"
	Parted      Doubt = "it has lately landed at another time or place than our run, which can change what its keys do"
	Uneven      Doubt = "the ground under a jump is not level"
)

// Leg is the stretch between two reports.
type Leg struct {
	From, To   int // indexes of the reports
	Start, End sim.Tick
	Verdict    Verdict
	Doubt      Doubt // only for a leg that is neither skipped nor followed

	Theirs, Ours                  Pose    // where each ended, in the reports' coordinates
	Metres, Degrees               float64 // the misses; 0 for a part that is not known
	AllowedMetres, AllowedDegrees float64 // the options', and in a log what the timing of the leg's keys could change
	Way                           float64 // the metres that our body went
	Moves                         Moves   // that it made, or was still coming out of

	Gradient [2]float64 // of the ground that was assumed: the rise per metre east and north
	Mouse    float64    // the speed of the turn by mouse that was assumed, or 0
}

// Differs reports whether the client is to blame for the leg.
func (l *Leg) Differs() bool { return l.Verdict == Unexplained && l.Doubt == NoDoubt }

// Pace compares the client's speed with ours, over the stretches in which one gait is steady and meets no wall.
type Pace struct {
	Gait         string // such as "running", or "turning at a walk"
	Moves        Moves
	Theirs, Ours float64 // metres or degrees a second
	Margin       float64 // how far Ratio may be from the truth
	Seconds      float64 // that were measured
	Stretches    int
	Report       int // the index of the one that begins the first stretch
	Tick         sim.Tick
	IsEstimate   bool // ours rests on a clip that is only estimated, which widens the margin
	Differs      bool
}

// Ratio is the client's pace as a share of ours.
func (p *Pace) Ratio() float64 { return p.Theirs / p.Ours }

// Measure is a figure of the client's beside ours. Theirs is NaN if the reports do not show it.
type Measure struct {
	Theirs, Ours float64
	Allowed      float64 // by how much the two may differ
	Differs      bool
}

// Jump is one of our jumps, beside what the client did meanwhile.
type Jump struct {
	Tick    sim.Tick // of the launch
	Report  int      // the index of the highest report, or else of the last before the launch
	Height  Measure  // metres above the launch
	AirTime Measure  // seconds
	Doubt   Doubt    // why a height that is off is no difference
}

// Result is all that Follow finds.
type Result struct {
	Legs  []Leg
	Paces []Pace // in the order in which the gaits were first measured
	Jumps []Jump
	Start Start

	// Our body did each of these, and the client never did. Each is a difference.
	NeverMoved, NeverTurned, NeverLeftGround bool
}

// Counts is the number of legs with each verdict.
func (r *Result) Counts() (counts [VerdictCount]int) {
	for i := range r.Legs {
		counts[r.Legs[i].Verdict]++
	}
	return counts
}

// Follow plays a script along the reports, which must be in order of time. Its only error is progress.ErrCancelled.
func Follow(script sim.Script, reports []Report, options Options) (*Result, error) {
	if len(reports) == 0 {
		return &Result{}, nil
	}
	f := newFollower(script, reports, options)
	if err := f.play(); err != nil {
		return nil, err
	}

	result := &Result{Legs: f.legs, Paces: f.paces(), Jumps: f.jumps(), Start: f.start()}
	f.findNevers(result)
	return result, nil
}

// findNevers finds what the client never did. Leg by leg, a body that never moves only looks obstructed.
func (f *follower) findNevers(result *Result) {
	const still = 0.02 // metres or degrees
	var way, turned float64
	hasMoved, hasTurned, hasRisen := false, false, false
	for i := range f.legs {
		leg := &f.legs[i]
		if leg.Verdict == Skipped {
			continue
		}
		first := f.reports[leg.From].Pose
		for _, r := range f.reports[leg.From+1 : leg.To+1] {
			hasMoved = hasMoved || math.Abs(r.X-first.X) > still || math.Abs(r.Y-first.Y) > still
			hasTurned = hasTurned || math.Abs(ShortWay(r.Heading-first.Heading)) > still
			hasRisen = hasRisen || math.Abs(r.Z-first.Z) > still
		}
		if leg.Verdict != Followed && leg.Doubt == NoDoubt {
			way += leg.Metres
			turned += leg.Degrees
		}
	}

	result.NeverMoved = !hasMoved && way > 2*f.Metres
	result.NeverTurned = !hasTurned && turned > 2*f.Degrees
	for _, jump := range result.Jumps {
		if jump.Height.Differs && !hasRisen {
			result.NeverLeftGround = true
		}
	}
}
