package model

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// shownCast is the spell that is under way at the playhead, or has just ended.
func (b *Builder) shownCast() (cast tape.Cast, ok bool) {
	run := b.work.Deck.Tape()
	now := b.work.Deck.Tick()
	cast, ok = lastOf(tape.UpTo(run.Casts, now, func(c *tape.Cast) sim.Tick { return c.Tick }))
	if !ok || cast.Stage < tape.CastReleased {
		return cast, ok && now-cast.Tick <= tape.CastPause
	}
	if now-cast.Tick > orderShownFor || b.actor.StuckTo != sim.NoTarget {
		return cast, false
	}
	order, hasOrder := lastOf(tape.UpTo(run.Orders, now, func(o *tape.Order) sim.Tick { return o.From }))
	since := run.Scenario().Events[cast.Event+1 : run.EventsUpTo(now)]
	isOvertaken := hasOrder && order.First >= cast.Event || slices.ContainsFunc(since, startsAnAction)
	return cast, !isOvertaken
}

// startsAnAction reports whether an event has the character do something other than get about by its keys.
func startsAnAction(e sim.Event) bool {
	return isServers(e) || e.Verb == sim.Request || e.Verb == sim.Do
}

func (b *Builder) cast(cast tape.Cast) Order {
	spell := "a spell"
	if cast.Target != "" {
		spell = "at " + cast.Target
	}
	e := b.work.Deck.Scenario().Events[cast.Event]
	switch {
	case cast.Fizzled():
		const format = "By the server's copy you moved %.1f m during the spell. ACE allows a player killer %d m."
		return Order{Title: "The spell fizzled", Status: fmt.Sprintf(format, cast.Moved, tape.MaxCastMove), HasFailed: true}
	case cast.Stage == tape.CastCutShort:
		return Order{Title: "Stopped casting " + spell, Status: b.endedBy(e) + " " + b.whoHasControl(), HasFailed: true}
	case cast.Stage == tape.CastReleased:
		status := "The server's Ready ended the gesture. " + b.whoHasControl()
		return Order{Title: "Finished casting " + spell, Stages: b.castStages(cast), Status: status}
	default:
		return Order{Title: "Casting " + spell, Stages: b.castStages(cast), Status: b.castStatus(cast, e.Command)}
	}
}

var castStageNames = [...]string{
	tape.CastTakesStance: "stance",
	tape.CastTurns:       "turn",
	tape.CastWindsUp:     "wind-up",
	tape.CastGestures:    "gesture",
	tape.CastTurnsAgain:  "turn",
	tape.CastReleased:    "release",
}

// castStages lists the stages that a spell has had, and the usual ones that are to come.
func (b *Builder) castStages(cast tape.Cast) Stages {
	stages := Stages{IsBetween: cast.Stage == tape.CastAsked}
	count := 0
	for stage := tape.CastTakesStance; stage <= tape.CastReleased; stage++ {
		isTurn := stage == tape.CastTurns || stage == tape.CastTurnsAgain
		isLeftOut := !cast.Had[stage] && (isTurn || stage < cast.Stage)
		if isLeftOut || stage == tape.CastAsked {
			continue
		}
		stages.Names[count] = castStageNames[stage]
		if isTurn && stage == cast.Stage {
			stages.Names[count] = b.turnLeftToDo()
			stages.IsBetween = b.actor.MoveTo.Type == 0
		}
		count++
		hasJustEnded := stage == cast.Stage && stages.IsBetween
		if stage < cast.Stage || hasJustEnded || cast.Stage == tape.CastReleased {
			stages.Done = count
		}
	}
	return stages
}

// castStatus says what the body does in a spell's present stage, which began with a motion unless it is a turn.
func (b *Builder) castStatus(cast tape.Cast, cmd motion.Command) string {
	place := slices.IndexFunc(b.actor.PendingMotions, func(node motion.Node) bool { return node.Motion == cmd })
	switch {
	case cast.Stage == tape.CastTakesStance:
		return "A spell needs the Magic stance, so that comes first."
	case cast.Stage == tape.CastAsked:
		return "The client has asked to cast, and waits for the server's orders."
	case b.actor.MoveTo.Type != 0:
		return b.orderStatus()
	case cast.Stage == tape.CastTurns || cast.Stage == tape.CastTurnsAgain:
		return b.afterTurnToCast(cast)
	case place > 0:
		return cmd.String() + " waits its turn in pending_motions."
	case cast.Stage == tape.CastWindsUp && place == 0:
		return cmd.String() + " is playing. It is an action, so it plays once."
	case cast.Stage == tape.CastWindsUp:
		return cmd.String() + " is not playing. The client waits for the server's gesture."
	case b.actor.Interp.Forward == cmd:
		return cmd.String() + " throws the spell, and holds its pose until the server orders Ready."
	default:
		return "The forward command is now " + b.actor.Interp.Forward.String() + ", in place of the gesture."
	}
}

func (b *Builder) afterTurnToCast(cast tape.Cast) string {
	const waits = "The client waits for the server's next order."
	begun := tape.UpTo(b.work.Deck.Tape().Orders, cast.Tick, func(o *tape.Order) sim.Tick { return o.From })
	turn, _ := lastOf(begun)
	if b.role == sim.Mover && turn.Code != motion.OK {
		return "The turn is over. " + b.causeOfEnd(turn) + " " + waits
	}
	return "The turn is over. " + waits
}
