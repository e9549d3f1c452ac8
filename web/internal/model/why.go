package model

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

// Why is the tab that shows the calls behind the present state.
type Why struct {
	Value *PickedValue
	Node  *PickedNode

	// Change is the calls that gave the picked value. None of the others is the same moment.
	Change *Moment

	// Latest is the last thing that happened, if that was only a consequence, such as a clip ending.
	// Cause is the last event. Both are nil before anything has happened.
	Latest, Cause *Moment

	// Refusal is the one that was clicked, or else the one that still stands. Neither of the others is the same moment.
	Refusal         *Moment
	IsRefusalPicked bool

	// Start is how the character was set up. It has rows only while nothing has happened since tick 0.
	Start CallTree
}

// Moment is the calls of one tick.
type Moment struct {
	Tick sim.Tick
	When string
	Tree CallTree
}

// PickedValue is about a value that was clicked.
type PickedValue struct {
	Path      string
	Story     string   // follows the path
	Tick      sim.Tick // where it was picked
	ChangedAt sim.Tick
	Searching bool // for that
}

// PickedNode is about a node that was clicked.
type PickedNode struct {
	Story          string
	Pushed, Popped sim.Tick
	IsPopped       bool
}

func (b *Builder) why() *Why {
	tick := b.work.Deck.Tick()
	if b.work.Deck.Running() {
		tick = b.detail.LastActive // a heartbeat would only flicker past
	}
	why := &Why{Value: b.pickedValue(), Node: b.pickedNode()}
	why.Change = b.change()
	if refusedAt, found := b.refusalTick(); found && !why.Change.isAt(refusedAt) {
		why.Refusal = b.moment(refusedAt)
		why.IsRefusalPicked = b.work.Inspector.Refusal() != nil
	}
	if eventTick, found := b.lastEventTick(tick); found && !why.has(eventTick) {
		why.Cause = b.moment(eventTick)
	}
	if latest := b.moment(tick); latest != nil && !why.has(latest.Tick) {
		why.Latest = latest
	}
	if b.detail.LastActive == 0 {
		why.Start = b.callTree(b.work.Deck.Scenario().ExplainStart(b.role))
	}
	return why
}

// change is nil for a value that has never changed, and while the panels show another actor than the value's.
func (b *Builder) change() *Moment {
	picked := b.work.Inspector.Value()
	if picked == nil || picked.Searching || picked.ChangedAt == 0 {
		return nil
	}
	if role, _ := inspector.SplitPath(picked.Field.Path); role != b.role {
		return nil
	}
	return b.moment(picked.ChangedAt)
}

func (w *Why) has(tick sim.Tick) bool {
	return w.Change.isAt(tick) || w.Refusal.isAt(tick) || w.Cause.isAt(tick)
}

func (m *Moment) isAt(tick sim.Tick) bool { return m != nil && m.Tick == tick }

// refusalTick is that of the refusal that was clicked, or else of the last one, if keys have only been released since.
func (b *Builder) refusalTick() (sim.Tick, bool) {
	if b.role != sim.Mover {
		return 0, false
	}
	if picked := b.work.Inspector.Refusal(); picked != nil {
		return picked.Tick, true
	}
	past := b.pastRefusals()
	if len(past) == 0 {
		return 0, false
	}
	last := past[len(past)-1].Tick
	isNoRelease := func(e sim.Event) bool { return e.Verb != sim.Up && e.Verb != sim.Blur }
	return last, !slices.ContainsFunc(b.eventsSince(last), isNoRelease)
}

// lastEventTick is the tick of the mover's latest event up to a tick. The observer has no events of its own.
func (b *Builder) lastEventTick(tick sim.Tick) (sim.Tick, bool) {
	count := b.work.Deck.Tape().EventsUpTo(tick)
	if count == 0 || b.role != sim.Mover {
		return 0, false
	}
	return b.work.Deck.Scenario().Events[count-1].Tick, true
}

func (b *Builder) moment(tick sim.Tick) *Moment {
	explained := b.work.Inspector.Explain(tick, b.role)
	if len(explained.Calls) == 0 {
		return nil
	}
	return &Moment{Tick: explained.Tick, When: report.Moment(explained.Tick), Tree: b.callTree(explained.Calls)}
}

func (b *Builder) pickedValue() *PickedValue {
	picked := b.work.Inspector.Value()
	if picked == nil {
		return nil
	}
	story := fmt.Sprintf(" is %s at tick %d", picked.Value.Rounded(field.Decimals), picked.Tick)
	switch {
	case picked.Searching:
		story += ". Looking for its last change…"
	case picked.ChangedAt == 0:
		story += ", and has been since the start."
	case picked.ChangedAt == picked.Tick:
		story += ", and changed in that tick."
	default:
		story += fmt.Sprintf(", and has been since tick %d.", picked.ChangedAt)
	}
	return &PickedValue{
		Path:      picked.Field.Path,
		Story:     story,
		Tick:      picked.Tick,
		ChangedAt: picked.ChangedAt,
		Searching: picked.Searching,
	}
}

func (b *Builder) pickedNode() *PickedNode {
	picked := b.work.Inspector.Node()
	if picked == nil {
		return nil
	}
	life := picked.Life
	return &PickedNode{
		Story:    report.Life(life) + " " + picked.Waits,
		Pushed:   life.Pushed,
		Popped:   life.Popped,
		IsPopped: life.PoppedBy != "",
	}
}

// mostRows is how many lines of a tree are ever drawn. That reaches the refusal of a seventh emote in one tick.
const mostRows = 200

// CallTree is the calls of one tick, a line to each.
type CallTree struct {
	Rows    []CallRow
	Omitted string // says how many more there are, if there are any
}

// CallRow is a call, a question, a check or a note.
type CallRow struct {
	Kind       motion.CallKind
	Depth      int
	Label      string
	Term       string
	Result     string
	ResultTerm string // set if the result is a refusal
}

func (b *Builder) callTree(calls []*motion.Call) CallTree {
	all := report.Rows(calls)
	// A failed check is what the reader is looking for, so the tree goes on that far.
	failed := slices.IndexFunc(firstOf(all, mostRows), func(row report.Row) bool { return row.Kind == motion.KindFailed })
	shown := firstOf(all, max(b.rowLimit(), failed+1))
	tree := CallTree{Omitted: b.omitted(len(all) - len(shown))}
	for _, row := range shown {
		line := CallRow{Kind: row.Kind, Depth: row.Depth(), Label: row.Label(), Term: row.Name, Result: row.Result}
		if row.Name == "flags" {
			line.Term = row.Detail
		}
		if row.Code != motion.OK {
			line.ResultTerm = row.Code.String()
		}
		if row.Result == motion.NotModelled {
			line.ResultTerm = motion.NotModelled
		}
		tree.Rows = append(tree.Rows, line)
	}
	return tree
}

// rowLimit is how many lines of a tree are drawn. While the clock runs,
// trees change too often to be scrolled through, so that is only what fits in view.
func (b *Builder) rowLimit() int {
	const inTallTab, inShortTab = 50, 20
	switch {
	case !b.work.Deck.Running():
		return mostRows
	case b.work.Layout.TallTab():
		return inTallTab
	default:
		return inShortTab
	}
}

func (b *Builder) omitted(lines int) string {
	if lines == 0 {
		return ""
	}
	more := "and " + report.Count(lines, "more line")
	if b.work.Deck.Running() {
		return more + "; pause to see them"
	}
	return more + "; motionlab explain prints them all"
}
