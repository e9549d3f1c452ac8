package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/notice"
)

func TestLinksPointAtTheShareBase(t *testing.T) {
	u := newUser(t)
	u.Sharing.SetBase(" https://lab.example.org/here/ ")
	later := visit(t, u.browser)
	later.Sharing.CopyLink()
	wantContains(t, "the link", u.browser.Clipboard, "https://lab.example.org/here/#s=1.")
	later.Sharing.CopyEmbed()
	wantContains(t, "the embed code", u.browser.Clipboard, `&amp;t=0&amp;embed" title=`)
}

func TestABadShareBaseIsRefused(t *testing.T) {
	for _, base := range []string{"example.org", "httpx://example.org", "https://", `https://example.org/">`} {
		u := newUser(t)
		u.Sharing.SetBase(base)
		u.Sharing.CopyLink()
		u.wantNotice("No link was made")
		wantEqual(t, "the clipboard with the base "+base, u.browser.Clipboard, "")
	}
}

func TestWithoutAClipboardTheTextIsShown(t *testing.T) {
	u := newUser(t)
	u.browser.NoClipboard = true
	u.Sharing.CopyReport()
	u.hold("KeyW", 3) // playing on does not take it away
	wantContains(t, "the text to copy", u.Notices.Current().ToCopy, "### Steps")
}

func TestALongLinkIsOfferedWithoutMarksOrAsAFile(t *testing.T) {
	s := testkit.Scenario(t, "title Marked\n0 down forward\n40 end")
	random := rand.New(rand.NewPCG(1, 1))
	for tick := range s.End {
		s.Marks = append(s.Marks, scenario.Mark{Tick: tick, X: random.Float32(), Y: random.Float32()})
	}
	u := newUser(t)
	u.open(s.String())

	u.Sharing.CopyLink()
	u.wantNotice(fmt.Sprintf("The link has %d characters", len(u.browser.Clipboard)))
	u.Accept(notice.OfferFile)
	wantEqual(t, "the file", u.browser.Downloads["marked.motion"], s.String())

	u.Sharing.CopyLink()
	u.Accept(notice.OfferLinkWithoutMarks)
	u.open(u.browser.Clipboard)
	u.wantRun("title Marked; 0 down forward; 40 end")
}
