package web

import (
	"syscall/js"
	"time"

	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// How soon a change is saved, in ms. During play it is less often, since there is one in every tick.
const (
	saveDelay       = 250
	saveDelayInPlay = 2000
)

// saver decides when the workspace saves.
type saver struct {
	saved        workspace.SaveKey
	waiting      bool
	waitingSince float64 // in ms
}

// startSaving opens what the tab's history entry or its address holds, and follows Back and Forward from then on.
func (p *page) startSaving() {
	p.arrive()
	p.on(window, "popstate", func(js.Value) { p.arrive() })

	for _, leaving := range []string{"blur", "pagehide", "beforeunload", "motionlab-reload"} {
		listen(window, leaving, func(js.Value) { p.save() })
	}
	listen(document, "visibilitychange", func(js.Value) { p.save() })
}

func (p *page) arrive() {
	arrival := runs.Arrival{Address: location.Get("href").String()}
	if state := history.Get("state"); state.Type() == js.TypeString {
		arrival.State = state.String()
	}
	p.work.History.Arrive(arrival)
}

func (p *page) save() {
	p.saver.saved = p.work.SaveKey()
	p.work.History.Save()
}

// saveSoon saves in a moment, if there is anything to save.
func (p *page) saveSoon() {
	if p.saver.waiting || p.saver.saved == p.work.SaveKey() {
		return
	}
	p.saver.waiting = true
	p.saver.waitingSince = milliseconds()
	go func() {
		p.browser.wait(saveDelay * time.Millisecond)
		for p.work.Deck.Running() && milliseconds()-p.saver.waitingSince < saveDelayInPlay {
			p.browser.wait(saveDelay * time.Millisecond)
		}
		p.saver.waiting = false
		p.save()
		p.panelsChanged() // the list of runs, or a warning about storage, may have changed
	}()
}
