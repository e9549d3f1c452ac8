package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

var errEmpty = errors.New("there is no scenario in it: the text is empty, or only comments")

// The words of the format.
var (
	verbs       = append(sim.AllVerbs()[:sim.MoveTo], sim.Slope, sim.Mouse) // those that start a line
	controls    = sim.AllControls()
	verbNames   = names(verbs)
	quirkNames  = names(motion.AllQuirks())
	headerWords = []string{"motionlab", "title", "note", "rules", "compare", "set", tableWord, targetWord}
	timedWords  = slices.Concat(verbNames, []string{targetWord, "expect", "mark", "end"})
)

// Parse reads scenario text, however it was typed or pasted. A fault at some place in it is an [*Error].
func Parse(source string) (*Scenario, error) {
	return Options{}.Parse(source)
}

// Parse reads scenario text, and reports its progress.
func (o Options) Parse(source string) (*Scenario, error) {
	return o.ParseLines(source, func(Line) {})
}

// ParseLines is Parse that also tells onLine what each line is, in order, up to the first that has a fault.
func (o Options) ParseLines(source string, onLine func(Line)) (*Scenario, error) {
	if len(source) > MaxBytes {
		return nil, ErrTooLarge
	}
	source = text.Decode(source)
	opening, closing, fenced := findCodeBlock(source)

	p := newParser()
	var stray text.StrayBytes
	var commas commaCheck
	number, read := 0, 0
	for line := range strings.Lines(source) {
		number++
		read += len(line)
		if number%progress.Stride == 0 {
			if err := o.OnProgress.Step(read, len(source)); err != nil {
				return nil, err
			}
		}
		if strings.Contains(line, text.Replacement) {
			stray.Check(number, []byte(text.Replacement))
		}

		p.line = Line{Text: strings.TrimSuffix(line, "\n")}
		w := &words{text: p.line.Text, line: number}
		switch {
		case isFence(line):
			p.readFence(w)
		case fenced && (number < opening || number > closing):
			p.readOutsideFence(w)
		default:
			p.readStatement(w)
		}
		if w.err != nil {
			return nil, w.err
		}
		if p.line.Kind >= HeaderLine {
			commas.check(p.line, number)
		}
		onLine(p.line)
	}
	p.Warnings = append(p.Warnings, commas.warnings()...)
	p.Warnings = append(p.Warnings, stray.Warnings()...)
	return p.finish()
}

// parser builds a scenario from its lines.
type parser struct {
	*Scenario
	line           Line // the one that is being read
	statements     int
	notes          strings.Builder
	lesson         strings.Builder
	lastExpectTick sim.Tick
	lastExpectLine int
	firstSlopeLine int
	tableLines     tableLines
	targetUses     []targetUse
}

func newParser() *parser {
	return &parser{Scenario: &Scenario{}}
}

func (p *parser) finish() (*Scenario, error) {
	if p.statements == 0 {
		return nil, errEmpty
	}
	if p.HasEnd && p.lastExpectTick > p.End {
		const format = "this expectation comes after the end at %.3f s, so it could never be checked"
		return nil, &Error{Line: p.lastExpectLine, Column: 1, Cause: fmt.Sprintf(format, p.End.Seconds())}
	}
	if p.firstSlopeLine > 0 && p.Settings.HasPlatforms() {
		return nil, &Error{Line: p.firstSlopeLine, Column: 1, Cause: sim.ErrSlopeOnPlatforms.Error()}
	}
	if err := p.finishTargets(); err != nil {
		return nil, err
	}
	if err := p.finishTable(); err != nil {
		return nil, err
	}
	p.Note = strings.TrimSpace(p.notes.String())
	p.Lesson = strings.TrimSpace(p.lesson.String())
	p.Sort()
	if err := checkBursts(p.Events); err != nil {
		return nil, err
	}
	return p.Scenario, nil
}

func (p *parser) readStatement(w *words) {
	first := w.next()
	if first == "" {
		if says := lessonLine(w.text); says != "" {
			p.line.Kind = HeaderLine
			p.lesson.WriteString(says + "\n")
		}
		return
	}
	p.statements++

	if startsWithTime(first) {
		p.line.Tick = readTime(w, first)
		p.line.Kind = p.readTimed(w, p.line.Tick)
	} else {
		p.line.Kind = HeaderLine
		p.readHeader(w, keyword(first))
	}
	w.needEnd()

	if len(p.Events)+len(p.Expects)+len(p.Marks) > MaxEvents {
		w.failf("the scenario has more than the limit of %d events", MaxEvents)
	}
}

// readHeader reads the rest of a line that has no time.
func (p *parser) readHeader(w *words, word string) {
	switch word {
	case "motionlab":
		n := w.number("the format version")
		if n > newestVersion {
			const format = "this scenario is in format %v, from a newer motionlab; this one reads up to format %d"
			w.failf(format, n, newestVersion)
		} else if n < firstVersion || n != float32(int(n)) {
			w.failf("there is no format %v; the first line should be \"motionlab %d\"", n, firstVersion)
		}
	case "title":
		p.Title = w.rest()
	case "note":
		p.notes.WriteString(w.rest() + "\n")
	case "rules":
		p.Rules = readRules(w)
	case "compare":
		p.Compare = new(readRules(w))
	case "set":
		if w.accept(tableWord) != "" {
			p.tableLines.readID(w)
		} else {
			p.Settings = p.Settings.With(readChange(w))
		}
	case targetWord:
		p.readTarget(w)
	case tableWord:
		p.tableLines.readLine(w)
	default:
		if slices.Contains(timedWords, word) {
			w.failf("%q needs a time before it, as in \"1.5 %[1]s\"", word)
		} else {
			w.check(text.Unknown("word", word, slices.Concat(headerWords, timedWords)))
		}
	}
}

// readTimed reads what follows a time.
func (p *parser) readTimed(w *words, tick sim.Tick) LineKind {
	switch w.accept("expect", "mark", "end") {
	case "expect":
		p.Expects = append(p.Expects, readExpect(w, tick))
		if tick >= p.lastExpectTick {
			p.lastExpectTick = tick
			p.lastExpectLine = w.line
		}
		return ExpectLine
	case "mark":
		x := w.number("x")
		y := w.number("y")
		p.Marks = append(p.Marks, Mark{Tick: tick, X: x, Y: y})
		return MarkLine
	case "end":
		if p.HasEnd && p.End != tick {
			w.failf("the scenario already ends at %.3f s", p.End.Seconds())
		}
		p.End = tick
		p.HasEnd = true
		return EndLine
	}

	event := readEvent(w, tick)
	if event.Verb == sim.Set && event.Change.Setting().Fixed() {
		if tick != 0 {
			w.failf("%v can only be set at the start; remove the time", event.Change.Setting())
		}
		p.Settings = p.Settings.With(event.Change)
		return HeaderLine
	}
	if event.Verb == sim.Slope && p.firstSlopeLine == 0 {
		p.firstSlopeLine = w.line
	}
	if event.Target != "" {
		p.targetUses = append(p.targetUses, targetUse{event: len(p.Events), line: w.line})
	}
	p.Events = append(p.Events, event)
	return EventLine
}

// lessonSign starts a line of a lesson. To a release that has no lessons in its scenarios, that is a comment.
const lessonSign = "#:"

// lessonLine returns what a line of text adds to [Scenario.Lesson]. For most lines that is "".
func lessonLine(line string) string {
	says, isLesson := strings.CutPrefix(strings.TrimLeftFunc(line, isGap), lessonSign)
	if !isLesson {
		return ""
	}
	return oneLine(says)
}
