package source

import (
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// statement points at something in a scenario that takes a timed line.
type statement struct {
	tick  sim.Tick
	index int32 // in the scenario's list of that kind
	kind  kind
}

// statementsOf lists a scenario's timed statements in canonical order.
func statementsOf(s *scenario.Scenario, withEnd bool) []statement {
	events := make([]statement, len(s.Events))
	for i := range s.Events {
		events[i] = statement{tick: s.Events[i].Tick, index: int32(i), kind: eventKind}
	}
	marks := make([]statement, len(s.Marks))
	for i, mark := range s.Marks {
		marks[i] = statement{tick: mark.Tick, index: int32(i), kind: markKind}
	}
	expects := make([]statement, len(s.Expects))
	for i, expect := range s.Expects {
		expects[i] = statement{tick: expect.Tick, index: int32(i), kind: expectKind}
	}
	if withEnd {
		expects = merge(expects, []statement{{tick: s.End, kind: endKind}})
	}
	return merge(events, merge(marks, expects))
}

// merge joins two lists that are in order of tick. Within a tick, a comes first.
func merge(a, b []statement) []statement {
	merged := make([]statement, 0, len(a)+len(b))
	for _, st := range a {
		for len(b) > 0 && b[0].tick < st.tick {
			merged = append(merged, b[0])
			b = b[1:]
		}
		merged = append(merged, st)
	}
	return append(merged, b...)
}

// value is the statement as a line keeps it.
func (st statement) value(s *scenario.Scenario) any {
	switch st.kind {
	case eventKind:
		return st.event(s)
	case markKind:
		return st.mark(s)
	case expectKind:
		return st.expect(s)
	default:
		return nil
	}
}

// isSaidBy reports whether a line has the statement's value. Unlike value, it allocates nothing.
func (st statement) isSaidBy(l *line, s *scenario.Scenario) bool {
	if l.kind != st.kind {
		return false
	}
	switch value := l.value.(type) {
	case sim.Event:
		return value == st.event(s)
	case scenario.Mark:
		return value == st.mark(s)
	case scenario.Expect:
		return value == st.expect(s)
	default:
		return true
	}
}

func (st statement) event(s *scenario.Scenario) sim.Event {
	event := s.Events[st.index]
	event.Tick = 0
	return event
}

func (st statement) mark(s *scenario.Scenario) scenario.Mark {
	mark := s.Marks[st.index]
	mark.Tick = 0
	return mark
}

func (st statement) expect(s *scenario.Scenario) scenario.Expect {
	expect := s.Expects[st.index]
	expect.Tick = 0
	return expect
}

// wording is a line's value as the canonical text writes it.
func wording(value any) string {
	switch value := value.(type) {
	case sim.Event:
		return value.String()
	case scenario.Mark:
		return "mark " + text.Decimal(value.X) + " " + text.Decimal(value.Y)
	case scenario.Expect:
		return value.String()
	default:
		return "end"
	}
}

// keptWording is the words whose typed spelling may be kept. An order has none, as its words may come in any order.
func keptWording(value any) string {
	event, isEvent := value.(sim.Event)
	if isEvent && (event.Verb == sim.MoveTo || event.Verb == sim.TurnTo || event.AsForward || event.Target != "") {
		return ""
	}
	return wording(value)
}

// restate returns a line for the statement, made from old if that is not nil.
func (st statement) restate(old *line, s *scenario.Scenario) *line {
	isSame := old != nil && st.isSaidBy(old, s)
	if isSame && old.tick == st.tick {
		return old
	}
	l := &line{kind: st.kind, tick: st.tick}
	if isSame {
		l.value = old.value
	} else {
		l.value = st.value(s)
	}
	if old == nil || old.generated {
		l.text = canonicalTime(st.tick) + " " + wording(l.value)
		l.generated = true
		return l
	}

	l.text = old.text
	if !isSame {
		l.text = reword(l.text, keptWording(old.value), wording(l.value))
	}
	if old.tick != st.tick {
		l.text = retime(l.text, st.tick)
	}
	return l
}
