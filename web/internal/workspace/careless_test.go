package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// careless is a user who does anything at any time, in two tabs, while background work cuts in.
// It keeps its own account of what they have made.
type careless struct {
	*rand.Rand
	t    *testing.T
	tabs []*watchedTab
	owed map[work]bool // all that must still be there
	log  []string
}

// work is a run's text, with any draft beside it.
type work struct{ text, draft string }

// watchedTab is a tab with what was last seen in it.
type watchedTab struct {
	*user
	page     *workspace.Workspace
	serial   int
	opened   work
	seen     work
	events   int
	lastEdit actionKind
}

type actionKind int

const (
	looks actionKind = iota // must change no scenario
	opens                   // must store nothing but what was already made
	edits                   // may replace the version before it
	types                   // is an edit that overtakes any that is still being played
	cuts                    // must keep the version before it, if that was longer
	other
)

type action struct {
	name string
	kind actionKind
	do   func(u *user)
}

func oneOf[T any](c *careless, options ...T) T { return options[c.IntN(len(options))] }

func (c *careless) scenario() *scenario.Scenario {
	return randomplay.Everything(c.Uint64N(1000), 1+c.IntN(12))
}

func (c *careless) tick(u *user) sim.Tick { return sim.Tick(c.IntN(int(u.Deck.End()) + 1)) }

func (c *careless) key() steering.Code {
	return oneOf[steering.Code](c, "KeyW", "KeyX", "KeyA", "KeyC", "Space", "ShiftLeft", "KeyH")
}

// keptID is one of the listed runs. If the user is going to change or delete it, it is no longer owed.
func (c *careless) keptID(u *user, givesUp bool) library.ID {
	runs := u.keptRuns()
	c.observe()
	if len(runs) == 0 {
		return ""
	}
	run := oneOf(c, runs...)
	if givesUp {
		delete(c.owed, work{run.Text, run.Draft})
	}
	return run.ID
}

func (c *careless) actions() []action {
	return []action{
		{"press", cuts, func(u *user) { u.KeyDown(c.key(), false) }},
		{"play", cuts, func(u *user) { u.hold(c.key(), 1+c.IntN(9)) }},
		{"release", other, func(u *user) { u.Keyboard.LetGo(c.key()) }},
		{"wait", other, func(u *user) { u.wait(c.IntN(20)) }},
		{"pause", other, func(u *user) { u.Deck.TogglePlay() }},
		{"cast", cuts, func(u *user) { u.Avatar.Cast() }},
		{"use", cuts, func(u *user) { u.Avatar.Use() }},
		{"attack", cuts, func(u *user) { u.Avatar.Attack() }},
		{"trim", cuts, func(u *user) { u.Trim() }},
		{"shrink", cuts, func(u *user) { u.Comparison.ShrinkToDifference() }},

		{"drag", edits, func(u *user) { u.drag(c.tick(u), c.tick(u), forwardY, false) }},
		{"add", edits, func(u *user) { u.Timeline.AddPress(oneOf(c, sim.AllControls()...)) }},
		{"delete a press", edits, func(u *user) { u.Timeline.DeleteSelected() }},
		{"title", edits, func(u *user) { u.Deck.SetTitle(fmt.Sprint("Title ", c.IntN(1000))) }},
		{"place a target", edits, func(u *user) { u.Targets.AddAhead() }},
		{"move it", edits, func(u *user) { u.Targets.Move(u.Targets.Chosen(), mgl32.Vec2{c.Float32() * 9, 3}) }},
		{"remove it", edits, func(u *user) { u.Targets.RemoveChosen() }},
		{"add a step", edits, func(u *user) { u.Lesson.AddStep() }},
		{"write in it", edits, func(u *user) { u.Lesson.TypeStepText(fmt.Sprint("Text ", c.IntN(1000))) }},
		{"finish it", edits, func(u *user) { u.Lesson.FinishStep() }},
		{"pin", edits, func(u *user) { u.Pin() }},
		{"set", edits, func(u *user) { u.ChangeSetting(sim.RunSkill, fmt.Sprint(c.IntN(900))) }},
		{"compare", edits, func(u *user) { u.Comparison.CompareWith(motion.Acdream) }},
		{"undo", edits, func(u *user) { u.Deck.Undo() }},
		{"redo", edits, func(u *user) { u.Deck.Redo() }},
		{"Shift for the page", edits, func(u *user) { u.Deck.TakeBackShift() }},
		{"type", types, func(u *user) {
			u.Editor.Refresh()
			u.Editor.Type(u.Editor.Text() + oneOf(c, "# a comment\n", "0.5 do Wave\n", "1 dwon\n"))
		}},
		{"paste a script", types, func(u *user) { u.Editor.Type(c.scenario().String()) }},
		{"discard", edits, func(u *user) { u.Editor.Discard() }},

		{"seek", looks, func(u *user) { u.Deck.Seek(c.tick(u)) }},
		{"step", looks, func(u *user) { u.Timeline.StepEvent(oneOf(c, deck.Forward, deck.Backward)) }},
		{"mark", looks, func(u *user) { u.drag(c.tick(u), c.tick(u), rulerY, true) }},
		{"pick a value", looks, func(u *user) { u.Inspector.PickValue(oneOf(c, "heading", "raw.hold_key")) }},
		{"pick a node", looks, func(u *user) { u.Inspector.PickNode(c.IntN(5)) }},
		{"tab", looks, func(u *user) { u.Layout.ShowTab(oneOf(c, layout.Tabs...)) }},
		{"difference", looks, func(u *user) { u.Comparison.ChooseDifference(c.IntN(3)) }},
		{"second link", looks, func(u *user) { u.Comparison.CompareWithLink(c.scenario().String(), c.IntN(2) == 0) }},
		{"copy", looks, func(u *user) { u.Sharing.CopyReport() }},
		{"cancel", looks, func(u *user) { u.Jobs.Cancel(oneOf(c, jobs.Load, jobs.Search)) }},

		{"paste a link", opens, func(u *user) { u.OpenPasted(c.scenario().Link("", 3)) }},
		{"new", opens, func(u *user) { u.Opener.NewRun() }},
		{"lesson", opens, func(u *user) { u.Lesson.Open(oneOf(c, course.Lessons()...)) }},
		{"lesson step", opens, func(u *user) { u.Lesson.GoToStep(c.IntN(6)) }},
		{"present", other, func(u *user) {
			u.Lesson.FinishStep() // presenting drops an empty step too, and may open another run before that is seen
			c.observe()
			u.Lesson.StartPresenting()
		}},
		{"stop presenting", opens, func(u *user) { u.Lesson.StopPresenting() }},
		{"show me", opens, func(u *user) { u.Lesson.ShowMe() }},
		{"watch the feed", opens, func(u *user) { u.Feed.Watch() }},
		{"feed", opens, func(u *user) {
			line := fmt.Sprintf(`{"tick":%d,"event":"tap jump"}`, c.IntN(90))
			u.Feed.Receive(files.FeedLines{IsFirst: c.IntN(2) == 0, Lines: line})
		}},

		{"open a kept run", other, func(u *user) { u.Shelf.Open(c.keptID(u, false)) }},
		{"duplicate", other, func(u *user) { u.Shelf.Duplicate(c.keptID(u, false)) }},
		{"delete", other, func(u *user) { u.Shelf.Delete(c.keptID(u, true)) }},
		{"rename", edits, func(u *user) {
			u.Shelf.StartRenaming(c.keptID(u, true))
			u.Shelf.TypeTitle("Renamed")
			u.Shelf.FinishRenaming()
		}},
		{"address bar", other, func(u *user) {
			u.browser.Navigate(runs.Arrival{Address: c.scenario().Link("", 0)})
			u.History.Arrive(u.browser.Entry())
		}},
		{"Back or Forward", other, func(u *user) {
			if u.browser.Go(oneOf(c, -1, -1, 1)) {
				u.History.Arrive(u.browser.Entry())
			}
		}},
		{"reload", other, func(u *user) { u.startReload() }},
		{"hear from the other tab", edits, func(u *user) { u.Shelf.StorageChanged() }},
		{"time to save", other, func(u *user) { u.History.Save() }},
	}
}

// observe brings the account up to date with what each tab shows.
func (c *careless) observe() {
	for _, tab := range c.tabs {
		now := work{tab.script(), tab.Editor.Draft()}
		events := len(tab.Deck.Scenario().Events)
		if tab.page != tab.Workspace || tab.serial != tab.Document.Serial() {
			tab.page = tab.Workspace
			tab.serial = tab.Document.Serial()
			tab.opened = now
		} else if now != tab.seen {
			c.noteChange(tab, now, events)
		}
		tab.seen = now
		tab.events = events
	}
}

func (c *careless) noteChange(tab *watchedTab, now work, events int) {
	dropped := tab.events - events
	keepsOldVersion := tab.seen.draft == "" && (dropped > 4 || dropped > 0 && tab.lastEdit == cuts)
	if !keepsOldVersion {
		delete(c.owed, tab.seen)
	}
	isUsers := tab.Deck.Edited() || now.draft != ""
	isMoreThanShift := func(e sim.Event) bool { return e.Control != sim.Shift }
	hasContent := slices.ContainsFunc(tab.Deck.Scenario().Events, isMoreThanShift) || now.draft != ""
	if isUsers && hasContent && withoutComparison(now) != withoutComparison(tab.opened) {
		c.owed[now] = true
	}
}

var compareLine = regexp.MustCompile(`(?m)^compare .*\n`)

// withoutComparison is for telling a change from a look: choosing a comparison makes no copy.
func withoutComparison(w work) work { return work{compareLine.ReplaceAllString(w.text, ""), w.draft} }

// checkNothingIsLost looks in storage as a new tab would, and at what the open tabs have yet to save.
func (c *careless) checkNothingIsLost() {
	found := map[work]bool{}
	for _, tab := range c.tabs {
		found[tab.seen] = true
	}
	for _, run := range storedRuns(c.tabs[0].browser) {
		found[work{run.Text, run.Draft}] = true
	}
	for made := range c.owed {
		if !found[made] {
			c.fail("this is lost:\n%s\nwith the draft %q", made.text, made.draft)
		}
	}
}

func (c *careless) fail(format string, args ...any) {
	c.t.Fatalf("after %s\n%s", strings.Join(c.log[max(len(c.log)-15, 0):], ", "), fmt.Sprintf(format, args...))
}

func (c *careless) act(tab *watchedTab, a action) {
	tab.browser.FirstTurn = oneOf(c, 0, 3, 1000, 1000)
	if a.kind == opens {
		tab.History.Save()
	}
	textBefore := tab.script()
	countBefore := len(storedRuns(tab.browser))

	isIdle := !tab.Jobs.IsRunning(jobs.Load)
	if a.kind == types || isIdle && (a.kind == cuts || a.kind == edits) {
		tab.lastEdit = a.kind
	}
	isFollowing := tab.Document.ID() == "" && tab.Deck.Scenario().Title == "Live feed"
	a.do(tab.user)

	if a.kind == looks && !isFollowing && tab.script() != textBefore {
		c.fail("looking changed\n%s\nto\n%s", textBefore, tab.script())
	}
	if a.kind == opens && len(storedRuns(tab.browser)) != countBefore {
		c.fail("opening something stored a run")
	}
}

func TestACarelessUserLosesNothing(t *testing.T) {
	for seed := range uint64(testkit.Count(20, 300)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			first := newUser(t)
			second := visit(t, fakebrowser.NewTab(first.browser.Storage))
			c := &careless{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, owed: map[work]bool{}}
			c.tabs = []*watchedTab{{user: first}, {user: second}}
			c.observe()
			actions := c.actions()

			for range 250 {
				index := oneOf(c, 0, 0, 0, 1)
				tab := c.tabs[index]
				a := oneOf(c, actions...)
				c.log = append(c.log, fmt.Sprintf("%s in tab %d", a.name, index))
				c.act(tab, a)
				c.observe()
				for range oneOf(c, 0, 2, 30) {
					tab.Sync()
					tab.browser.Turn()
					c.observe()
				}
				c.checkNothingIsLost()
			}
			if len(c.owed) < 3 {
				t.Errorf("only %d runs were made and left, so little was checked", len(c.owed))
			}
		})
	}
}
