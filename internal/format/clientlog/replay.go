package clientlog

import (
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// A log of whole frames, such as our own export, has no events and no settings, and its raw states show only some of them.
// But it is exact, so playing the derived script beside it finds the first tick that the script does not account for.
// What differs in that tick tells whether the script lacks something, or the client is at fault.

// hasWholeFrames reports whether the log has one line for every tick, each with the messages that were sent.
func (t *Trace) hasWholeFrames() bool {
	next := 0.0
	for i := range t.Samples {
		sample := &t.Samples[i]
		if sample.Role != sim.Mover {
			continue
		}
		if !sample.sent.isKnown || t.Ticks(sample) != next {
			return false
		}
		next++
	}
	return true
}

// triedChanges are the settings that no field states, and that have so few values that each can be tried.
var triedChanges = []sim.Change{
	sim.RunByDefault.ToWord("off"),
	sim.Terrain.ToWord("platforms"),
	sim.EdgeSlide.ToWord("off"),
	sim.Relay.ToWord("ace"),
	sim.CopyMethod.ToWord("key-edge"),
}

// replay takes the settings that the frames show. If the script still lacks something, the rest of the log is a gap.
func (t *Trace) replay(declared []sim.Setting) {
	t.startAtFirstPose()
	first := t.firstDifference(t.Script)
	for _, change := range triedChanges {
		if first == nil {
			return
		}
		isUnusedCopy := change.Setting() == sim.CopyMethod && !t.Script.Settings.HasServerCopy()
		if isUnusedCopy || slices.Contains(declared, change.Setting()) {
			continue
		}
		script := t.Script
		script.Settings = script.Settings.With(change)
		if change.Setting() == sim.RunByDefault {
			script.Events = withShiftReversed(script.Events)
		}
		next := t.firstDifference(script)
		if next == nil || next.tick > first.tick {
			t.Script = script
			first = next
			t.note(`The frames fit "set %v", so that is assumed.`, change)
		}
	}
	if first == nil {
		return
	}

	reason := first.unsaid(declared)
	if reason == "" {
		return
	}
	// The other gaps end where this one starts, so that its reason is the one that is given.
	t.Gaps = slices.DeleteFunc(t.Gaps, func(gap Gap) bool { return gap.From >= first.tick })
	for i := range t.Gaps {
		t.Gaps[i].To = min(t.Gaps[i].To, first.tick-1)
	}
	t.Gaps = append(t.Gaps, Gap{From: first.tick, To: scenario.MaxTick, Reason: reason})
}

// withShiftReversed returns events in which Shift is down just when it was up.
func withShiftReversed(events []sim.Event) []sim.Event {
	var reversed []sim.Event
	if !slices.Contains(events, sim.DownEvent(0, sim.Shift)) {
		reversed = append(reversed, sim.DownEvent(0, sim.Shift))
	}
	for _, e := range events {
		switch e {
		case sim.DownEvent(0, sim.Shift):
		case sim.DownEvent(e.Tick, sim.Shift):
			reversed = append(reversed, sim.UpEvent(e.Tick, sim.Shift))
		case sim.UpEvent(e.Tick, sim.Shift):
			reversed = append(reversed, sim.DownEvent(e.Tick, sim.Shift))
		default:
			reversed = append(reversed, e)
		}
	}
	return reversed
}

// startAtFirstPose puts the character where the log starts, since the terrain and the copies depend on the place.
func (t *Trace) startAtFirstPose() {
	pose := t.Samples[0].Pose
	place := sim.PlaceEvent(0, float32(pose[X]), float32(pose[Y]), float32(pose[Heading]))
	if place != sim.PlaceEvent(0, 0, 0, 0) && place.Validate() == nil {
		t.Script.Events = slices.Insert(t.Script.Events, 0, place)
	}
}

// difference is how one tick of the log differs from our frame.
type difference struct {
	tick          sim.Tick
	paths         []string // of the fields that differ
	metres        float64  // between the two movers, along the ground
	degrees       float64  // between their headings
	inMessages    bool     // the client sent more or fewer, in this tick or in the second before
	isHeld        bool     // something held the client's body back, or ours
	jumps         bool     // we jump in this tick
	events        int      // how many the script has in this tick
	changesStance bool     // one of them does
}

// firstDifference plays a script beside the log. It returns nil if they agree to the end.
func (t *Trace) firstDifference(script sim.Script) *difference {
	world := script.NewWorld()
	events := script.Events
	samples := t.Samples
	var frame sim.Frame
	hasSent := false // a client that logs no message at all shows nothing by that
	otherMessagesUntil := sim.Tick(0)
	for len(samples) > 0 {
		d := difference{tick: world.Tick()}
		for len(events) > 0 && events[0].Tick <= d.tick {
			world.Apply(events[0])
			d.events++
			d.changesStance = d.changesStance || events[0].Command.IsStyle()
			events = events[1:]
		}
		world.View(&frame)
		for len(samples) > 0 && t.Tick(&samples[0]) <= d.tick {
			sample := &samples[0]
			samples = samples[1:]
			d.compare(sample, &frame)
			hasSent = hasSent || sample.sent.count > 0
			if hasSent && sample.sent.isKnown && sample.sent != countOf(len(frame.Sent)) {
				otherMessagesUntil = d.tick + sim.Second
			}
		}
		if len(d.paths) > 0 {
			d.inMessages = d.tick < otherMessagesUntil
			d.jumps = slices.ContainsFunc(frame.Sent, func(m sim.Message) bool { return m.Kind == sim.KindJump })
			return new(d)
		}
		world.Step()
	}
	return nil
}

func (d *difference) compare(sample *Sample, frame *sim.Frame) {
	const rounding = 0.01
	compare := func(r Reading) {
		if r.Field.Gap(r.Field.Of(frame), r.Value()) > rounding {
			d.paths = append(d.paths, r.Field.Path)
		}
	}
	for _, reading := range sample.Readings {
		compare(reading)
	}
	for part := range PartCount {
		if sample.Pose.Has(part) {
			compare(Reading{Field: field.Must(PosePath(sample.Role, part)), Number: sample.Pose[part]})
		}
	}
	if sample.Role == sim.Mover {
		d.isHeld = sample.isHeld || frame.HeldBy != ""
		d.degrees = math.Abs(math.Remainder(sample.Pose[Heading]-float64(frame.Heading), 360))
		d.metres = math.Hypot(sample.Pose[X]-float64(frame.Position[0]), sample.Pose[Y]-float64(frame.Position[1]))
	}
}

// isIn reports whether the path of a field that differs starts in one of some ways.
func (d *difference) isIn(prefixes ...string) bool {
	return slices.ContainsFunc(d.paths, func(path string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
	})
}

// unsaid names what the log does not say and could have caused the difference. It is "" if nothing could.
func (d *difference) unsaid(declared []sim.Setting) string {
	const longestStep, widestTurn = 0.7, 30 // metres and degrees; more than running or turning gives in a tick
	const addEvents = "; add event lines, or give the scenario"
	lacks := func(settings ...sim.Setting) bool {
		return slices.ContainsFunc(settings, func(s sim.Setting) bool { return !slices.Contains(declared, s) })
	}
	isInMover := slices.ContainsFunc(d.paths, func(path string) bool {
		return !strings.HasPrefix(path, rolePrefixes[sim.Remote]) && !strings.HasPrefix(path, rolePrefixes[sim.ServerCopy])
	})

	switch {
	case d.metres > longestStep, d.degrees > widestTurn:
		return "it is suddenly elsewhere, and the log does not say whether it was teleported or placed" + addEvents
	case d.isIn("targets.", "move_to."):
		return "the log does not say which targets and orders the server gave" + addEvents
	case d.inMessages, d.isIn("raw.", "refusals.", "autorun"):
		return "the log does not say which keys and commands were given, and its raw states do not show them all" + addEvents
	case d.jumps && d.isIn("physics_velocity.z", "stamina") && lacks(sim.JumpSkill, sim.Burden):
		return `the log does not say what Jump skill and burden it jumps with; add lines like {"event": "set jump-skill 300"} and {"event": "set burden 0"}`
	case d.events > 1 && d.isIn("standing_longjump", "physics_velocity.", "turn_rate"):
		return "the log does not say in which order the keys of one tick moved" + addEvents
	case d.changesStance && d.isIn("ground_velocity."):
		return "the log does not say at what speed the stance was changed" + addEvents
	case !d.jumps && d.isIn("stamina"):
		return "the log does not say what changed the stamina" + addEvents
	case d.isIn("pending_animations."):
		return "it plays a motion that the keys do not ask for, and the log does not say whether the server ordered it" + addEvents
	case d.isHeld && d.isIn("position.", "grounded"):
		return "the body is held back, and the log does not say what lag or edge-slide setting it has at that time" + addEvents
	case !isInMover && lacks(sim.Lag):
		return `the log does not say what lag its copies have; add a line like {"event": "set lag 100"}`
	default:
		return ""
	}
}
