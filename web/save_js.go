package web

import (
	"encoding/json"
	"fmt"
	"syscall/js"
	"time"

	"github.com/acmotion/motionlab/web/internal/workspace"
)

// saved is the work of one entry in the tab's history. The entry itself holds
// it, so it survives a reload without any storage, Back brings it back, and no
// other tab can touch it. sessionStorage has a second copy, because a browser
// may ignore a change to the history in the moment that it leaves the page.
type saved struct {
	Entry  string
	Serial int
	workspace.Work
}

type saver struct {
	page    *page
	latest  saved
	version workspace.Version // when last saved
	opened  workspace.Version // when the address's fragment last described the run
	waiting bool
	since   float64 // when the wait began
	timer   js.Func
}

var history, location = window.Get("history"), window.Get("location")

func (p *page) startSaving() {
	s := &p.saver
	s.page, s.timer = p, js.FuncOf(func(js.Value, []js.Value) any {
		s.due()
		return nil
	})
	s.arrive()
	p.on(window, "popstate", func(js.Value) {
		s.keepCopy() // the entry that we have left can no longer be written to
		s.arrive()
	})
	for _, leaving := range []string{"pagehide", "beforeunload", "motionlab-reload"} {
		listen(window, leaving, func(js.Value) { s.save() })
	}
	listen(document, "visibilitychange", func(js.Value) { s.save() })
}

// arrive shows what a history entry holds, or else what its address says.
func (s *saver) arrive() {
	a := s.page.work
	var entry, second saved
	if state := history.Get("state"); state.Type() == js.TypeString && json.Unmarshal([]byte(state.String()), &entry) == nil {
		if json.Unmarshal([]byte(load(sessionStore, entry.Entry)), &second) == nil && second.Serial > entry.Serial {
			entry = second
		}
		a.Notices.Fail(a.Restore(entry.Work))
	} else {
		entry.Entry = fmt.Sprintf("%x", time.Now().UnixNano())
		if hash := location.Get("hash").String(); len(hash) > 1 && hash != "#embed" {
			if err := a.Open(location.Get("href").String()); err != nil {
				a.Notices.Fail(fmt.Errorf("the address could not be opened: %w", err))
			}
		}
	}
	s.latest, s.opened, s.version = entry, a.Version(), workspace.Version{}
}

// saveSoon saves in a moment: promptly at rest, and seldom while the clock runs.
func (s *saver) saveSoon() {
	if s.waiting || s.version == s.page.work.Version() {
		return
	}
	// The browser's timer, not Go's: a pending Go timer is set again after every event.
	s.waiting, s.since = true, milliseconds()
	window.Call("setTimeout", s.timer, pause)
}

const pause, patience = 250, 5000 // ms

func (s *saver) due() {
	if s.page.work.Deck.Running() && milliseconds()-s.since < patience {
		window.Call("setTimeout", s.timer, pause)
		return
	}
	s.waiting = false
	s.save()
}

// keepCopy writes the work to the two stores, and returns it encoded. It returns "" if nothing has changed.
func (s *saver) keepCopy() string {
	a := s.page.work
	if a.Layout.Embedded() || s.version == a.Version() {
		return ""
	}
	s.version, s.latest.Work = a.Version(), a.Work()
	s.latest.Serial++
	data, _ := json.Marshal(s.latest)                     // plain data always encodes
	_ = store(sessionStore, s.latest.Entry, string(data)) // the history has it too
	a.Keep(s.latest.Entry, s.latest.Work, window.Get("Date").New().Call("toLocaleString").String())
	return string(data)
}

func (s *saver) save() {
	data := s.keepCopy()
	if data == "" {
		return
	}
	address := location.Get("href").String()
	if s.version.Run != s.opened.Run {
		address = s.page.browser.Address() // the fragment would now be a link to something else
	}
	_ = attempt(func() { history.Call("replaceState", data, "", address) }) // a browser may refuse a large one
}
