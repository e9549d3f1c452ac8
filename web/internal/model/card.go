package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// CardKind is what the card in the stage's corner holds.
type CardKind int

// The kinds of card.
const (
	NoCard CardKind = iota
	LessonCard
	NoteCard
	InviteCard
)

// Card is the lesson, or else the scenario's note, or else the offer of the course.
type Card struct {
	Kind   CardKind
	Keymap *workspace.Keymap
	Text   string // the note, or the step's text

	Lesson     *course.Entry
	NextLesson *course.Entry // nil after the last
	Progress   string
	Step       int
	InExercise bool
	Solved     bool
}

func (b *Builder) card() Card {
	note := b.work.Deck.Scenario().Note
	switch {
	case b.work.Lesson.Entry() != nil:
		return b.lessonCard()
	case note != "":
		return Card{Kind: NoteCard, Text: note}
	case b.work.Lesson.Invites() && !b.work.Layout.Embedded():
		return Card{Kind: InviteCard, Keymap: b.work.Keyboard.Keymap()}
	default:
		return Card{}
	}
}

func (b *Builder) lessonCard() Card {
	lesson := b.work.Lesson
	entry := lesson.Entry()
	all := course.Lessons()
	number := slices.Index(all, entry) + 1
	card := Card{
		Kind:       LessonCard,
		Keymap:     b.work.Keyboard.Keymap(),
		Lesson:     entry,
		Progress:   fmt.Sprintf("Lesson %d of %d · step %d of %d", number, len(all), lesson.Step()+1, len(entry.Steps)+1),
		Step:       lesson.Step(),
		InExercise: lesson.InExercise(),
		Solved:     lesson.Solved(),
	}
	if number < len(all) {
		card.NextLesson = all[number]
	}
	if card.InExercise {
		card.Text = "Your turn. " + entry.Try
	} else {
		card.Text = entry.Steps[card.Step].Text
	}
	return card
}

// SpanKind is how a piece of a lesson's text is set.
type SpanKind int

// The kinds of span.
const (
	PlainSpan SpanKind = iota
	CodeSpan
	KeySpan
)

// Span is a piece of a lesson's text.
type Span struct {
	Kind SpanKind
	Text string
}

// Prose splits a lesson's text: `names` are code, and {controls} are the keys that they are bound to.
func Prose(source string, keymap *workspace.Keymap) []Span {
	var spans []Span
	for {
		start := strings.IndexAny(source, "`{")
		if start < 0 {
			break
		}
		length := strings.IndexAny(source[start+1:], "`}")
		if length < 0 {
			break
		}
		marked := source[start : start+length+2]
		spans = append(spans, Span{PlainSpan, source[:start]}, markedSpan(marked, keymap))
		source = source[start+len(marked):]
	}
	return append(spans, Span{PlainSpan, source})
}

func markedSpan(marked string, keymap *workspace.Keymap) Span {
	for _, control := range sim.AllControls() {
		if marked == "{"+control.String()+"}" {
			return Span{KeySpan, keymap.Label(control)}
		}
	}
	return Span{CodeSpan, marked[1 : len(marked)-1]}
}
