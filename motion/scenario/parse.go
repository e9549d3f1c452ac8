package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// version is the newest format, of text and of links alike.
const version = 1

// ErrTooLarge is the error for text beyond MaxBytes.
var ErrTooLarge = fmt.Errorf("the scenario is larger than the limit of %d MB", MaxBytes>>20)

var (
	errEmpty = errors.New("there is no scenario in it: the text is empty, or only comments")

	headerWords = []string{"motionlab", "title", "note", "rules", "compare", "set"}
	verbs       = sim.AllVerbs()
	controls    = sim.AllControls()
	timedWords  = append(names(verbs), "expect", "mark", "end")
)

// Parse reads scenario text, however it was typed or pasted. A fault at some place in it is an [*Error].
func Parse(source string) (*Scenario, error) {
	if len(source) > MaxBytes {
		return nil, ErrTooLarge
	}
	source = text.Decode(source)
	p, prose := parser{Scenario: &Scenario{}}, proseAroundFence(source)
	number := 0
	for line := range strings.Lines(source) {
		number++
		w := words{text: strings.TrimSuffix(line, "\n"), line: number}
		switch {
		case isFence(line):
		case prose(number):
			// Ignoring an event that has strayed outside would change the run unseen.
			stray := parser{Scenario: &Scenario{}}
			if stray.statement(&w); w.err == nil && len(stray.Events)+len(stray.Expects)+len(stray.Settings.Changes()) > 0 {
				return nil, &Error{number, 1, "this line is outside the code fence; move it inside, or remove the fence"}
			}
		default:
			if p.statement(&w); w.err != nil {
				return nil, w.err
			}
		}
	}
	return p.finish()
}

func isFence(line string) bool {
	line = strings.TrimLeftFunc(line, isGap)
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// proseAroundFence tells which lines lie outside the first Markdown code block, if there is one.
func proseAroundFence(text string) func(line int) bool {
	var fences []int
	number := 0
	for line := range strings.Lines(text) {
		if number++; isFence(line) && len(fences) < 2 {
			fences = append(fences, number)
		}
	}
	return func(line int) bool { return len(fences) == 2 && (line < fences[0] || line > fences[1]) }
}

type parser struct {
	*Scenario
	statements int
	notes      strings.Builder
	lastExpect sim.Tick
	lastLine   int // of that expectation
}

func (p *parser) finish() (*Scenario, error) {
	switch {
	case p.statements == 0:
		return nil, errEmpty
	case p.HasEnd && p.lastExpect > p.End:
		return nil, &Error{p.lastLine, 1, fmt.Sprintf("this expectation comes after the end at %.3f s, so it could never be checked", p.End.Seconds())}
	}
	p.Note = strings.TrimSpace(p.notes.String())
	p.Sort()
	return p.Scenario, nil
}

func (p *parser) statement(w *words) {
	first := w.next()
	if first == "" {
		return
	}
	p.statements++
	if strings.ContainsRune("0123456789.,+-", rune(first[0])) {
		p.timed(w, readTime(w, first))
	} else {
		p.header(w, keyword(first))
	}
	if extra := w.next(); extra != "" {
		w.failf("unexpected %s; the line is complete without it", text.Quote(extra))
	}
	if len(p.Events)+len(p.Expects)+len(p.Marks) > MaxEvents {
		w.failf("the scenario has more than the limit of %d events", MaxEvents)
	}
}

func (p *parser) header(w *words, word string) {
	switch word {
	case "motionlab":
		if n := w.number("the format version"); n > version {
			w.failf("this scenario is in format %v, from a newer motionlab; this one reads format %d", n, version)
		} else if n != version {
			w.failf("there is no format %v; the first line should be \"motionlab %d\"", n, version)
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
		p.Settings = p.Settings.With(readChange(w))
	default:
		if slices.Contains(timedWords, word) {
			w.failf("%q needs a time before it, as in \"1.5 %[1]s\"", word)
		}
		w.check(text.Unknown("word", word, slices.Concat(headerWords, timedWords)))
	}
}

func (p *parser) timed(w *words, tick sim.Tick) {
	switch w.accept("expect", "mark", "end") {
	case "expect":
		p.Expects = append(p.Expects, readExpect(w, tick))
		if tick >= p.lastExpect {
			p.lastExpect, p.lastLine = tick, w.line
		}
	case "mark":
		p.Marks = append(p.Marks, Mark{tick, w.number("x"), w.number("y")})
	case "end":
		if p.HasEnd && p.End != tick {
			w.failf("the scenario already ends at %.3f s", p.End.Seconds())
		}
		p.End, p.HasEnd = tick, true
	default:
		e := readEvent(w, tick)
		switch fixed := e.Verb == sim.Set && e.Change.Setting().Fixed(); {
		case fixed && tick > 0:
			w.failf("%v can only be set at the start; remove the time", e.Change.Setting())
		case fixed:
			p.Settings = p.Settings.With(e.Change)
		default:
			p.Events = append(p.Events, e)
		}
	}
}
