package app

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/report"
)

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
func (a *App) Recents() (list []Recent) {
	_ = json.Unmarshal([]byte(a.browser.Load(recentKey)), &list) // none, or unreadable, is an empty list
	return list
}

// Keep stores this tab's work, under the tab's own name so that no other overwrites it.
func (a *App) Keep(tab string, w Work, now string) {
	if len(a.Scenario().Events) == 0 {
		return
	}
	list := slices.DeleteFunc(a.Recents(), func(r Recent) bool { return r.Tab == tab })
	list = slices.Insert(list, 0, Recent{tab, cmp.Or(a.Scenario().Title, report.Count(len(a.Scenario().Events), "event")), now})
	for len(list) > maxRecent {
		a.browser.Store("work-"+list[maxRecent].Tab, "")
		list = slices.Delete(list, maxRecent, maxRecent+1)
	}
	index, _ := json.Marshal(list) // plain data always encodes
	a.browser.Store("work-"+tab, w.Text)
	a.browser.Store(recentKey, string(index))
}

// Reopen opens a tab's kept work.
func (a *App) Reopen(r Recent) { a.OpenPasted(a.browser.Load("work-" + r.Tab)) }
