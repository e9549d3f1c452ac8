package model

import (
	"cmp"
	"fmt"
	"math"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// Order is the card about a cast, a move-to, a turn-to or a stick. It has no Title while there is nothing to show.
type Order struct {
	Pointed   bool
	Title     string
	Term      string // retail's name for it
	Figure    string
	Stages    Stages
	Status    string
	Remark    string // about the server's copy
	HasFailed bool
}

// Stages is the parts of an order or a cast.
type Stages struct {
	Names     [6]string // the unused ones are empty
	Done      int       // how many are over
	IsBetween bool      // the next has not begun
}

// orderShownFor is how long the card stays after its subject has ended.
const orderShownFor = 2 * sim.Second

var orderNames = map[int]string{
	sim.MoveToObject:   "MoveToObject",
	sim.MoveToPosition: "MoveToPosition",
	sim.TurnToObject:   "TurnToObject",
	sim.TurnToHeading:  "TurnToHeading",
}

func (b *Builder) order() Order {
	var m Order
	cast, isCasting := b.shownCast()
	switch {
	case isCasting:
		m = b.cast(cast)
	case b.actor.MoveTo.Type != 0:
		m = b.runningOrder()
	case b.actor.StuckTo != sim.NoTarget:
		m = b.stick()
	case b.role == sim.Mover:
		m = b.lastEnding()
	}
	if m.Title != "" && b.role != sim.Mover {
		m.Title += copyNames[b.role]
	}
	if b.copyMissedARelease() {
		m.Title = cmp.Or(m.Title, "The server's copy goes on alone")
		m.Remark = "A key was let go while the server had control, and the client sends nothing then. " +
			"So the server's copy still obeys that key, until the next one is pressed."
	}
	m.Pointed = b.pointed("move-to")
	return m
}

var copyNames = map[sim.Role]string{sim.Remote: " (as another player sees it)", sim.ServerCopy: " (the server's copy)"}

// copyMissedARelease reports whether the server's copy strafes or turns for a key that is no longer held.
func (b *Builder) copyMissedARelease() bool {
	copied := b.frame.ServerCopy
	if copied == nil {
		return false
	}
	mover := &b.frame.Interp
	turnsAlone := copied.Raw.Turn != motion.NoCommand && mover.Turn == motion.NoCommand
	strafesAlone := copied.Raw.Sidestep != motion.NoCommand && mover.Sidestep == motion.NoCommand
	if !turnsAlone && !strafesAlone {
		return false
	}
	keys := b.work.Deck.World().Detail(sim.Mover).Keys
	return turnsAlone && len(keys[sim.TurnKeys]) == 0 || strafesAlone && len(keys[sim.SidestepKeys]) == 0
}

func (b *Builder) runningOrder() Order {
	state := &b.actor.MoveTo
	detail := b.work.Deck.World().Order(b.role)
	m := Order{Term: orderNames[state.Type], Status: b.orderStatus()}
	if state.Type == sim.TurnToObject || state.Type == sim.TurnToHeading {
		m.Title = "Turning to " + cmp.Or(detail.Target, "a heading")
		m.Stages.Names[0] = b.turnLeftToDo()
		return m
	}

	m.Title = "Going to " + cmp.Or(detail.Target, "a point")
	if detail.Retreats {
		m.Title = "Moving away from " + cmp.Or(detail.Target, "a point")
	}
	m.Figure = b.distanceTo(detail)
	m.Stages = b.moveStages()
	return m
}

// moveStages lists a move-to's plan: a turn, the move, and perhaps a last turn. The frame has only what is left of it.
func (b *Builder) moveStages() Stages {
	nodes := b.actor.MoveTo.Nodes
	stages := Stages{Names: [6]string{"turn", "move"}}
	switch {
	case len(nodes) > 0 && nodes[0] == sim.MoveNode:
		stages.Done = 1
	case len(nodes) > 1:
		stages.Names[0] = b.turnLeftToDo()
	default:
		stages.Done = 2
		stages.Names[2] = b.turnLeftToDo()
	}
	if len(nodes) > 1 && nodes[len(nodes)-1] != sim.MoveNode {
		stages.Names[2] = "last turn"
	}
	return stages
}

// turnLeftToDo says how far the order's present node has yet to turn. The node itself is a heading.
func (b *Builder) turnLeftToDo() string {
	nodes := b.actor.MoveTo.Nodes
	if len(nodes) == 0 {
		return "turn"
	}
	degrees := math.Round(math.Remainder(float64(nodes[0])-float64(b.actor.Heading), 360))
	switch {
	case degrees == 0:
		return "turn under 1°"
	case degrees < 0 && degrees > -180:
		return fmt.Sprintf("turn %.0f° left", -degrees)
	default:
		return fmt.Sprintf("turn %.0f° right", math.Abs(degrees))
	}
}

// distanceTo is measured as the stage shows it. The order's own figure is to the target's
// last report, and drops to about minus a body's height once the two touch.
func (b *Builder) distanceTo(order sim.OrderDetail) string {
	for _, target := range b.frame.Targets {
		if target.Name != order.Target {
			continue
		}
		gap := target.Position.Sub(b.actor.Position).Len() - target.Radius - sim.HumanRadius
		if gap < 0 {
			return "overlap " + viz.Fixed(-gap, 2) + " m"
		}
		return "gap " + viz.Fixed(gap, 2) + " m"
	}
	return viz.Fixed(order.Goal.Sub(b.actor.Position).Len(), 2) + " m away"
}

// orderStatus says what the running order is doing.
func (b *Builder) orderStatus() string {
	state := &b.actor.MoveTo
	detail := b.work.Deck.World().Order(b.role)
	switch {
	case detail.WaitsForFloor:
		return "Waits for the body to land."
	case len(state.Nodes) == 0:
		return "Waits for the target to report where it is."
	case state.Nodes[0] == sim.MoveNode:
		return moveStatus(state, detail)
	}

	turn := "to a heading of " + viz.Fixed(float32(state.Nodes[0]), 1) + "°."
	switch {
	case detail.WaitsForQueue:
		return "Waits for pending_motions to empty, and then turns " + turn
	case state.Command == motion.NoCommand:
		return "In the next tick it turns " + turn
	default:
		return "The client turns by itself, " + turn
	}
}

func moveStatus(state *sim.OrderState, detail sim.OrderDetail) string {
	pace := "Walks"
	if detail.HoldKey == motion.KeyRun {
		pace = "Runs"
	}
	status := fmt.Sprintf("%s, by the order's own hold key (%v), not the player's.", pace, detail.HoldKey)
	switch {
	case state.FailCount > 0:
		return status + " It makes too little headway, but does not give up."
	case detail.WaitsForQueue:
		return status + " It cannot steer until pending_motions is empty."
	case state.Aux == motion.TurnLeft:
		return status + " It steers left."
	case state.Aux == motion.TurnRight:
		return status + " It steers right."
	default:
		return status
	}
}

func (b *Builder) stick() Order {
	seconds := b.work.Deck.World().Order(b.role).StickSeconds
	return Order{
		Title:  "Stuck to " + b.actor.StuckTo,
		Term:   "StickyManager",
		Figure: "at most " + viz.Fixed(max(seconds, 0), 1) + " s more",
		Status: "Each tick pulls the body to just in front of the target, facing it. Keys do not end that.",
	}
}

// lastEnding says for a moment how the mover's last order or stick ended, and what follows.
func (b *Builder) lastEnding() Order {
	run := b.work.Deck.Tape()
	now := b.work.Deck.Tick()
	isRecent := func(end sim.Tick) bool { return end <= now && now-end <= orderShownFor }

	order, hasOrder := lastOf(tape.UpTo(run.Orders, now, func(o *tape.Order) sim.Tick { return o.From }))
	stick, hasStick := lastOf(tape.UpTo(run.Sticks, now, func(s *tape.NamedSpan) sim.Tick { return s.From }))
	switch {
	case hasStick && isRecent(stick.To) && stick.To > order.To:
		return b.endedStick(stick)
	case hasOrder && isRecent(order.To):
		return b.endedOrder(order)
	default:
		return Order{}
	}
}

func lastOf[T any](list []T) (last T, ok bool) {
	if len(list) == 0 {
		return last, false
	}
	return list[len(list)-1], true
}

func (b *Builder) endedStick(stick tape.NamedSpan) Order {
	cause := "A stick lasts a second, or until an action such as the swing ends."
	for _, e := range b.eventsBetween(stick.To, stick.To) {
		if isServers(e) || e.Verb == sim.Teleport || e.Target == stick.Name && e.Verb != sim.TargetMoves {
			cause = b.endedBy(e)
		}
	}
	return Order{Title: "No longer stuck to " + stick.Name, Term: "StickyManager", Status: cause + " " + b.whoHasControl()}
}

func (b *Builder) endedOrder(order tape.Order) Order {
	isTurn := order.Type == sim.TurnToObject || order.Type == sim.TurnToHeading
	m := Order{Term: orderNames[order.Type], Figure: "ended with " + order.Code.String(), HasFailed: order.Code != motion.OK}
	switch {
	case isTurn && m.HasFailed:
		m.Title = "Stopped turning to " + cmp.Or(order.Target, "a heading")
	case isTurn:
		m.Title = "Turned to " + cmp.Or(order.Target, "a heading")
	case m.HasFailed:
		m.Title = "Stopped on the way"
	default:
		m.Title = "Arrived"
	}
	m.Status = b.causeOfEnd(order) + " " + b.afterOrder(order)
	return m
}

func (b *Builder) causeOfEnd(order tape.Order) string {
	switch {
	case order.Code == motion.OK:
		return "The order is done."
	case order.Code == motion.WentTooFar:
		return "The body has gone as far as the order allows."
	case order.EndedBy != tape.NoEvent && order.EndedBy != order.First:
		return b.endedBy(b.work.Deck.Scenario().Events[order.EndedBy])
	default:
		return "It could not go on: " + order.Code.Meaning() + "."
	}
}

// endedBy names the event that cut something short.
func (b *Builder) endedBy(e sim.Event) string {
	cause := "“" + e.String() + "”"
	switch e.Verb {
	case sim.Down, sim.Up, sim.Tap:
		cause = "the " + b.work.Keyboard.Keymap().Label(e.Control) + " key"
	case sim.Server:
		cause = "the server's " + e.Command.String()
	case sim.MoveTo, sim.TurnTo:
		cause = "a new order"
	case sim.Teleport:
		cause = "a teleport"
	case sim.TargetTeleports:
		cause = "the target's teleport"
	case sim.TargetLeaves:
		cause = "the target's leaving"
	default:
		// The script's own words will do.
	}
	return "Ended by " + cause + "."
}

// afterOrder says what follows an order that has ended.
func (b *Builder) afterOrder(order tape.Order) string {
	events := b.work.Deck.Scenario().Events
	for _, e := range b.eventsBetween(order.To+1, order.To+orderShownFor) {
		if e.Verb == sim.Server {
			return "Next, the server orders " + e.Command.String() + "."
		}
	}
	if order.Code != motion.OK && events[order.First].Options.Preset == sim.ChargePreset {
		return "No swing follows. " + b.whoHasControl()
	}
	return b.whoHasControl()
}

// whoHasControl says what moves the player once the server is done.
func (b *Builder) whoHasControl() string {
	mover := b.work.Deck.World().Detail(sim.Mover)
	keysHeld := len(mover.Keys[sim.ForwardKeys]) + len(mover.Keys[sim.TurnKeys]) + len(mover.Keys[sim.SidestepKeys])
	switch {
	case b.frame.Interp.Forward == motion.Dead:
		return "The character is dead."
	case !mover.ServerControlled:
		return "The keys have control again."
	case keysHeld > 0:
		return "The held keys take over once pending_motions is empty."
	default:
		return "The server keeps control until a key is pressed."
	}
}

// eventsBetween lists the run's events from one tick to another, both included.
func (b *Builder) eventsBetween(from, to sim.Tick) []sim.Event {
	run := b.work.Deck.Tape()
	return run.Scenario().Events[run.EventsUpTo(from-1):run.EventsUpTo(to)]
}

func isServers(e sim.Event) bool {
	return e.Verb == sim.Server || e.Verb == sim.MoveTo || e.Verb == sim.TurnTo
}
