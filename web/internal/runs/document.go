package runs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/editor"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/source"
)

// Document is the identity of the open run. A run that is only looked at is stored nowhere but in
// the tab's history. Once the user changes it, it is theirs, and is kept in the library from then on.
type Document struct {
	deck    *deck.Deck
	editor  *editor.Editor
	library *library.Library // nil in an embed, which keeps nothing
	notices *notice.Notices

	serial int // rises with each run that is opened
	origin Origin
	id     library.ID // empty while the run is only looked at
	remark string

	firstID   library.ID // the id that it gets when it is first kept; a version may be set aside before that
	versionOf library.ID

	wasDeleted    bool // by another tab
	mayBeOutdated bool // another tab has written to the library, and this run has not been compared since

	// The text and the draft as they were last kept, or else as they were opened.
	keptText, keptDraft string
	keptAt              deck.Version
	hasStrayed          bool // the run has been otherwise since, though an undo may have brought it back
	openedText          string
	openedCompare       *motion.Rules
	restIsInHistory     bool // the last cut was of a run that was only looked at
}

// Origin is where a run came from.
type Origin int

// The origins.
const (
	FromNothing Origin = iota // it began empty
	FromLibrary
	FromAddress   // the link in the address bar
	FromElsewhere // a pasted link, a file, a lesson
	FromFeed
)

// NewDocument returns the identity of the empty run that a page starts with. With a nil library it keeps nothing.
func NewDocument(d *deck.Deck, script *editor.Editor, kept *library.Library, notices *notice.Notices) *Document {
	document := &Document{deck: d, editor: script, library: kept, notices: notices}
	document.Begin(FromNothing, library.Run{})
	return document
}

// ID is the open run's place in the library, or "" if it is only being looked at.
func (d *Document) ID() library.ID { return d.id }

// Serial tells one open run from the next.
func (d *Document) Serial() int { return d.serial }

// Origin is where the open run came from.
func (d *Document) Origin() Origin { return d.origin }

// Begin takes the run that has just been put on the deck.
func (d *Document) Begin(from Origin, kept library.Run) {
	if kept.ID != "" {
		d.library.Claim(kept)
	}
	d.serial++
	d.wasDeleted = false
	d.mayBeOutdated = true // the library may have changed while a long run was being played
	d.origin = from
	d.id = kept.ID
	d.remark = kept.Remark
	d.firstID = library.NewID()
	d.versionOf = kept.VersionOf
	d.keptText = d.deck.Text().String()
	d.openedText = d.keptText
	d.keptDraft = kept.Draft
	d.keptAt = d.deck.Version()
	d.hasStrayed = false
	d.openedCompare = d.deck.Scenario().Compare
}

// IsUntouched reports whether the run is as it was opened, and not one of the user's own.
func (d *Document) IsUntouched() bool {
	return d.id == "" && !d.deck.Edited() && !d.editor.HasDraft()
}

// IsBlank reports whether there is nothing to come back to.
func (d *Document) IsBlank() bool { return d.origin == FromNothing && d.IsUntouched() }

// present is the open run as the library would keep it.
func (d *Document) present() library.Run {
	run := d.describe(deck.Run{Tape: d.deck.Tape(), Text: d.deck.Text()})
	run.Draft = d.editor.Draft()
	return run
}

// describe is a version of the open run as the library would keep it.
func (d *Document) describe(version deck.Run) library.Run {
	s := version.Tape.Scenario()
	title := strings.TrimSpace(s.Title)
	return library.Run{
		Summary: library.Summary{
			ID: cmp.Or(d.id, d.firstID), Title: title, Remark: d.remark, VersionOf: d.versionOf,
			Length: version.Tape.End, Events: len(s.Events), Sketch: library.SketchOf(version.Tape),
		},
		Text: version.Text.String(),
		Tick: d.deck.Tick(),
	}
}

// isKeptAs reports whether a run has the text and the draft that this one had when it was last kept.
func (d *Document) isKeptAs(run library.Run) bool {
	return run.Text == d.keptText && run.Draft == d.keptDraft
}

// hasUnsavedChanges reports whether the run or its draft differs from what was last kept.
func (d *Document) hasUnsavedChanges() bool {
	isAsKept := d.deck.Text().String() == d.keptText && d.editor.Draft() == d.keptDraft
	return !isAsKept || d.hasStrayed
}

// setDeleted tells the user when another tab has deleted the run, and takes that back when the run is kept again.
func (d *Document) setDeleted(deleted bool) {
	if deleted && !d.wasDeleted {
		d.notices.Tell(deletedElsewhere)
	}
	if !deleted && d.notices.Current().Text == deletedElsewhere {
		d.notices.Dismiss()
	}
	d.wasDeleted = deleted
}

// keep writes the open run to the library, if it is the user's and has changed.
func (d *Document) keep() {
	if d.library == nil || d.IsUntouched() {
		return
	}
	run := d.present()
	if d.isKeptAs(run) && !d.isBackAtReplacedVersion() {
		d.hasStrayed = false
		return
	}
	if d.isNeedlessCopy(run) {
		d.library.Delete(d.id)
		d.id, d.remark = "", ""
		d.keptText, d.keptDraft = run.Text, ""
		return
	}
	if d.id == "" && !d.isWorthKeeping(run) {
		return
	}
	if d.id == "" && d.origin != FromNothing {
		run.Remark = "your copy"
	}

	id := d.library.Save(run)
	d.setDeleted(false)
	if d.id != "" && id != d.id {
		d.notices.Tell("Another tab has changed this run too. Both versions are kept under Open.")
	}
	d.id = id
	d.remark = run.Remark
	d.keptText = run.Text
	d.keptDraft = run.Draft
	d.keptAt = d.deck.Version()
	d.hasStrayed = false
}

// isNeedlessCopy reports whether the user has taken back every change that made someone else's run their copy.
func (d *Document) isNeedlessCopy(run library.Run) bool {
	isCopy := d.id != "" && d.origin != FromLibrary && d.origin != FromNothing
	if !isCopy || run.Text != d.openedText || run.Draft != "" {
		return false
	}
	stored, found := d.library.Peek(d.id)
	return found && d.library.IsClaimed(stored)
}

// NoteStep is called before each change, undo and redo.
func (d *Document) NoteStep() { d.hasStrayed = d.hasStrayed || d.deck.Version() != d.keptAt }

// isBackAtReplacedVersion reports whether the user has undone their way back to a version that another tab has written over.
func (d *Document) isBackAtReplacedVersion() bool {
	if !d.hasStrayed {
		return false
	}
	stored, found := d.library.Peek(d.id)
	return found && stored.Text != d.keptText
}

// isWorthKeeping is false for someone else's run that has only been given a comparison,
// and for a new one that has no more than its settings and the odd press of Shift.
func (d *Document) isWorthKeeping(run library.Run) bool {
	if run.Draft != "" {
		return true
	}
	s := d.deck.Scenario()
	if d.origin != FromNothing {
		uncompared := *s
		uncompared.Compare = d.openedCompare
		return d.deck.Text().With(&uncompared).String() != d.keptText
	}
	isMoreThanShift := func(e sim.Event) bool { return e.Control != sim.Shift }
	isDescribed := s.Title != "" || s.Note != "" || s.Lesson != ""
	if slices.ContainsFunc(s.Events, isMoreThanShift) || isDescribed || len(s.Expects)+len(s.Targets) > 0 {
		return true
	}
	return run.Text != source.Of(s).String()
}

// KeepVersion puts a version of the open run in the library, beside that run, which is about to be cut.
func (d *Document) KeepVersion(version deck.Run, remark string) {
	if d.library == nil {
		return
	}
	run := d.describe(version)
	d.restIsInHistory = d.id == "" && run.Text == d.keptText
	if !d.restIsInHistory {
		run.Remark = remark
		run.VersionOf = run.Family()
		d.library.AddBeside(run, d.id)
	}
}

// WhereTheRestIs says where the version before the last cut can be found, as a sentence.
func (d *Document) WhereTheRestIs() string {
	switch {
	case d.library == nil:
		return ""
	case d.restIsInHistory:
		return "This is now your own copy, and the browser's Back has the original."
	default:
		return "The longer version is kept under Open."
	}
}
