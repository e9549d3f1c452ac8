package workspace_test

import "testing"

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
		u.wantNotice("share base")
		wantEqual(t, "the base after "+base, u.Sharing.UserBase(), "")
	}
}

func TestWithoutAClipboardTheTextIsShown(t *testing.T) {
	u := newUser(t)
	u.browser.NoClipboard = true
	u.Sharing.CopyReport()
	u.hold("KeyW", 3) // playing on does not take it away
	wantContains(t, "the text to copy", u.Notices.Current().ToCopy, "### Steps")
}
