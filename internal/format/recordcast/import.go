package recordcast

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

// ErrNoPosition is returned for a stretch in which the player's position was never logged.
var ErrNoPosition = errors.New("the log has no position of the player in that stretch")

// castSpeed is the rate at which ACE has a player's gestures played.
const castSpeed = 2

// importer turns lines back into the input that caused them.
type importer struct {
	*imported.Builder

	poseKind  lineKind // the lines that give the poses
	landsBy   float64  // the time by which the last logged jump is over
	gesturing bool     // the server has the player in a cast's gesture
}

// Import turns a stretch of the log into a scenario that plays a motion table. Nil is the built-in one.
// Times are seconds from the log's first line. The stretch stops at the end of the recording in which it starts.
func (l *Log) Import(motions *table.Table, from, to float64) (*imported.Run, error) {
	before, entries := l.stretch(from, to)
	im := importer{Builder: imported.NewBuilder(motions), poseKind: positionLine}
	if !slices.ContainsFunc(entries, isOf(positionLine)) {
		im.poseKind = casterLine // a client that stands still sends no positions
	}
	first := slices.IndexFunc(entries, isOf(im.poseKind))
	if first < 0 {
		return nil, ErrNoPosition
	}
	im.Start(entries[first].position)

	start := entries[0].time
	if entries[0].kind == jumpLine {
		start -= float64(entries[0].extent) // its key went down that long before
	}
	runUp := im.begin(before)
	for i, e := range entries {
		if err := im.Advance(e.time - start + runUp); err != nil {
			return nil, err
		}
		im.take(e, entries[i+1:])
	}

	im.End = im.Tick + sim.Second // a caster who stands still sends no positions
	run, err := im.Finish(imported.Source{
		Noun:       "log",
		Participle: "logged",
		Unit:       "line",
		Remarks:    []string{"Not reproduced: jumps outside a cast, which ACE does not log."},
	})
	if err != nil {
		return nil, err
	}
	im.Title = fmt.Sprintf("Play logged by ACE, %.1f s to %.1f s", start, start+im.End.Seconds()-runUp)
	return run, nil
}

func isOf(kind lineKind) func(entry) bool {
	return func(e entry) bool { return e.kind == kind }
}

// stretch returns the entries to import, and those of the same recording that come before them.
func (l *Log) stretch(from, to float64) (before, within []entry) {
	for _, recording := range l.Recordings() {
		if recording.To < from {
			continue
		}
		first := l.countUntil(func(time float64) bool { return time >= recording.From })
		start := l.countUntil(func(time float64) bool { return time >= max(from, recording.From) })
		end := l.countUntil(func(time float64) bool { return time > min(to, recording.To) })
		return l.entries[first:start], positionsFirst(slices.Clone(l.entries[start:max(start, end)]))
	}
	return nil, nil
}

// countUntil is how many entries come before the first whose time is late enough.
func (l *Log) countUntil(isLate func(time float64) bool) int {
	return sort.Search(len(l.entries), func(i int) bool { return isLate(l.entries[i].time) })
}

// positionsFirst gives the position of each MoveToState the time of its state, and puts it ahead of that.
// ACE logs the state as the message arrives, but the position, which is from before the change, at its next tick.
func positionsFirst(entries []entry) []entry {
	const longestWait = 0.05 // seconds; three of the server's ticks
	for i := 1; i < len(entries); i++ {
		state, position := entries[i-1], entries[i]
		if state.kind == stateLine && position.kind == positionLine && position.time-state.time <= longestWait {
			position.time = state.time
			entries[i-1], entries[i] = position, state
			i++ // the state has had its position
		}
	}
	return entries
}

// begin presses the keys that were down before the stretch, and returns the seconds of any run-up.
func (im *importer) begin(before []entry) (runUp float64) {
	for _, e := range slices.Backward(before) {
		if e.kind != stateLine {
			continue
		}
		if rawkeys.Moves(*e.raw) {
			return im.RunUp(*e.raw)
		}
		im.Hold(*e.raw)
		break
	}
	return 0
}

// take adds what one entry says. It may need those that come after it.
func (im *importer) take(e entry, later []entry) {
	switch e.kind {
	case im.poseKind:
		im.takePosition(e)
	case stateLine:
		im.Follow(*e.raw)
	case jumpLine:
		im.Jump(e.extent, e.velocity)
		const longestFall = 2 // seconds more, as the ground may be lower there
		im.landsBy = e.time + 2*float64(e.velocity[2])/sim.Gravity + longestFall
	case requestLine:
		im.takeRequest()
	case targetLine:
		im.takeTarget(e, later)
	case gestureLine:
		im.order(sim.ServerEvent(0, e.gesture).WithSpeed(castSpeed), e.gesture)
		im.gesturing = true
	case castDoneLine:
		if im.gesturing { // the gesture holds its pose until this
			im.order(sim.ServerEvent(0, motion.Ready), motion.Ready)
		}
		im.gesturing = false
	default: // the server's position for the player only repeats the client's
	}
}

func (im *importer) takePosition(e entry) {
	const (
		longestSlide = 3  // metres; more than a stop covers
		fastest      = 25 // m/s; more than any run or jump
		longestQuiet = 4  // seconds; a moving client reports once a second, unless it is in the air
	)
	before, isLater := im.LastPose()
	pose := im.PoseAt(&e.position)
	since := sim.TickAt(before.Time)
	travelled := imported.Distance(&e.position, im.LastPosition())
	reach := longestSlide + fastest*min((im.Tick-since).Seconds(), longestQuiet)
	teleported := isLater && travelled > reach

	// The key line of a pose comes after it, so the state in hand is the one since the last pose.
	keysTravel := rawkeys.Moves(im.Keys.Last())
	if isLater && !teleported && e.time > im.landsBy {
		if imported.Climbed(before, pose) {
			im.Doubt(imported.UnloggedJump, since)
		}
		if travelled > longestSlide && !keysTravel {
			im.Doubt(imported.UnloggedKeys, since)
		}
	}
	im.Report(imported.Report{Position: e.position, Teleported: teleported, Number: e.line})
}

// takeRequest adds the full stop that a client makes as it asks to cast. Keys that are still down show that it made none.
func (im *importer) takeRequest() {
	im.takeUpMagic()
	if !rawkeys.Moves(im.Keys.Last()) {
		im.Add(sim.Event{Verb: sim.Request})
	}
}

// takeUpMagic starts the run in the stance for casting, if no state has given one.
func (im *importer) takeUpMagic() {
	if !im.Knows(sim.Stance) {
		raw := im.Keys.Last()
		raw.Style = motion.Magic
		raw.HoldKey = motion.KeyRun
		im.Hold(raw)
	}
}

// takeTarget adds the server's turn toward a target. The log does not record one, so the next position must show it.
func (im *importer) takeTarget(e entry, later []entry) {
	const lookAhead = 20 // lines; more than a cast writes
	before, isLater := im.LastPose()
	next := slices.IndexFunc(later[:min(len(later), lookAhead)], isOf(positionLine))
	if im.gesturing || !isLater || next < 0 || im.Keys.Last().Turn != motion.NoCommand {
		return
	}

	target := im.PoseAt(&e.position)
	degrees := exact.Atan2(target.X-before.X, target.Y-before.Y) * 180 / math.Pi
	after := im.PoseAt(&later[next].position)
	offBefore := math.Abs(math.Remainder(degrees-before.Heading, 360))
	offAfter := math.Abs(math.Remainder(degrees-after.Heading, 360))
	if !imported.Turned(before, after) || offAfter > offBefore {
		return
	}

	heading := math.Round(math.Mod(degrees+360, 360)*100) / 100
	im.order(sim.TurnToHeadingEvent(0, float32(heading), sim.Options{}), motion.Ready)
	im.Steer(nil)
	im.Begin(imported.CastTurn)
}

// order adds an order of the server's to a caster, which leaves a forward command.
func (im *importer) order(event sim.Event, forward motion.Command) {
	im.takeUpMagic()
	im.OrderStance(motion.Magic)
	im.Yield(motion.InterpretedState{Style: motion.Magic, Forward: forward})
	im.Add(event)
}
