package workspace

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/web/internal/deck"
)

const shareBaseKey = "share-base"

// Sharing makes links, and what carries them, and puts those on the clipboard.
type Sharing struct {
	deck    *deck.Deck
	desktop Desktop
	storage Storage
	notices *Notices

	// Which copy of the page links point to. The user's choice goes first.
	userBase, serverBase string
}

func newSharing(d *deck.Deck, browser Browser, notices *Notices, serverBase string) *Sharing {
	return &Sharing{
		deck:       d,
		desktop:    browser,
		storage:    browser,
		notices:    notices,
		userBase:   browser.Load(shareBaseKey),
		serverBase: serverBase,
	}
}

// UserBase is the share base that the user chose, or "".
func (s *Sharing) UserBase() string { return s.userBase }

// Base is the address that links start with.
func (s *Sharing) Base() string { return cmp.Or(s.userBase, s.serverBase, s.desktop.Address()) }

// SetBase chooses the public copy that links point to. Empty means this one.
func (s *Sharing) SetBase(address string) {
	address = strings.TrimSpace(address)
	if address != "" && !isWebAddress(address) {
		s.notices.Fail(errors.New("the share base must be an address that starts with https:// or http://"))
		return
	}
	s.userBase = address
	s.storage.Store(shareBaseKey, address)
}

func isWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || strings.ContainsAny(address, ` <>"`) {
		return false
	}
	return parsed.Host != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}

// Link is the link to the present moment.
func (s *Sharing) Link() string { return s.deck.Scenario().Link(s.Base(), s.deck.Tick()) }

// OpenFullPage leaves the embedded view for the whole page.
func (s *Sharing) OpenFullPage() { s.desktop.Visit(s.Link()) }

// CopyLink puts the link on the clipboard.
func (s *Sharing) CopyLink() { s.copy("The link", s.Link()) }

// CopyLessonLink puts a lesson's link on the clipboard.
func (s *Sharing) CopyLessonLink(name string) {
	s.copy("The lesson's link", s.Base()+"#lesson="+name)
}

// CopyReport puts a Markdown bug report on the clipboard.
func (s *Sharing) CopyReport() {
	s.copy("The bug report", report.Bug(s.deck.Tape(), s.deck.Tick(), s.Link()))
}

// CopyEmbed puts an iframe of the compact view on the clipboard.
func (s *Sharing) CopyEmbed() {
	const iframe = `<iframe src="%s" title="motionlab" width="100%%" height="590" style="border:0"></iframe>`
	var address strings.Builder
	_ = xml.EscapeText(&address, []byte(s.Link()+"&embed")) // writing to memory cannot fail
	s.copy("The embed code", fmt.Sprintf(iframe, address.String()))
}

func (s *Sharing) copy(what, content string) {
	s.desktop.Copy(content, func(ok bool) {
		notice := Notice{Text: what + " is on the clipboard."}
		if !ok {
			notice.Text = what + " could not be put on the clipboard. It is selected here, for you to copy."
			notice.ToCopy = content
		}
		if report.IsLocal(s.Base()) {
			notice.Text += " It points at this machine: a reader can paste it into Open in their own copy," +
				" or you can set a share base under Share."
		}
		s.notices.show(notice)
	})
}
