package source

import (
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	none = -1 // in place of an index or a position

	shiftProbes   = 4  // how many statements are looked up to guess how far all times have shifted
	convincingRun = 32 // how many equal statements in a row confirm one such guess
)

// matching pairs a document's timed lines with the statements of a new scenario, in linear time.
type matching struct {
	old        *document
	s          *scenario.Scenario
	statements []statement

	shift  sim.Tick // how far all times have moved, as in a trim
	lineOf []int32  // for each statement, an index into old.timed, or none
	isUsed []bool   // for each of old.timed
}

func match(old *document, s *scenario.Scenario, statements []statement) *matching {
	m := &matching{old: old, s: s, statements: statements}
	m.lineOf = make([]int32, len(statements))
	for i := range m.lineOf {
		m.lineOf[i] = none
	}
	m.isUsed = make([]bool, len(old.timed))

	m.shift = m.findShift()
	m.walk(m.shift, m.pair)
	for _, likenessOf := range likenesses {
		m.pairLeftovers(likenessOf)
	}
	return m
}

func (m *matching) pair(oldIndex, newIndex int) {
	m.lineOf[newIndex] = int32(oldIndex)
	m.isUsed[oldIndex] = true
}

func (m *matching) isSame(oldIndex, newIndex int, shift sim.Tick) bool {
	l := m.old.timedLine(oldIndex)
	st := m.statements[newIndex]
	return l.tick+shift == st.tick && st.isSaidBy(l, m.s)
}

// walk goes through both lists in step, and reports the pairs that are equal. It may miss some in a tick that changed.
func (m *matching) walk(shift sim.Tick, onSame func(oldIndex, newIndex int)) {
	oldIndex, newIndex := 0, 0
	for oldIndex < len(m.old.timed) && newIndex < len(m.statements) {
		switch {
		case m.isSame(oldIndex, newIndex, shift):
			onSame(oldIndex, newIndex)
			oldIndex++
			newIndex++
		case m.old.timedLine(oldIndex).tick+shift <= m.statements[newIndex].tick:
			oldIndex++
		default:
			newIndex++
		}
	}
}

func (m *matching) countSame(shift sim.Tick) int {
	count := 0
	m.walk(shift, func(int, int) { count++ })
	return count
}

// findShift returns the shift of all times under which the most lines match.
// Without it, a trim of evenly spaced taps would leave each comment on another tap.
func (m *matching) findShift() sim.Tick {
	bestCount := m.countSame(0)
	unexplained := min(len(m.old.timed), len(m.statements)) - bestCount
	if unexplained == 0 {
		return 0
	}

	endShift := sim.Tick(0)
	end := m.old.endIndex()
	if end != none && m.s.HasEnd {
		endShift = m.s.End - m.old.timedLine(end).tick
	}
	const eventsInPress = 2
	isDrag := endShift == 0 && len(m.old.timed) == len(m.statements) && unexplained <= eventsInPress
	isRecording := endShift > 0 && unexplained == 1
	if isDrag || isRecording {
		return 0
	}

	guesses := []sim.Tick{endShift}
	for probe := range shiftProbes {
		guesses = append(guesses, m.guessShift(len(m.statements)*(2*probe+1)/(2*shiftProbes)))
	}
	best := sim.Tick(0)
	for _, guess := range guesses {
		if guess == 0 || guess == best {
			continue
		}
		count := m.countSame(guess)
		if count > bestCount {
			best, bestCount = guess, count
		}
	}
	return best
}

// guessShift finds where the old lines best repeat the statements from newIndex on.
func (m *matching) guessShift(newIndex int) sim.Tick {
	best, bestRun := sim.Tick(0), 0
	for oldIndex := range m.old.timed {
		shift := m.statements[newIndex].tick - m.old.timedLine(oldIndex).tick
		limit := min(convincingRun, len(m.old.timed)-oldIndex, len(m.statements)-newIndex)
		run := 0
		for run < limit && m.isSame(oldIndex+run, newIndex+run, shift) {
			run++
		}
		if run == convincingRun {
			return shift
		}
		if run > bestRun {
			best, bestRun = shift, run
		}
	}
	return best
}

// likeness is what a line and a statement must have in common to be paired.
type likeness struct {
	kind scenario.LineKind
	tick sim.Tick
	what any
}

// likenesses are tried in order, from the strictest. Each takes the whole of a statement, and leaves out what may differ.
var likenesses = []func(whole likeness) likeness{
	func(l likeness) likeness { return l },
	func(l likeness) likeness { return likeness{kind: l.kind, what: l.what} }, // moved
	func(l likeness) likeness { return likeness{kind: l.kind, tick: l.tick, what: subjectOf(l.what)} },
	func(l likeness) likeness { // such as a tap that became a hold
		if l.kind == scenario.EventLine {
			l.what = nil
		}
		return l
	},
}

// subjectOf returns the part of a value that stays when its operands are edited.
func subjectOf(value any) any {
	switch value := value.(type) {
	case sim.Event:
		if value.Verb == sim.Set {
			return value.Change.Setting()
		}
		return value.Verb
	case scenario.Expect:
		return value.Field
	default:
		return nil
	}
}

// candidates are the unpaired lines and statements of one likeness, as indexes in order of time.
type candidates struct {
	lines, statements []int
}

func (m *matching) pairLeftovers(likenessOf func(likeness) likeness) {
	var unpaired []int
	for i, oldIndex := range m.lineOf {
		if oldIndex == none {
			unpaired = append(unpaired, i)
		}
	}
	paired := len(m.lineOf) - len(unpaired)
	if len(unpaired) == 0 || paired == len(m.isUsed) {
		return
	}

	groups := map[likeness]*candidates{}
	for _, i := range unpaired {
		st := m.statements[i]
		key := likenessOf(likeness{kind: st.kind, tick: st.tick, what: st.value(m.s)})
		if groups[key] == nil {
			groups[key] = &candidates{}
		}
		groups[key].statements = append(groups[key].statements, i)
	}
	for i, isUsed := range m.isUsed {
		if isUsed {
			continue
		}
		l := m.old.timedLine(i)
		group := groups[likenessOf(likeness{kind: l.kind, tick: l.tick + m.shift, what: l.value})]
		if group != nil {
			group.lines = append(group.lines, i)
		}
	}
	for _, group := range groups { // they have nothing in common, so their order does not matter
		m.pairNearest(group.lines, group.statements)
	}
}

// pairNearest pairs in order. Where one side has more than the other, it passes over those that are further in time.
func (m *matching) pairNearest(lines, statements []int) {
	distance := func(i, j int) sim.Tick {
		gap := m.old.timedLine(lines[i]).tick + m.shift - m.statements[statements[j]].tick
		return max(gap, -gap)
	}
	for len(lines) > 0 && len(statements) > 0 {
		switch {
		case len(lines) > len(statements) && distance(1, 0) < distance(0, 0):
			lines = lines[1:]
		case len(statements) > len(lines) && distance(0, 1) < distance(0, 0):
			statements = statements[1:]
		default:
			m.pair(lines[0], statements[0])
			lines = lines[1:]
			statements = statements[1:]
		}
	}
}
