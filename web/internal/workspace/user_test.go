package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/steering"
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
	u := &user{t: t, browser: browser}
	u.loadPage()
	u.settle()
	return u
}

func (u *user) loadPage() {
	u.browser.Abandon()
	u.Workspace = workspace.New(u.browser, workspace.Options{})
	u.History.Arrive(u.browser.Entry())
}

// startReload leaves the page, which saves, and loads it again.
func (u *user) startReload() {
	u.History.Save()
	u.loadPage()
}

func (u *user) reload() {
	u.startReload()
	u.settle()
}

// navigate puts a link in the address bar.
func (u *user) navigate(link string) {
	u.browser.Navigate(runs.Arrival{Address: link})
	u.History.Arrive(u.browser.Entry())
	u.settle()
}

func (u *user) back() {
	u.t.Helper()
	if !u.browser.Go(-1) {
		u.t.Fatal("Back leaves the site")
	}
	u.History.Arrive(u.browser.Entry())
	u.settle()
}

// storedRuns reads the browser's storage as a new tab would, latest run first.
func storedRuns(browser *fakebrowser.Browser) []library.Run {
	stored := library.New(browser, browser.Now)
	var runs []library.Run
	for _, summary := range stored.List() {
		run, _ := stored.Peek(summary.ID)
		runs = append(runs, run)
	}
	return runs
}

// keptRuns is storedRuns once the page has had its moment to save.
func (u *user) keptRuns() []library.Run {
	u.History.Save()
	return storedRuns(u.browser)
}

func (u *user) wantKept(script string) {
	u.t.Helper()
	if !slices.ContainsFunc(u.keptRuns(), func(run library.Run) bool { return run.Text == script }) {
		u.t.Errorf("this run is not kept:\n%s", script)
	}
}

// script is the open run as it was typed.
func (u *user) script() string { return u.Deck.Text().String() }

// lines turns semicolons into line ends.
func lines(source string) string { return strings.ReplaceAll(source, "; ", "\n") }

func (u *user) open(source string) {
	u.t.Helper()
	if err := u.OpenNow(lines(source)); err != nil {
		u.t.Fatal(err)
	}
	u.settle()
}

// settle lets all background work finish, as it does while a user thinks.
func (u *user) settle() {
	for range 3 { // what has finished may start more
		u.Sync()
		u.browser.Finish()
	}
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
func (u *user) hold(code steering.Code, ticks int) {
	u.KeyDown(code, false)
	u.wait(ticks)
	u.Keyboard.LetGo(code)
	u.Sync()
}

// run is the open run's canonical text.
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
