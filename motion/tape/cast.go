package tape

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// CastStage is a part of a spell. They come in this order, and any may be left out.
type CastStage uint8

// The stages.
const (
	CastTakesStance CastStage = iota // the server has answered a request with the Magic stance
	CastAsked                        // the request, before the server has answered
	CastTurns
	CastWindsUp
	CastGestures
	CastTurnsAgain
	CastReleased
	CastCutShort // the server has ordered something that is no part of a spell
)

// Cast is how far a spell had come after one of its events. A scenario has no line for a spell, so this is read from its parts.
type Cast struct {
	Tick   sim.Tick
	Event  int // the index of that event
	Stage  CastStage
	Had    [CastCutShort + 1]bool // by stage, the present one too
	Target string                 // empty unless there has been a turn to one

	// ACE measures how far a player killer's copy gets from where the wind-up began, or the gesture if there was none.
	start mgl32.Vec3
	Moved float32 // metres; 0 for any other caster
}

// MaxCastMove is ACE's Windup_MaxMove, in metres.
const MaxCastMove = 6

// Fizzled reports whether ACE has released the spell to no effect, since the caster moved too far.
func (c Cast) Fizzled() bool { return c.Stage == CastReleased && c.Moved > MaxCastMove }

// CastPause is the longest that a spell goes from one stage to the next.
const CastPause = 5 * sim.Second

// indexCasts follows a spell. The event is the index of the one just applied, or NoEvent after a step.
func (t *Tape) indexCasts(frame *sim.Frame, event int) {
	if event == NoEvent {
		return
	}
	e := &t.scenario.Events[event]
	cast, isUnderWay := t.castUnderWay(e.Tick)
	stage, isPart := castStageOf(e, cast.Stage)
	if !isPart {
		return
	}
	if e.Verb == sim.Server && e.Command == motion.Magic && t.followsRequest() {
		stage = CastTakesStance
	}

	canBegin := stage <= CastAsked || stage == CastWindsUp || stage == CastGestures
	goesOn := isUnderWay && stage >= cast.Stage
	if !goesOn {
		if !canBegin || frame.Interp.Style != motion.Magic {
			return
		}
		cast = Cast{}
	}

	if t.scenario.Settings.RelaysAsACE() && frame.ServerCopy != nil {
		if cast.Stage < CastWindsUp {
			cast.start = frame.ServerCopy.Position
		}
		moved := frame.ServerCopy.Position.Sub(cast.start)
		cast.Moved = float32(exact.Hypot(float64(moved[0]), float64(moved[1]), float64(moved[2])))
	}

	cast.Tick = e.Tick
	cast.Event = event
	cast.Stage = stage
	cast.Had[stage] = true
	if e.Verb == sim.TurnTo && e.Target != "" {
		cast.Target = e.Target
	}
	t.Casts = append(t.Casts, cast)
}

// followsRequest reports whether the latest command came within a second after a request.
func (t *Tape) followsRequest() bool {
	count := len(t.Commands)
	if count < 2 {
		return false
	}
	before, latest := t.Commands[count-2], t.Commands[count-1]
	return t.scenario.Events[before.First].Verb == sim.Request && latest.From-before.From <= sim.Second
}

func (t *Tape) castUnderWay(now sim.Tick) (cast Cast, ok bool) {
	if len(t.Casts) == 0 {
		return Cast{}, false
	}
	last := t.Casts[len(t.Casts)-1]
	return last, last.Stage < CastReleased && now-last.Tick <= CastPause
}

// castStageOf is the stage to which an event would bring a spell. Keys and settings have no part in one.
func castStageOf(e *sim.Event, present CastStage) (stage CastStage, isPart bool) {
	isMotion := e.Verb == sim.Server
	switch {
	case e.Verb == sim.Request:
		return CastAsked, true
	case e.Verb == sim.TurnTo && present <= CastTurns:
		return CastTurns, true
	case e.Verb == sim.TurnTo && present >= CastGestures:
		return CastTurnsAgain, true
	case isMotion && e.Command.Kind() == motion.WindUp:
		return CastWindsUp, true
	case isMotion && e.Command.Kind() == motion.Gesture:
		return CastGestures, true
	case isMotion && e.Command == motion.Ready && present >= CastGestures:
		return CastReleased, true
	default:
		return CastCutShort, isMotion || e.Verb == sim.MoveTo || e.Verb == sim.TurnTo
	}
}
