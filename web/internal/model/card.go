package model

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/lesson"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// CardKind is what the card holds.
type CardKind int

// The kinds of card.
const (
	NoCard CardKind = iota
	LessonCard
	FormCard // a step that is being written
	PointCard
	NoteCard
	InviteCard
	ReturnCard // the last run, for a user who has come back
)

// Card is what matters now, at the top of the column.
type Card struct {
	Kind   CardKind
	Keymap *steering.Keymap
	Title  string
	Note   string

	CanCheckImport bool // the note is of real play

	Lesson  CardLesson
	Form    CardForm
	Point   Point
	LastRun KeptRun
}

// CardLesson is one step of a lesson, or its exercise.
type CardLesson struct {
	Progress, Title, Text string
	Remark                string // about the exercise
	NextLabel             string

	IsFirst    bool
	EndsTalk   bool // there is nothing to go on to
	InExercise bool
	Solved     bool
	CanEdit    bool
	CanPresent bool
	CanClose   bool
}

// CardForm is a step that is being written.
type CardForm struct {
	lesson.StepForm
	Heading string
	Panel   course.Panel
	IsAway  bool // the playhead is not at the step's moment
}

// Marks is the lines that a lesson's step is about.
type Marks struct {
	Visit Visit  // when this changes, the step's subject is brought into view
	Lines string // some words of each, one to a line; empty if the page shows another moment
}

// Visit tells one showing of a step from the next. The zero value is none.
type Visit struct {
	Document, Step int
	Panel          course.Panel
	IsAtMoment     bool
	Presenting     bool
}

// Narrowing is what a lesson leaves off the page.
type Narrowing struct {
	IsOffered bool // the reader can turn it on and off
	IsOn      bool
	Hidden    string // the panels' names, separated by spaces
}

func (b *Builder) narrowing() Narrowing {
	lesson := b.work.Lesson
	var hidden []string
	for _, panel := range course.Panels {
		if !lesson.Shows(panel) {
			hidden = append(hidden, string(panel))
		}
	}
	return Narrowing{IsOffered: lesson.CanNarrow(), IsOn: lesson.Narrows(), Hidden: strings.Join(hidden, " ")}
}

// card is the first kind that applies. An order has its own section, which is the card while there is no other.
func (b *Builder) card(order Order) Card {
	lesson := b.work.Lesson
	card := Card{Keymap: b.work.Keyboard.Keymap(), Note: b.work.Deck.Scenario().Note, Point: b.point(), LastRun: b.lastRun()}
	switch {
	case lesson.Form() != nil:
		card.Kind = FormCard
		card.Form = b.cardForm()
	case lesson.Entry() != nil:
		card.Kind = LessonCard
		card.Lesson = b.cardLesson()
	case card.Point.Kind != NoPoint:
		card.Kind = PointCard
	case card.Note != "":
		card.Kind = NoteCard
		card.CanCheckImport = b.work.Feed.CanCheckImport()
		card.Title = b.work.Deck.Scenario().Title
	case card.LastRun.ID != "":
		card.Kind = ReturnCard
	case order == (Order{}) && b.work.Learner.Invites() && !b.work.Layout.Presenting():
		card.Kind = InviteCard
	}
	return card
}

func (b *Builder) cardLesson() CardLesson {
	lesson := b.work.Lesson
	entry := lesson.Entry()
	card := CardLesson{
		Progress:   lessonProgress(entry, lesson.Step()),
		Title:      entry.Scenario.Title,
		Remark:     exerciseRemark(lesson),
		NextLabel:  nextLabel(lesson),
		IsFirst:    lesson.Step() == 0,
		EndsTalk:   b.work.Layout.Presenting() && lesson.Step()+1 == entry.Length() && entry.Next() == nil,
		InExercise: lesson.InExercise(),
		Solved:     lesson.Solved(),
		CanEdit:    b.work.Lesson.CanEditStep(),
		CanClose:   !b.work.Layout.Embedded() && !b.work.Layout.Presenting(),
	}
	card.CanPresent = card.CanClose && (entry.Part == nil || !lesson.Narrows())
	if step := lesson.CurrentStep(); step != nil {
		card.Text = step.Text
		card.Title = b.work.Deck.Scenario().Title // its author may have changed that
	} else {
		card.Text = "Your turn. " + entry.Try
	}
	return card
}

func lessonProgress(entry *course.Entry, step int) string {
	if entry.Part == nil {
		return fmt.Sprintf("Step %d of %d", step+1, entry.Length())
	}
	return fmt.Sprintf("Lesson %d · step %d of %d", lessonNumber(entry), step+1, entry.Length())
}

func exerciseRemark(lesson *lesson.Lesson) string {
	entry := lesson.Entry()
	endsCore := entry.Part == course.Parts[0] && entry.Next().Part != entry.Part
	switch {
	case lesson.Solved() && endsCore:
		return "✓ That's it, and that was the core. Take the other lessons in any order."
	case lesson.Solved():
		return "✓ That's it."
	case lesson.Demonstrating():
		return "This is the lesson's run. You start afresh when it ends, or when you press a key."
	default:
		return ""
	}
}

func nextLabel(lesson *lesson.Lesson) string {
	entry := lesson.Entry()
	switch {
	case lesson.Step()+1 < entry.Length():
		return "Next →"
	case entry.Next() == nil:
		return "Finish"
	case lesson.Solved():
		return "Next lesson →"
	default:
		return "Skip →"
	}
}

func (b *Builder) cardForm() CardForm {
	lesson := b.work.Lesson
	step := lesson.CurrentStep()
	return CardForm{
		StepForm: *lesson.Form(),
		Heading:  fmt.Sprintf("Step %d, at %s", lesson.Step()+1, report.Moment(step.Tick)),
		Panel:    step.Panel,
		IsAway:   step.Tick != b.work.Deck.Tick(),
	}
}

func (b *Builder) marks() Marks {
	step := b.work.Lesson.CurrentStep()
	if step == nil {
		return Marks{}
	}
	d := b.work.Deck
	marks := Marks{Visit: Visit{
		Document:   b.work.Document.Serial(),
		Step:       b.work.Lesson.Step(),
		Panel:      step.Panel,
		IsAtMoment: d.Tick() == min(step.Tick, d.End()) && !d.Running() && b.role == step.Role,
		Presenting: b.work.Layout.Presenting(),
	}}
	if marks.Visit.IsAtMoment && b.work.Wire.Showing() == files.RunMessages {
		marks.Lines = strings.Join(step.Lines, "\n")
	}
	return marks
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
// Any other backquote or brace is left as it was typed.
func Prose(source string, keymap *steering.Keymap) []Span {
	var spans []Span
	plainFrom := 0
	for i := 0; i < len(source); {
		span, length := markedSpan(source[i:], keymap)
		if length == 0 {
			i++
			continue
		}
		spans = append(spans, Span{PlainSpan, source[plainFrom:i]}, span)
		i += length
		plainFrom = i
	}
	return append(spans, Span{PlainSpan, source[plainFrom:]})
}

// markedSpan reads the code or the key that a text starts with. The length is 0 if there is none.
func markedSpan(source string, keymap *steering.Keymap) (span Span, length int) {
	switch source[0] {
	case '`':
		if code, _, isClosed := strings.Cut(source[1:], "`"); isClosed {
			return Span{CodeSpan, code}, len(code) + 2
		}
	case '{':
		for _, control := range sim.AllControls() {
			if marked := "{" + control.String() + "}"; strings.HasPrefix(source, marked) {
				return Span{KeySpan, keymap.Label(control)}, len(marked)
			}
		}
	}
	return Span{}, 0
}
