// Package tape plays a scenario and keeps an index of what happened in it, such as a
// timeline needs: presses, orders, queue nodes, messages and paths. The index records
// changes, never whole frames. [Tape.At] gives the world at any tick.
package tape

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Tape is a run and its index. The exported fields are for reading, and every list is in order of tick.
// It is not safe for concurrent use, but while one of its methods calls onProgress, the tape may be read
// and added to. That method's result is for the run as it was when the call began.
type Tape struct {
	End sim.Tick // the last tick played

	Presses  [sim.Stop + 1][]Span // by control
	Commands []Span               // the events that are not presses
	Running  []Span               // while the hold key is Run
	Air      []Span               // while the mover is off the ground
	Nodes    [roleCount][]Node    // the finished ones, by role
	Queued   []sim.Life           // the mover's nodes that outlast the run, up to sim.DetailLimit
	Refusals []Refusal
	Messages []Message
	Results  []scenario.Result // of the scenario's expectations

	QueueLength  Series // how many nodes the mover's queue holds as each tick ends
	LongestQueue int    // the most that it has held after any step or event

	Orders []Order     // the mover's
	Casts  []Cast      // likewise
	Waits  []Span      // while a turn of its order waits for pending_motions to empty
	Sticks []NamedSpan // while it is stuck, by the target's name
	Holds  []NamedSpan // while its body is held back, by [sim.Frame.HeldBy]

	// Usage is what the run has asked of its motion table, unless that is the built-in one.
	Usage sim.TableUsage
	// MovesByEstimate is set once the mover has been carried along by a clip whose figures are a guess.
	MovesByEstimate bool

	Speed  Series          // m/s over the ground
	Height Series          // metres
	Gap    Series          // metres from the mover to the observer's copy
	Paths  [roleCount]Path // by role

	scenario *scenario.Scenario
	player   *sim.Player
	latest   sim.Frame // the last one indexed
	indexed  indexed
	onFrame  func(*sim.Frame) // nil once the scenario has been played
	carried  int              // how many of the lookups the scenario has been given
	words    []string         // those that the nodes refer to
	causes   causes           // likewise
}

const roleCount = sim.ServerCopy + 1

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

// New plays the whole scenario, which the tape then owns.
func New(s *scenario.Scenario) *Tape {
	t, _ := Play(s, nil) // only cancelling can fail
	return t
}

// Play is New for a run that may be long: it reports its progress, and can be cancelled.
// Given an onProgress, it refuses a run that is too heavy, as [sim.Player.SeekWith] does.
func Play(s *scenario.Scenario, onProgress progress.Func) (*Tape, error) {
	return PlayWith(s, nil, onProgress)
}

// PlayWith is Play that also calls onFrame, unless that is nil, with the frame of each tick, in order.
func PlayWith(s *scenario.Scenario, onFrame func(*sim.Frame), onProgress progress.Func) (*Tape, error) {
	t := &Tape{scenario: s, indexed: indexed{tick: -1}, onFrame: onFrame}
	t.player = sim.NewPlayer(s.Script, t.observe)

	// The expectations come first, since finding a natural end plays past them.
	var frame sim.Frame
	lastExpected := lastExpectedTick(s)
	for i, expect := range s.Expects {
		tick := min(expect.Tick, lastExpected)
		atTick := onProgress.At(int(tick), int(lastExpected))
		if err := viewAt(t.player, tick, &frame, atTick); err != nil {
			return nil, err
		}
		if err := atTick.Every(i, len(s.Expects)); err != nil {
			return nil, err
		}
		t.Results = append(t.Results, expect.Check(&frame))
	}

	end, err := s.LastTickBy(t.player, onProgress)
	if err != nil {
		return nil, err
	}
	if _, err := t.player.SeekWith(end, onProgress); err != nil {
		return nil, err
	}
	t.onFrame = nil
	t.playTo(end)
	return t, nil
}

// lastExpectedTick is the last tick at which an expectation is checked. One after the end is checked at the end.
func lastExpectedTick(s *scenario.Scenario) sim.Tick {
	if s.HasEnd || len(s.Expects) == 0 {
		return s.End
	}
	return min(s.Expects[len(s.Expects)-1].Tick, scenario.MaxTick)
}

// At returns the world at a tick. It is valid until the next call on the tape.
func (t *Tape) At(tick sim.Tick) *sim.World {
	return t.player.Seek(min(tick, t.End))
}

// Explain returns the calls that an actor made in a tick, or in the last busy one before it.
// Of a tick with very many events it gives only the first; see [sim.Player.ExplainBriefly].
func (t *Tape) Explain(tick sim.Tick, role sim.Role) (busy sim.Tick, calls []*motion.Call) {
	return t.player.ExplainBriefly(min(tick, t.End), role)
}

// Twin makes a comparison: the same events and motion table, played under other rules and settings.
func (t *Tape) Twin(rules motion.Rules, settings sim.Settings, onProgress progress.Func) (*Tape, error) {
	script := t.scenario.Script
	script.Rules = rules
	script.Settings = settings
	script.Events = slices.Clone(script.Events)
	return Play(&scenario.Scenario{Script: script, End: t.End, HasEnd: true}, onProgress)
}

// Scenario is what the tape plays. Callers must not change it: Annotate, Append and Extend do that.
// Its table carries every entry that the run has taken from a game file.
func (t *Tape) Scenario() *scenario.Scenario { return t.scenario }

// Annotate changes the title and the note, which no frame depends on.
func (t *Tape) Annotate(title, note string) {
	t.scenario.Title = title
	t.scenario.Note = note
}

// SetLesson changes the lines of the scenario's lesson, which no frame depends on either.
func (t *Tape) SetLesson(lesson string) { t.scenario.Lesson = lesson }

// Extend plays on, so that the run and its scenario end no sooner than the given tick.
func (t *Tape) Extend(end sim.Tick) {
	t.playTo(end)
	t.scenario.End = t.End
	t.scenario.HasEnd = true
}

func (t *Tape) playTo(end sim.Tick) {
	t.End = max(t.End, end)
	world := t.At(t.End)

	t.carryLookups()

	t.Queued = nil
	if len(t.latest.PendingMotions) > 0 { // Detail allocates, and this runs in every tick of live play
		t.Queued = world.Detail(sim.Mover).Nodes
	}
}

// carryLookups adds to the scenario's table the entries that the run took from a game file, so that it plays without one.
func (t *Tape) carryLookups() {
	if t.Usage.Count() == t.carried {
		return
	}
	t.carried = t.Usage.Count()
	t.scenario.Table = t.Usage.AddTo(t.scenario.Table)
}

// Append adds an event at or after the end, and plays up to it.
func (t *Tape) Append(e sim.Event) error {
	if err := t.player.Append(e); err != nil {
		return err
	}
	t.scenario.Events = append(t.scenario.Events, e)
	t.Extend(e.Tick)

	// A frame follows the events of its tick, so this one may change what is found there.
	for i := len(t.Results) - 1; i >= 0 && t.Results[i].Tick >= e.Tick; i-- {
		if t.Results[i].Tick == e.Tick {
			t.Results[i] = t.Results[i].Check(t.At(e.Tick).Frame())
		}
	}
	return nil
}

// EventsUpTo counts the events that are not after a tick.
func (t *Tape) EventsUpTo(tick sim.Tick) int {
	past := UpTo(t.scenario.Events, tick, func(e *sim.Event) sim.Tick { return e.Tick })
	return len(past)
}

// LastChange is the tick, at or before the given one, in which a field took the value that it has there.
func (t *Tape) LastChange(f *field.Field, tick sim.Tick, onProgress progress.Func) (sim.Tick, error) {
	tick = min(tick, t.End)
	player := t.player.Fork()
	var frame sim.Frame
	searched := 0
	valueAt := func(at sim.Tick) (field.Value, error) {
		if err := viewAt(player, at, &frame, onProgress.At(searched, int(tick)+1)); err != nil {
			return field.Value{}, err
		}
		searched++
		return f.Of(&frame), nil
	}
	latest, err := valueAt(tick)
	if err != nil {
		return 0, err
	}

	// Playing only runs forward, so search ever longer stretches, the latest first.
	end := tick
	for length := sim.Second; end > 0; length *= 2 {
		start := max(end-length, 0)
		var changed sim.Tick
		for at := start; at < end; at++ {
			value, err := valueAt(at)
			if err != nil {
				return 0, err
			}
			if value != latest {
				changed = at + 1
			}
		}
		if changed > 0 {
			return changed, nil
		}
		end = start
	}
	return 0, nil
}
