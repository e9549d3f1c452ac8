// Package tape is a scenario being played, with an index of what happened in
// it for the timeline. The index records changes, never whole frames.
package tape

import (
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Tape is a run and its index. Every list is in order of tick.
type Tape struct {
	End sim.Tick

	Presses  [sim.Stop + 1][]Span // by control
	Commands []Span               // the events that are not presses
	Running  []Span               // while the hold key is Run
	Air      []Span
	Nodes    [2][]sim.Life // the finished ones, by role
	Queued   []sim.Life    // the mover's nodes that outlast the run
	Refusals []Refusal
	Messages []Message
	Results  []scenario.Result

	Speed, Height, Gap Series  // over the ground; above it; to the observer
	Paths              [2]Path // by role

	scenario *scenario.Scenario
	player   *sim.Player
	frame    sim.Frame
	seen     seen
}

// Refusal is a refusal with its tick.
type Refusal struct {
	Tick sim.Tick
	sim.Refusal
}

// Message is one that the mover sent or the observer received.
type Message struct {
	Tick sim.Tick
	sim.Message
}

// seen is how much of the present tick's lists the index has taken, and how many events in all.
type seen struct {
	tick                     sim.Tick
	refusals, sent, received int
	finished                 [2]int
	events                   int
}

// New plays the whole scenario, which the tape then owns.
func New(s *scenario.Scenario) *Tape {
	t := &Tape{scenario: s, seen: seen{tick: -1}}
	t.player = sim.NewPlayer(s.Script, t.watch)
	t.playTo(s.LastTick())
	for _, e := range s.Expects {
		t.Results = append(t.Results, e.Check(t.At(e.Tick).Frame()))
	}
	return t
}

// At returns the world at a tick. It is valid until the next call on the tape.
func (t *Tape) At(tick sim.Tick) *sim.World { return t.player.Seek(min(tick, t.End)) }

// Explain returns the calls that an actor made in a tick, or in the last busy one before it.
func (t *Tape) Explain(tick sim.Tick, role sim.Role) (busy sim.Tick, calls []*motion.Call) {
	return t.player.ExplainLatest(min(tick, t.End), role)
}

// Twin plays the same input under other rules and settings.
func (t *Tape) Twin(rules motion.Rules, settings sim.Settings) *Tape {
	script := t.scenario.Script
	script.Rules = rules
	script.Settings = settings
	script.Events = slices.Clone(script.Events)
	return New(&scenario.Scenario{Script: script, End: t.End, HasEnd: true})
}

// Scenario is what the tape plays. Callers must not change it: Annotate, Append and Extend do that.
func (t *Tape) Scenario() *scenario.Scenario { return t.scenario }

// Annotate changes the title and the note, which no frame depends on.
func (t *Tape) Annotate(title, note string) {
	t.scenario.Title = title
	t.scenario.Note = note
}

// Extend plays on, so that the run and its scenario end no sooner than the given tick.
func (t *Tape) Extend(end sim.Tick) {
	t.playTo(end)
	t.scenario.End = t.End
	t.scenario.HasEnd = true
}

func (t *Tape) playTo(end sim.Tick) {
	t.End = max(t.End, end)
	w := t.At(t.End)
	if t.Queued = nil; len(t.frame.PendingMotions) > 0 {
		t.Queued = w.Detail(sim.Mover).Nodes
	}
}

// Append adds an event at or after the end, and plays up to it.
func (t *Tape) Append(e sim.Event) error {
	if err := t.player.Append(e); err != nil {
		return err
	}
	t.scenario.Events = append(t.scenario.Events, e)
	t.Extend(e.Tick)
	return nil
}

// watch indexes what one step or one event has changed.
func (t *Tape) watch(w *sim.World) {
	f := &t.frame
	if w.View(f); f.Tick == t.seen.tick {
		t.indexEvent(w.Held())
	} else {
		t.seen = seen{tick: f.Tick, events: t.seen.events}
	}
	t.Running = mark(t.Running, f.Raw.HoldKey == motion.KeyRun, f.Tick)
	t.Air = mark(t.Air, !f.Grounded, f.Tick)
	for _, r := range fresh(f.Refusals, &t.seen.refusals) {
		t.Refusals = append(t.Refusals, Refusal{f.Tick, r})
	}
	t.indexActor(w, sim.Mover, f, fresh(f.Sent, &t.seen.sent))
	t.Speed.add(f.Tick, GroundSpeed(f))
	t.Height.add(f.Tick, f.Position[2])
	if o := f.Observer; o != nil {
		t.indexActor(w, sim.Remote, o, fresh(o.Received, &t.seen.received))
		t.Gap.add(f.Tick, float32(math.Round(exact.Length(f.Position.Sub(o.Position))*100)/100))
	}
}

func (t *Tape) indexActor(w *sim.World, role sim.Role, f *sim.Frame, messages []sim.Message) {
	t.Nodes[role] = append(t.Nodes[role], fresh(w.Finished(role), &t.seen.finished[role])...)
	t.Paths[role].Add(Point{Tick: f.Tick, X: f.Position[0], Y: f.Position[1]})
	for _, m := range messages {
		t.Messages = append(t.Messages, Message{f.Tick, sim.Message{Kind: m.Kind, Bytes: slices.Clone(m.Bytes)}})
	}
}

// fresh returns the items beyond those already taken, and counts them as taken.
func fresh[T any](items []T, taken *int) []T {
	rest := items[*taken:]
	*taken = len(items)
	return rest
}

func (t *Tape) indexEvent(held sim.Controls) {
	i := t.seen.events
	t.seen.events++
	e := t.scenario.Events[i]
	instant := Span{e.Tick, e.Tick, i, i}
	for c, spans := range t.Presses {
		wasHeld, isHeld := isOpen(spans), held.Has(sim.Control(c))
		spans = mark(spans, isHeld, e.Tick)
		switch last := len(spans) - 1; {
		case isHeld && !wasHeld:
			spans[last].First = i
		case e.Control != sim.Control(c):
		case e.Verb == sim.Tap && !wasHeld:
			spans = append(spans, instant)
		case e.Verb == sim.Up && last >= 0 && spans[last].Last == NoEvent:
			spans[last].Last = i // also where a full stop ended the press sooner
		}
		t.Presses[c] = spans
	}
	if e.Verb != sim.Down && e.Verb != sim.Up && e.Verb != sim.Tap {
		t.Commands = append(t.Commands, instant)
	}
}

// GroundSpeed is the level speed from the animation and the physics together, in m/s.
func GroundSpeed(f *sim.Frame) float32 {
	x, y := float64(f.GroundVelocity[0]), float64(f.GroundVelocity[1])
	if v := f.PhysicsVelocity; v[0] != 0 || v[1] != 0 {
		x, y = exact.Clockwise(x, y, float64(f.Heading)*math.Pi/180)
		x, y = x+float64(v[0]), y+float64(v[1])
	}
	return float32(exact.Hypot(x, y, 0))
}

// UpTo returns the items, in order of tick, that are not after the given one.
func UpTo[T any](items []T, tick sim.Tick, tickOf func(*T) sim.Tick) []T {
	return items[:sort.Search(len(items), func(i int) bool { return tickOf(&items[i]) > tick })]
}

// EventsUpTo counts the events that are not after a tick.
func (t *Tape) EventsUpTo(tick sim.Tick) int {
	return len(UpTo(t.scenario.Events, tick, func(e *sim.Event) sim.Tick { return e.Tick }))
}

// LastChange is the tick, at or before the given one, in which a field took the value that it has there.
func (t *Tape) LastChange(f *field.Field, tick sim.Tick) sim.Tick {
	var frame sim.Frame
	valueAt := func(tick sim.Tick) field.Value {
		t.At(tick).View(&frame)
		return f.Of(&frame)
	}
	// Playing only runs forward, so search ever longer stretches, latest first.
	want := valueAt(tick)
	for length := sim.Second; tick > 0; length *= 2 {
		from, changed := max(tick-length, 0), sim.Tick(0)
		for at := from; at < tick; at++ {
			if valueAt(at) != want {
				changed = at + 1
			}
		}
		if changed > 0 {
			return changed
		}
		tick = from
	}
	return 0
}
