// Package inspector answers "why": about a value, a node or a refusal that was clicked, and about a tick's calls.
package inspector

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// PickedValue is a value that was clicked.
type PickedValue struct {
	Field     *field.Field
	Value     field.Value
	Tick      sim.Tick // where the playhead was
	ChangedAt sim.Tick
	Searching bool // for ChangedAt, which takes a while in a long run
}

// PickedNode is a node of pending_motions that was clicked.
type PickedNode struct {
	Life  sim.Life
	Waits string // what it waits for at the playhead, as a sentence; empty unless it is queued there

	role   sim.Role
	serial int
}

// PickedRefusal is a refusal that was clicked.
type PickedRefusal struct {
	Tick sim.Tick
}

// Inspector holds what was clicked, and its answer.
type Inspector struct {
	deck        *deck.Deck
	layout      *layout.Layout
	scheduler   jobs.Scheduler
	result      scenario.Expect // the one that was last chosen
	resultIndex int             // among the failures, which tells it from another with the same words
	trials      *trials
	value       *PickedValue
	node        *PickedNode
	refusal     *PickedRefusal
	pickedIn    *tape.Tape

	// The Why tab asks about four ticks in every frame, and each answer takes a replay. The latest is first.
	explained [4]explained
}

// New returns an inspector with nothing picked.
func New(d *deck.Deck, shown *layout.Layout, scheduler jobs.Scheduler) *Inspector {
	return &Inspector{deck: d, layout: shown, scheduler: scheduler}
}

// Value is the picked value, or nil.
func (i *Inspector) Value() *PickedValue { return i.value }

// Node is the picked node as it is at the playhead, or nil.
func (i *Inspector) Node() *PickedNode {
	if i.node != nil {
		i.node.follow(i.deck)
	}
	return i.node
}

// Refusal is the picked refusal, or nil.
func (i *Inspector) Refusal() *PickedRefusal { return i.refusal }

// HasPick reports whether anything is picked.
func (i *Inspector) HasPick() bool { return i.pickedIn != nil }

// PickRefusal explains the refusal at a tick.
func (i *Inspector) PickRefusal(tick sim.Tick) {
	i.layout.ShowRole(sim.Mover)
	i.layout.ShowTab(layout.WhyTab)
	i.Clear()
	i.refusal = &PickedRefusal{Tick: tick}
	i.pickedIn = i.deck.Tape()
}

// Clear forgets what was picked.
func (i *Inspector) Clear() {
	i.value = nil
	i.node = nil
	i.refusal = nil
	i.pickedIn = nil
}

// Sync forgets a pick in a run that has been replaced, and turns the panels away from an actor that has gone.
func (i *Inspector) Sync() {
	if !slices.Contains(RolesOf(i.deck.Scenario().Settings), i.layout.Role()) {
		i.layout.ShowRole(sim.Mover)
	}
	if i.pickedIn != i.deck.Tape() {
		i.Clear()
	}
}

// PickValue finds when a value of the actor that the panels show last changed. The playhead and the clock are left alone.
func (i *Inspector) PickValue(path string) {
	i.Sync()
	i.pick(ActorField(path, i.layout.Role()))
}

func (i *Inspector) pick(f *field.Field) {
	i.layout.ShowTab(layout.WhyTab)
	run := i.deck.Tape()
	picked := &PickedValue{Field: f, Value: f.Of(i.deck.World().Frame()), Tick: i.deck.Tick(), Searching: true}
	i.Clear()
	i.value = picked
	i.pickedIn = run

	onProgress := jobs.BackgroundProgress(i.scheduler, func() bool { return i.value == picked })
	i.scheduler.Start(func() {
		changedAt, err := run.LastChange(f, picked.Tick, onProgress)
		picked.ChangedAt = changedAt
		picked.Searching = err != nil
	})
}

// PickNode explains a node of the actor that the panels show. The serial counts its nodes from the start of the run.
func (i *Inspector) PickNode(serial int) {
	i.Sync()
	i.layout.ShowTab(layout.WhyTab)
	picked := &PickedNode{role: i.layout.Role(), serial: serial}
	if serial >= 0 && picked.follow(i.deck) {
		i.Clear()
		i.node = picked
		i.pickedIn = i.deck.Tape()
	}
}

// follow brings a node up to the playhead. It reports false if the node is neither queued there nor ever popped.
func (p *PickedNode) follow(d *deck.Deck) bool {
	place := p.serial - len(FinishedNodes(d, p.role))
	world := d.World()
	queued := world.Detail(p.role).Nodes
	isListed := place >= 0 && place < len(queued) // the detail has only the start of a long queue
	p.Waits = ""
	if isListed {
		p.Life = queued[place]
		p.Waits = describeWait(world, p.role, place)
	}

	finished := d.Tape().Nodes[p.role]
	isPopped := p.serial < len(finished)
	if isPopped {
		p.Life = d.Tape().Life(finished[p.serial]) // this also knows how the node will end
	}
	return isListed || isPopped
}

// FinishedNodes lists the nodes that an actor has popped up to the playhead, oldest first.
func FinishedNodes(d *deck.Deck, role sim.Role) []tape.Node {
	return tape.UpTo(d.Tape().Nodes[role], d.Tick(), func(node *tape.Node) sim.Tick {
		return node.Popped
	})
}

// RolesOf lists the actors that a run has.
func RolesOf(settings sim.Settings) []sim.Role {
	roles := []sim.Role{sim.Mover}
	if settings.HasServerCopy() {
		roles = append(roles, sim.ServerCopy)
	}
	if settings.HasObserver() {
		roles = append(roles, sim.Remote)
	}
	return roles
}

// ActorField is the field at a path within one actor's part of a frame.
func ActorField(path string, role sim.Role) *field.Field {
	prefixes := map[sim.Role]string{sim.Remote: "observer.", sim.ServerCopy: "server_copy."}
	return field.Must(prefixes[role] + path)
}

// describeWait says what stands between the node at a place in the queue and its MotionDone.
func describeWait(world *sim.World, role sim.Role, place int) string {
	detail := world.Detail(role)
	queue := world.Frame().Actor(role).PendingAnimations
	firstClip := -detail.ClipsEnded
	for _, ahead := range queue[:place] {
		firstClip += ahead.Count
	}
	pastLastClip := min(firstClip+queue[place].Count, len(detail.Clips))

	var reasons []string
	if place > 0 {
		reasons = append(reasons, "the "+report.Count(place, "node")+" ahead of it")
	}
	for clip := max(firstClip, 0); clip < pastLastClip; clip++ {
		reasons = append(reasons, "the end of the clip "+viz.ClipName(detail.Clips[clip]))
	}
	if len(reasons) == 0 {
		return "It waits for the next step, having no clip of its own."
	}
	return "It waits for " + strings.Join(reasons, ", then ") + "."
}

// Expectation says that the picked value is what it was, at the tick where it was picked.
func (p *PickedValue) Expectation(run *tape.Tape) scenario.Expect {
	exact := scenario.Expect{Tick: p.Tick, Field: p.Field.Path, Value: p.Value.String()}
	if p.Value.Kind != field.Real {
		return exact
	}
	rounded := exact
	rounded.Value = viz.Fixed(p.Value.Number, 3)
	// A value half-way between two roundings passes for neither.
	if !rounded.Check(run.At(p.Tick).Frame()).Passed {
		return exact
	}
	return rounded
}

// Explanation is the calls that an actor made in one tick.
type Explanation struct {
	Tick  sim.Tick
	Calls []*motion.Call
}

// question is all that an explanation depends on.
type question struct {
	run    *tape.Tape
	events int // a recording can add to its last tick
	tick   sim.Tick
	role   sim.Role
}

type explained struct {
	question
	answer Explanation
}

// Explain gives an actor's calls in a tick or, if that was a quiet one, in the last busy tick before it.
func (i *Inspector) Explain(tick sim.Tick, role sim.Role) Explanation {
	run := i.deck.Tape()
	asked := question{run: run, events: run.EventsUpTo(tick), tick: tick, role: role}

	index := slices.IndexFunc(i.explained[:], func(kept explained) bool { return kept.question == asked })
	if index < 0 {
		index = len(i.explained) - 1 // the oldest answer makes way
		busyTick, calls := run.Explain(tick, role)
		i.explained[index] = explained{question: asked, answer: Explanation{Tick: busyTick, Calls: calls}}
	}
	latest := i.explained[index]
	copy(i.explained[1:], i.explained[:index])
	i.explained[0] = latest
	return latest.answer
}
