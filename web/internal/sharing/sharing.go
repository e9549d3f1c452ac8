// Package sharing takes a run out of the page: as a link, a bug report or a file.
package sharing

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/comparison"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/editor"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/lesson"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/worker"
)

const shareBaseKey = "share-base"

// longLink is the length, in characters, beyond which chat and mail programs tend to cut a link off.
const longLink = 2000

// Desktop is the way to the user's clipboard, files and other tabs.
type Desktop interface {
	// Address is the page's own, without its fragment.
	Address() string
	// Host is the host of any address, or "" if it is not valid.
	Host(address string) string
	Copy(text string, done func(ok bool))
	Download(name, mediaType string, data []byte)
	// Visit opens an address in a new tab.
	Visit(address string)
}

// Page is the parts of the page that sharing works with.
type Page struct {
	Desktop    Desktop
	Storage    library.Storage
	Scheduler  jobs.Scheduler
	Layout     *layout.Layout
	Deck       *deck.Deck
	Editor     *editor.Editor
	Lesson     *lesson.Lesson
	Comparison *comparison.Comparison
	Jobs       *jobs.Jobs
	Workers    *worker.Pool
	Notices    *notice.Notices
}

// Sharing makes links, and what carries them, and puts those on the clipboard.
type Sharing struct {
	page  Page
	shown *shownLink // nil unless the Share menu shows one

	// Which copy of the page links point to. The user's choice goes first.
	userBase, serverBase string
	typedBase            string // differs from userBase only if it has a fault
	baseFault            error
}

// New returns a page's sharing. The server's choice of the copy that links point to may be empty.
func New(page Page, serverBase string) *Sharing {
	userBase := page.Storage.Load(shareBaseKey)
	return &Sharing{page: page, userBase: userBase, typedBase: userBase, serverBase: serverBase}
}

// TypedBase is the share base as the user typed it, with what is wrong with it. While it is wrong, no link is made.
func (s *Sharing) TypedBase() (string, error) { return s.typedBase, s.baseFault }

// Base is the address that links start with.
func (s *Sharing) Base() string { return cmp.Or(s.userBase, s.serverBase, s.page.Desktop.Address()) }

// IsLocal reports whether links point at this machine.
func (s *Sharing) IsLocal() bool { return report.IsLocal(s.page.Desktop.Host(s.Base())) }

// SetBase chooses the public copy that links point to. Empty means this one.
func (s *Sharing) SetBase(address string) {
	s.baseFault = nil
	s.typedBase = strings.TrimSpace(address)
	if s.typedBase != "" {
		s.baseFault = report.CheckBase(s.typedBase, s.page.Desktop.Host)
	}
	s.page.Notices.Fail(s.baseFault)
	if s.baseFault == nil {
		s.userBase = s.typedBase
		library.StorePreference(s.page.Storage, shareBaseKey, s.userBase)
	}
}

// LinkNow is the link to the present moment, however long that takes to make.
func (s *Sharing) LinkNow() (string, error) {
	return scenario.Options{}.Link(s.page.Deck.Scenario(), s.Base(), s.page.Deck.Tick())
}

// withLink makes a link to a scenario at the present tick, in the background if that takes long, and uses it.
func (s *Sharing) withLink(shared *scenario.Scenario, use func(link string)) {
	s.withLinkAt(shared, s.page.Deck.Tick(), use)
}

func (s *Sharing) withLinkAt(shared *scenario.Scenario, tick sim.Tick, use func(link string)) {
	if s.baseFault != nil {
		s.page.Notices.Fail(fmt.Errorf("no link was made: %w", s.baseFault))
		return
	}
	base := s.Base()
	s.page.Jobs.Start(jobs.Output, "Making the link", func(onProgress progress.Func) error {
		link, err := scenario.Options{OnProgress: onProgress}.Link(shared, base, tick)
		if err != nil {
			return fmt.Errorf("no link was made: %w", err)
		}
		use(link)
		return nil
	})
}

// CopyLink puts the link on the clipboard.
func (s *Sharing) CopyLink() { s.copyLink("The link", s.page.Deck.Scenario().Clone()) }

// CopyLinkWithoutMarks copies a shorter link, which plays the same.
func (s *Sharing) CopyLinkWithoutMarks() {
	shared := s.page.Deck.Scenario().Clone()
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
	s.page.Deck.Pause() // so that the report is about the run that its link holds
	run := s.page.Deck.Tape()
	tick := s.page.Deck.Tick()
	shared := run.Scenario().Clone()
	s.withLink(shared, func(link string) {
		bug := report.Bug(run, tick, link, s.page.Desktop.Host(link))
		if bug.HoldsRun {
			s.copy("The bug report", bug.Text, notice.Notice{})
			return
		}
		s.copyText("The bug report", bug.Text, notice.Notice{
			Text:   " The run is too long to fit in it, so attach its file too.",
			Offers: [2]notice.Offer{notice.OfferFile},
		})
	})
}

// adviceOn is what the user should know about a link, as the rest of a notice.
func (s *Sharing) adviceOn(link string, shared *scenario.Scenario) notice.Notice {
	advice := s.adviceOnDraft()
	if len(link) <= longLink {
		return advice
	}
	advice.Text += fmt.Sprintf(" The link has %d characters, and chat and mail often cut one off past %d.", len(link), longLink)
	advice.Offers[0] = notice.OfferFile
	if len(shared.Marks) > 0 {
		advice.Offers[1] = notice.OfferLinkWithoutMarks
	}
	return advice
}

func (s *Sharing) adviceOnDraft() notice.Notice {
	if !s.page.Editor.HasDraft() {
		return notice.Notice{}
	}
	return notice.Notice{Text: " It holds the last run that played, and not the script as you have typed it since.", Bad: true}
}

// copy is copyText for something that has a link in it.
func (s *Sharing) copy(what, content string, advice notice.Notice) {
	if s.IsLocal() {
		advice.Text += " It points at this machine: a reader can paste it into Open in their own copy," +
			" or you can set a share base under Share."
	}
	s.copyText(what, content, advice)
}

// CopyText puts any text on the clipboard, and says so.
func (s *Sharing) CopyText(what, content string) { s.copyText(what, content, notice.Notice{}) }

func (s *Sharing) copyText(what, content string, advice notice.Notice) {
	s.page.Desktop.Copy(content, func(ok bool) {
		told := advice
		if ok {
			told.Text = what + " is on the clipboard." + advice.Text
		} else {
			told.Text = what + " could not be put on the clipboard. It is selected here, for you to copy." + advice.Text
			told.ToCopy = content
			told.Attempt = s.page.Notices.Current().Attempt + 1
		}
		s.page.Notices.Show(told)
	})
}

// CopyReport puts a bug report on the clipboard, unless it would be about other text than the user sees.
func (s *Sharing) CopyReport() {
	switch {
	case s.page.Editor.Fault() != nil:
		s.page.Editor.RefuseForFault("No report was copied")
	case s.page.Editor.HasDraft():
		s.page.Notices.Tell("No report was copied, because the script is still being played.")
	default:
		s.copyReport()
	}
}

// The links here lead to the start of the open lesson. If there is none, they lead to the present moment.

// CopyLessonLink puts such a link on the clipboard.
func (s *Sharing) CopyLessonLink() { s.copyLessonLink("The lesson's link", "") }

// CopyPresentLink does the same for the layout for a projector.
func (s *Sharing) CopyPresentLink() { s.copyLessonLink("The link for presenting", layout.PresentFlag) }

func (s *Sharing) copyLessonLink(what, flag string) {
	s.withLessonLink(func(link string) {
		s.copy(what, link+flag, s.adviceOn(link, s.page.Deck.Scenario()))
	})
}

// CopyEmbed puts an iframe of the compact view on the clipboard.
func (s *Sharing) CopyEmbed() {
	const iframe = `<iframe src="%s" title="motionlab" width="100%%" height="590" style="border:0"></iframe>`
	s.withLessonLink(func(link string) {
		var address strings.Builder
		_ = xml.EscapeText(&address, []byte(link+"&embed")) // writing to memory cannot fail
		s.copy("The embed code", fmt.Sprintf(iframe, address.String()), s.adviceOnDraft())
	})
}

// OpenFullPage leaves the embedded view for the whole page. What the reader has played there goes along.
func (s *Sharing) OpenFullPage() {
	if s.page.Deck.Edited() {
		s.withLink(s.page.Deck.Scenario().Clone(), s.page.Desktop.Visit)
	} else {
		s.withLessonLink(s.page.Desktop.Visit)
	}
}

func (s *Sharing) withLessonLink(use func(link string)) {
	entry := s.page.Lesson.Entry()
	switch {
	case entry == nil:
		s.withLink(s.page.Deck.Scenario().Clone(), use)
	case entry.Part != nil:
		use(s.Base() + "#lesson=" + entry.Name)
	case s.page.Lesson.Follows():
		s.withLinkAt(s.page.Deck.Scenario().Clone(), 0, use)
	default:
		s.withLinkAt(entry.Scenario.Clone(), 0, use)
	}
}
