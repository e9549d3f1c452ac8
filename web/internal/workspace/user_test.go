package workspace_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// user works a workspace in a fake browser.
type user struct {
	*workspace.Workspace
	t       *testing.T
	browser *fakebrowser.Browser
}

func newUser(t *testing.T) *user {
	t.Helper()
	return visit(t, fakebrowser.New())
}

// visit loads the page in a browser that may have been used before.
func visit(t *testing.T, browser *fakebrowser.Browser) *user {
	t.Helper()
	return &user{Workspace: workspace.New(browser, workspace.Options{}), t: t, browser: browser}
}

// lines turns semicolons into line ends.
func lines(source string) string { return strings.ReplaceAll(source, "; ", "\n") }

func (u *user) open(source string) {
	u.t.Helper()
	if err := u.Open(lines(source)); err != nil {
		u.t.Fatal(err)
	}
	u.settle()
}

// settle lets all background work finish, as it does while a user thinks.
func (u *user) settle() {
	u.Sync()
	u.browser.Finish()
	u.Sync()
}

// wait lets some ticks of real time pass.
func (u *user) wait(ticks int) {
	for range ticks {
		u.Deck.Advance(1.0001 / float64(sim.Second))
		u.Sync()
	}
}

// hold presses a key, and releases it some ticks later.
func (u *user) hold(code workspace.Code, ticks int) {
	u.KeyDown(code, false)
	u.wait(ticks)
	u.Keyboard.LetGo(code)
	u.Sync()
}

func (u *user) run() string { return u.Deck.Scenario().String() }

func (u *user) wantRun(source string) {
	u.t.Helper()
	wantEqual(u.t, "the run", u.run(), testkit.Scenario(u.t, lines(source)).String())
}

func (u *user) wantNotice(part string) {
	u.t.Helper()
	wantContains(u.t, "the notice", u.Notices.Current().Text, part)
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is\n%v\nwant\n%v", what, got, want)
	}
}

func wantContains(t *testing.T, what, got, part string) {
	t.Helper()
	if !strings.Contains(got, part) {
		t.Errorf("%s is\n%s\nwhich lacks %q", what, got, part)
	}
}
