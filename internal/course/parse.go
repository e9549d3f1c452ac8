package course

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// MaxLines is how many lines of a lesson are read.
const MaxLines = 500

// The words that start a lesson's lines.
const (
	stepWord    = "step"
	lineWord    = "line"
	tryWord     = "try"
	watchWord   = "watch"
	goalWord    = "goal"
	setbackWord = "setback"
)

// rolePrefixes go before a panel's name, to show a copy of the character.
var rolePrefixes = map[sim.Role]string{sim.Remote: "observer.", sim.ServerCopy: "server_copy."}

// Fault is a mistake in one line of a lesson. The lines are comments, so the run plays all the same.
type Fault struct {
	Index int // of the line, among the lesson's
	Cause error
}

func (f Fault) Error() string { return f.Cause.Error() }

// Read takes the lines of [scenario.Scenario.Lesson]. It leaves out those that it cannot read.
func Read(source string) (Lesson, []Fault) {
	var r reader
	for index, line := range splitLines(source) {
		if index == MaxLines {
			r.fail(index, fmt.Errorf("a lesson has at most %d lines, so the rest are left out", MaxLines))
			break
		}
		r.fail(index, r.readLine(index, line))
	}
	needsTry := len(r.Goals)+len(r.Setbacks) > 0 || r.Watch != ""
	if needsTry && !r.HasExercise() {
		r.fail(r.lastGoalIndex, errors.New(`no "#: try" line tells the reader what to do for this`))
	}
	if r.HasExercise() && len(r.Steps) == 0 {
		r.fail(r.tryIndex, errors.New(`a lesson starts with a "#: step" line, and this one has none`))
	}
	return r.Lesson, r.faults
}

func splitLines(source string) []string {
	if source == "" {
		return nil
	}
	return strings.Split(source, "\n")
}

type reader struct {
	Lesson
	faults        []Fault
	followsStep   bool // the lines since the last step have all been about it
	followsFault  bool // and that step could not be read
	lastGoalIndex int
	tryIndex      int
}

func (r *reader) fail(index int, err error) {
	if err != nil {
		r.faults = append(r.faults, Fault{Index: index, Cause: err})
	}
}

// cutWord returns the first word of a line, as the format spells it, and the rest as it was typed.
func cutWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(line, " ")
	word = strings.ToLower(strings.Map(text.Plain, word))
	return strings.TrimSuffix(word, ":"), strings.TrimSpace(rest)
}

func (r *reader) readLine(index int, line string) error {
	word, rest := cutWord(line)
	if word == lineWord {
		return r.readMarkedLine(rest)
	}
	var err error
	switch word {
	case stepWord:
		err = r.readStep(index, rest)
	case tryWord:
		err = r.readTry(index, rest)
	case watchWord:
		r.Watch, err = readPanel(rest, watchable)
		r.lastGoalIndex = index
	case goalWord:
		r.Goals, err = appendGoal(r.Goals, rest)
		r.lastGoalIndex = index
	case setbackWord:
		r.Setbacks, err = appendGoal(r.Setbacks, rest)
		r.lastGoalIndex = index
	default:
		err = text.Unknown("word", word, []string{stepWord, lineWord, tryWord, watchWord, goalWord, setbackWord})
	}
	r.followsStep = word == stepWord
	r.followsFault = err != nil
	return err
}

func (r *reader) readMarkedLine(words string) error {
	switch {
	case r.followsFault:
		return nil // it goes with that line, whose fault is enough to report
	case !r.followsStep:
		return errors.New(`"line" must come straight after the step that is about it`)
	case words == "":
		return errors.New("give some words of the line to mark")
	}
	step := &r.Steps[len(r.Steps)-1]
	step.Lines = append(step.Lines, words)
	return nil
}

func (r *reader) readTry(index int, task string) error {
	if task == "" {
		return errors.New("say what the reader should try")
	}
	if r.HasExercise() {
		return errors.New("a lesson has only one exercise, so this one is left out")
	}
	r.Try = task
	r.tryIndex = index
	r.fail(index, checkControls(task))
	return nil
}

func appendGoal(goals []Goal, source string) ([]Goal, error) {
	goal, err := parseGoal(strings.Map(text.Plain, source))
	if err != nil {
		return goals, err
	}
	return append(goals, goal), nil
}

func (r *reader) readStep(index int, source string) error {
	tick, rest, err := cutTime(source)
	if err != nil {
		return err
	}
	where, sentences := cutWord(rest)
	if sentences == "" {
		return errors.New(`a step needs a time, a panel and its text, as in "#: step 1.5 stage Now it runs."`)
	}

	step := Step{Tick: tick, Text: sentences, Index: index}
	for role, prefix := range rolePrefixes {
		if strings.HasPrefix(where, prefix) {
			step.Role = role
		}
	}
	step.Panel, err = readPanel(strings.TrimPrefix(where, rolePrefixes[step.Role]), Panels)
	if err != nil {
		return err
	}
	r.Steps = append(r.Steps, step)
	r.fail(index, checkControls(sentences))
	return nil
}

// cutTime reads the time that a step starts with. Its unit may be a word of its own.
func cutTime(source string) (tick sim.Tick, rest string, err error) {
	when, rest := cutWord(source)
	if unit, afterUnit := cutWord(rest); unit == "s" || unit == "ms" {
		when += unit
		rest = afterUnit
	}
	tick, err = scenario.ParseTime(when)
	return tick, rest, err
}

func readPanel(written string, valid []Panel) (Panel, error) {
	panel := Panel(strings.ReplaceAll(strings.ToLower(written), "_", "-"))
	if slices.Contains(valid, panel) {
		return panel, nil
	}
	var names []string
	for _, panel := range valid {
		names = append(names, string(panel))
	}
	return "", text.Unknown("panel", written, names)
}

// checkControls looks for a word in braces that is no control. The text is shown all the same.
func checkControls(sentences string) error {
	var names []string
	for _, control := range sim.AllControls() {
		names = append(names, control.String())
	}
	for _, afterBrace := range strings.Split(sentences, "{")[1:] {
		word, _, isClosed := strings.Cut(afterBrace, "}")
		if isClosed && !strings.ContainsAny(word, ` ":`) && !slices.Contains(names, word) {
			return text.Unknown("control", word, names)
		}
	}
	return nil
}
