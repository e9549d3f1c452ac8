package course

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/motion/sim"
)

// The functions here take a lesson's lines and return them changed. Lines that cannot be read stay as they are.

// AddStep puts a step before the first that comes later in the run. It also returns the step's number, from 0.
func AddStep(source string, step Step) (changed string, number int) {
	lesson, _ := Read(source)
	lines := splitLines(source)
	number = slices.IndexFunc(lesson.Steps, func(other Step) bool { return other.Tick > step.Tick })

	var index int
	switch {
	case number >= 0:
		index = lesson.Steps[number].Index
	case len(lesson.Steps) > 0:
		number = len(lesson.Steps)
		index = endOfStep(lines, lesson.Steps[number-1])
	default:
		number = 0
	}
	return strings.Join(slices.Insert(lines, index, step.lines()...), "\n"), number
}

// ReplaceStep puts a step in the place of the one with a number.
func ReplaceStep(source string, number int, step Step) string {
	return replaceStep(source, number, step.lines())
}

// RemoveStep takes out the step with a number.
func RemoveStep(source string, number int) string { return replaceStep(source, number, nil) }

func replaceStep(source string, number int, replacement []string) string {
	lesson, _ := Read(source)
	if number >= len(lesson.Steps) {
		return source
	}
	lines := splitLines(source)
	old := lesson.Steps[number]
	return strings.Join(slices.Concat(lines[:old.Index], replacement, lines[endOfStep(lines, old):]), "\n")
}

// Trim fits a lesson to a run that is cut down to a range, and counts the steps that it drops.
func Trim(source string, from, to sim.Tick) (trimmed string, dropped int) {
	lesson, _ := Read(source)
	lines := splitLines(source)
	for _, step := range slices.Backward(lesson.Steps) {
		switch {
		case step.Tick < from || step.Tick > to:
			lines = slices.Delete(lines, step.Index, endOfStep(lines, step))
			dropped++
		case from > 0:
			step.Tick -= from
			lines[step.Index] = step.lines()[0]
		}
	}
	return strings.Join(lines, "\n"), dropped
}

// endOfStep is the index after a step's own line and the "line" lines that follow it.
func endOfStep(lines []string, step Step) int {
	end := step.Index + 1
	for end < len(lines) {
		if word, _ := cutWord(lines[end]); word != lineWord {
			break
		}
		end++
	}
	return end
}

func (s Step) lines() []string {
	where := rolePrefixes[s.Role] + string(s.Panel)
	lines := []string{fmt.Sprintf("%s %.3f %s %s", stepWord, s.Tick.Seconds(), where, OneLine(s.Text))}
	for _, words := range s.Lines {
		lines = append(lines, lineWord+" "+OneLine(words))
	}
	return lines
}

// OneLine is some words as a lesson's line can hold them. It is empty if they are all blank.
func OneLine(words string) string {
	isSpace := func(r rune) bool { return r < ' ' || unicode.IsSpace(r) || r == '\uFEFF' }
	return strings.Join(strings.FieldsFunc(words, isSpace), " ")
}
