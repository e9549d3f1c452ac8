package workspace

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/library"
)

const shareBaseKey = "share-base"

// longLink is the length, in characters, beyond which chat and mail programs tend to cut a link off.
const longLink = 2000

// Sharing makes links, and what carries them, and puts those on the clipboard.
type Sharing struct {
	deck    *deck.Deck
	editor  *Editor
	lesson  *Lesson
	desktop Desktop
	storage library.Storage
	jobs    *Jobs
	notices *Notices

	// Which copy of the page links point to. The user's choice goes first.
	userBase, serverBase string
	typedBase            string // differs from userBase only if it has a fault
	baseFault            error
}

// TypedBase is the share base as the user typed it, with what is wrong with it. While it is wrong, no link is made.
func (s *Sharing) TypedBase() (string, error) { return s.typedBase, s.baseFault }

// Base is the address that links start with.
func (s *Sharing) Base() string { return cmp.Or(s.userBase, s.serverBase, s.desktop.Address()) }

// SetBase chooses the public copy that links point to. Empty means this one.
func (s *Sharing) SetBase(address string) {
	s.baseFault = nil
	s.typedBase = strings.TrimSpace(address)
	if s.typedBase != "" {
		s.baseFault = report.CheckBase(s.typedBase)
	}
	s.notices.Fail(s.baseFault)
	if s.baseFault == nil {
		s.userBase = s.typedBase
		storePreference(s.storage, shareBaseKey, s.userBase)
	}
}

// LinkNow is the link to the present moment, however long that takes to make.
func (s *Sharing) LinkNow() (string, error) {
	return scenario.Options{}.Link(s.deck.Scenario(), s.Base(), s.deck.Tick())
}

// withLink makes a link to a scenario at the present tick, in the background if that takes long, and uses it.
func (s *Sharing) withLink(shared *scenario.Scenario, use func(link string)) {
	s.withLinkAt(shared, s.deck.Tick(), use)
}

func (s *Sharing) withLinkAt(shared *scenario.Scenario, tick sim.Tick, use func(link string)) {
	if s.baseFault != nil {
		s.notices.Fail(fmt.Errorf("no link was made: %w", s.baseFault))
		return
	}
	base := s.Base()
	s.jobs.start(OutputJob, "Making the link", func(onProgress progress.Func) error {
		link, err := scenario.Options{OnProgress: onProgress}.Link(shared, base, tick)
		if err != nil {
			return fmt.Errorf("no link was made: %w", err)
		}
		use(link)
		return nil
	})
}

// CopyLink puts the link on the clipboard.
func (s *Sharing) CopyLink() { s.copyLink("The link", s.deck.Scenario().Clone()) }

func (s *Sharing) copyLinkWithoutMarks() {
	shared := s.deck.Scenario().Clone()
	shared.Marks = nil
	s.copyLink("The link, without marks,", shared)
}

func (s *Sharing) copyLink(what string, shared *scenario.Scenario) {
	s.withLink(shared, func(link string) {
		s.copy(what, link, s.adviceOn(link, shared))
	})
}

// copyReport puts a Markdown bug report on the clipboard.
func (s *Sharing) copyReport() {
	s.deck.Pause() // so that the report is about the run that its link holds
	run := s.deck.Tape()
	tick := s.deck.Tick()
	shared := run.Scenario().Clone()
	s.withLink(shared, func(link string) {
		s.copy("The bug report", report.Bug(run, tick, link), s.adviceOn(link, shared))
	})
}

// adviceOn is what the user should know about a link, as the rest of a notice.
func (s *Sharing) adviceOn(link string, shared *scenario.Scenario) Notice {
	advice := s.adviceOnDraft()
	if len(link) <= longLink {
		return advice
	}
	advice.Text += fmt.Sprintf(" The link has %d characters, and chat and mail often cut one off past %d.", len(link), longLink)
	advice.Offers[0] = OfferFile
	if len(shared.Marks) > 0 {
		advice.Offers[1] = OfferLinkWithoutMarks
	}
	return advice
}

func (s *Sharing) adviceOnDraft() Notice {
	if !s.editor.HasDraft() {
		return Notice{}
	}
	return Notice{Text: " It holds the last run that played, and not the script as you have typed it since.", Bad: true}
}

// copy is copyText for something that has a link in it.
func (s *Sharing) copy(what, content string, advice Notice) {
	if report.IsLocal(s.Base()) {
		advice.Text += " It points at this machine: a reader can paste it into Open in their own copy," +
			" or you can set a share base under Share."
	}
	s.copyText(what, content, advice)
}

func (s *Sharing) copyText(what, content string, advice Notice) {
	s.desktop.Copy(content, func(ok bool) {
		notice := advice
		if ok {
			notice.Text = what + " is on the clipboard." + advice.Text
		} else {
			notice.Text = what + " could not be put on the clipboard. It is selected here, for you to copy." + advice.Text
			notice.ToCopy = content
			notice.Attempt = s.notices.Current().Attempt + 1
		}
		s.notices.show(notice)
	})
}

// CopyReport puts a bug report on the clipboard, unless it would be about other text than the user sees.
func (w *Workspace) CopyReport() {
	switch {
	case w.Editor.Fault() != nil:
		w.refuseForDraft("No report was copied")
	case w.Editor.HasDraft():
		w.Notices.Tell("No report was copied, because the script is still being played.")
	default:
		w.Sharing.copyReport()
	}
}
