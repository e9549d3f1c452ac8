// Package source keeps a scenario's text as the user typed it, and rewrites only the lines that an edit changes.
//
// A text is a list of lines, each of which remembers what it states. An edit pairs those lines with the statements of
// the new scenario (match.go), decides which may stay where they are (edit.go), and changes the words that differ
// (reword.go). Lines without a time are edited by their key, such as "set run-skill" (header.go).
package source

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Text is a scenario's text. It never changes, and its versions share the lines that they have in common.
type Text struct {
	document func() *document // a function, so that Of can put off its work
}

func textOf(d *document) *Text {
	return &Text{document: func() *document { return d }}
}

// Parse reads typed text, with the errors of [scenario.Parse]. onProgress may be nil.
// It is called every few hundred lines, and cancels with progress.ErrCancelled by returning false.
func Parse(typed string, onProgress progress.Func) (*Text, *scenario.Scenario, error) {
	d := &document{lacksNewline: lacksNewline(text.Decode(typed))}
	s, err := scenario.Options{OnProgress: onProgress}.ParseLines(typed, d.add)
	if err != nil {
		return nil, nil, err
	}
	if slices.ContainsFunc(d.lines, (*line).isTimedFence) {
		d.removeFences()
		return Parse(d.String(), onProgress)
	}
	d.index()
	d.header = canonicalHeader(s)

	// Both lists are in canonical order.
	for i, st := range statementsOf(s, s.HasEnd) {
		d.timedLine(i).value = st.value(s)
	}
	return textOf(d), s, nil
}

func lacksNewline(decoded string) bool { return decoded != "" && !strings.HasSuffix(decoded, "\n") }

// Of returns the text of a scenario that nobody typed. It is the canonical text, except that a blank run has no end.
func Of(s *scenario.Scenario) *Text {
	s = s.Clone()
	if s.Compare != nil {
		s.Compare = new(*s.Compare)
	}
	write := func() *document { return new(document).with(s) }
	return &Text{document: sync.OnceValue(write)}
}

// Write is Of for a scenario that may be long: it does all its work now, and reports its progress as Parse does.
func Write(s *scenario.Scenario, onProgress progress.Func) (*Text, error) {
	if len(s.Events) == 0 {
		return Of(s), nil // it may be blank, and then its text is not the canonical one
	}
	d := &document{header: canonicalHeader(s)}
	for _, key := range d.header.keys {
		d.lines = append(d.lines, d.header.newLines(key)...)
	}
	d.lines = append(d.lines, &line{generated: true})

	statements := statementsOf(s, s.HasEnd)
	for i, st := range statements {
		if err := onProgress.Every(i, len(statements)); err != nil {
			return nil, err
		}
		d.lines = append(d.lines, st.restate(nil, s))
	}
	d.index()
	return textOf(d), nil
}

// With returns the text, changed as little as can be so that it parses to s. It does not keep s.
// A blank run that ends at 0 has an end line only if the user typed one: lines typed after it would never play.
func (t *Text) With(s *scenario.Scenario) *Text {
	before := t.document()
	after := before.with(s)
	if slices.Equal(before.lines, after.lines) {
		return t
	}
	return textOf(after)
}

// String is the text, with plain \n line ends.
func (t *Text) String() string {
	return t.document().String()
}

// Size is the length of String.
func (t *Text) Size() int { return t.document().size() }

// FilledLines lists the lines that are not empty.
func (t *Text) FilledLines() []string {
	lines := t.document().lines
	filled := make([]string, 0, len(lines))
	for _, l := range lines {
		if l.text != "" {
			filled = append(filled, l.text)
		}
	}
	return filled
}

// Line is what one line of a text states.
type Line struct {
	Kind   scenario.LineKind
	Tick   sim.Tick
	Expect scenario.Expect // if it is one
}

// Line returns a line by its number, from 1. Past the last, it is blank.
func (t *Text) Line(number int) Line {
	lines := t.document().lines
	if number > len(lines) {
		return Line{}
	}
	l := lines[number-1]
	expect, _ := l.value.(scenario.Expect)
	expect.Tick = l.tick
	return Line{Kind: l.kind, Tick: l.tick, Expect: expect}
}

// LineAt returns the number of the last line to have been played by a tick. It is 0 if there is none.
func (t *Text) LineAt(tick sim.Tick) int {
	d := t.document()
	played := sort.Search(len(d.timed), func(i int) bool { return d.timedLine(i).tick > tick })
	if played == 0 {
		return 0
	}
	return int(d.timed[played-1]) + 1
}

// lineOf returns the number of the line that states an expectation, from 1. It is 0 if there is none.
func (t *Text) lineOf(e scenario.Expect) int {
	d := t.document()
	tick := e.Tick
	e.Tick = 0
	first := sort.Search(len(d.timed), func(i int) bool { return d.timedLine(i).tick >= tick })
	for i := first; i < len(d.timed) && d.timedLine(i).tick == tick; i++ {
		if d.timedLine(i).value == e {
			return int(d.timed[i]) + 1
		}
	}
	return 0
}

// ValueOf returns where the expected value is in the text, in bytes. The stretch is empty if no line states the expectation.
func (t *Text) ValueOf(e scenario.Expect) (start, end int) {
	number := t.lineOf(e)
	if number == 0 {
		return 0, 0
	}
	lines := t.document().lines
	offset := 0
	for _, l := range lines[:number-1] {
		offset += len(l.text) + 1
	}
	value := scenario.Split(lines[number-1].text).Words[2] // after "expect" and the field
	return offset + value.Start, offset + value.End
}

// WithExpectsAsComments turns the expectations after a tick into comments. An earlier end would make them errors.
func (t *Text) WithExpectsAsComments(after sim.Tick) *Text {
	before := t.document()
	e := newEdit(before)
	for position, l := range before.lines {
		if l.kind == scenario.ExpectLine && l.tick > after {
			e.lines[position] = &line{text: "# " + l.text}
		}
	}
	changed := e.apply()
	changed.header = before.header
	changed.index()
	return textOf(changed)
}

// LessonLines returns the numbers of the lines that hold the scenario's lesson, in its order.
func (t *Text) LessonLines() []int {
	var numbers []int
	for position, l := range t.document().lines {
		if l.key == lessonKey {
			numbers = append(numbers, position+1)
		}
	}
	return numbers
}

// LinesAfterEnd returns the numbers of the lines whose time is after the end, and which so never play.
func (t *Text) LinesAfterEnd() []int {
	d := t.document()
	end := d.endIndex()
	if end == none {
		return nil
	}
	var numbers []int
	for _, position := range d.timed[end+1:] {
		numbers = append(numbers, int(position)+1)
	}
	slices.Sort(numbers)
	return numbers
}

// Title returns the title of a text, which need not be valid.
func Title(typed string) string {
	title := ""
	for _, l := range skim(typed).lines {
		if l.key == titleKey {
			title = scenario.Split(l.text).Says
		}
	}
	return title
}

// WithTitle changes the title of a text, which need not be valid. An empty title removes it.
func WithTitle(typed, title string) string {
	title = oneLine(title)
	if title == Title(typed) {
		return typed
	}
	wanted := &scenario.Scenario{Title: title}
	e := newEdit(skim(typed))
	e.setHeader(titleKey, canonicalHeader(wanted), wanted)
	return e.apply().String()
}

// skim makes a document of any text, valid or not. It knows only the fences, and the version and title lines.
func skim(typed string) *document {
	decoded := text.Decode(typed)
	d := &document{lacksNewline: lacksNewline(decoded)}
	for typed := range strings.Lines(decoded) {
		l := &line{text: strings.TrimSuffix(typed, "\n")}
		verb := scenario.Split(l.text).Verb()
		l.isFence = strings.HasPrefix(verb, "```") || strings.HasPrefix(verb, "~~~")
		if verb == versionKey || verb == titleKey {
			l.kind = scenario.HeaderLine
			l.key = verb
		}
		d.lines = append(d.lines, l)
	}
	return d
}

// oneLine is a title or a note as the canonical text would write it.
func oneLine(words string) string {
	s := scenario.Scenario{Title: words}
	_, rest, _ := strings.Cut(s.String(), "\n"+titleKey+" ")
	return strings.TrimSuffix(rest, "\n")
}
