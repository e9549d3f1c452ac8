package workspace

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// Work is what a reload must bring back.
type Work struct {
	Text   string
	Tick   sim.Tick
	Draft  string // a script that does not parse yet
	Lesson string
	Step   int
}

// Version is equal for two moments only if their Work is.
type Version struct {
	Run   deck.Version
	tick  sim.Tick
	draft string
	step  int
}

// Version is cheap enough to ask for after every change.
func (w *Workspace) Version() Version {
	return Version{Run: w.Deck.Version(), tick: w.Deck.Tick(), draft: w.Editor.brokenText(), step: w.Lesson.Step()}
}

// Work returns the present work.
func (w *Workspace) Work() Work {
	work := Work{Text: w.Deck.Scenario().String(), Tick: w.Deck.Tick(), Draft: w.Editor.brokenText(), Step: w.Lesson.Step()}
	if entry := w.Lesson.Entry(); entry != nil {
		work.Lesson = entry.Name
	}
	return work
}

// Restore brings work back.
func (w *Workspace) Restore(work Work) error {
	s, err := scenario.Parse(work.Text)
	if err != nil {
		return fmt.Errorf("the saved work could not be restored: %w", err)
	}
	invites := w.Lesson.Invites() && len(s.Events) == 0
	w.show(s, work.Tick)
	w.Lesson.invites = invites
	if i := course.Find(course.Lessons(), work.Lesson); i >= 0 {
		w.Lesson.begin(course.Lessons()[i], work.Step)
	}
	if work.Draft != "" {
		w.Layout.ShowTab(ScriptTab)
		w.Editor.Type(work.Draft)
	}
	return nil
}

const (
	recentKey = "recent"
	maxRecent = 5
)

// Recent is the last work of some tab, which may have been closed since.
type Recent struct {
	Tab   string
	Title string
	Saved string // when, for people to read
}

// Recents lists the work that is kept in the browser, latest first.
func (w *Workspace) Recents() []Recent {
	var list []Recent
	_ = json.Unmarshal([]byte(w.browser.Load(recentKey)), &list) // none, or unreadable, is an empty list
	return list
}

// Keep stores this tab's work, under the tab's own name so that no other overwrites it.
func (w *Workspace) Keep(tab string, work Work, now string) {
	s := w.Deck.Scenario()
	if len(s.Events) == 0 {
		return
	}
	title := cmp.Or(s.Title, report.Count(len(s.Events), "event"))
	list := slices.DeleteFunc(w.Recents(), func(r Recent) bool { return r.Tab == tab })
	list = slices.Insert(list, 0, Recent{Tab: tab, Title: title, Saved: now})
	for len(list) > maxRecent {
		w.browser.Store("work-"+list[maxRecent].Tab, "")
		list = slices.Delete(list, maxRecent, maxRecent+1)
	}
	index, _ := json.Marshal(list) // plain data always encodes
	w.browser.Store("work-"+tab, work.Text)
	w.browser.Store(recentKey, string(index))
}

// Reopen opens a tab's kept work.
func (w *Workspace) Reopen(recent Recent) { w.OpenPasted(w.browser.Load("work-" + recent.Tab)) }
