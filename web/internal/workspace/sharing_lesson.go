package workspace

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// The links here lead to the start of the open lesson. If there is none, they lead to the present moment.

// CopyLessonLink puts such a link on the clipboard.
func (s *Sharing) CopyLessonLink() { s.copyLessonLink("The lesson's link", "") }

// CopyPresentLink does the same for the layout for a projector.
func (s *Sharing) CopyPresentLink() { s.copyLessonLink("The link for presenting", presentFlag) }

func (s *Sharing) copyLessonLink(what, flag string) {
	s.withLessonLink(func(link string) {
		s.copy(what, link+flag, s.adviceOn(link, s.deck.Scenario()))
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
	if s.deck.Edited() {
		s.withLink(s.deck.Scenario().Clone(), s.desktop.Visit)
	} else {
		s.withLessonLink(s.desktop.Visit)
	}
}

func (s *Sharing) withLessonLink(use func(link string)) {
	entry := s.lesson.entry
	switch {
	case entry == nil:
		s.withLink(s.deck.Scenario().Clone(), use)
	case entry.Part != nil:
		use(s.Base() + "#lesson=" + entry.Name)
	case s.lesson.follows:
		s.withLinkAt(s.deck.Scenario().Clone(), 0, use)
	default:
		s.withLinkAt(entry.Scenario.Clone(), 0, use)
	}
}
