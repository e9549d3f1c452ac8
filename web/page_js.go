package web

import (
	"runtime/debug"
	"syscall/js"

	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/view"
)

var (
	window   = js.Global()
	document = window.Get("document")

	// Kept apart, since an event can arrive while renderNow has swapped the window's.
	requestAnimationFrame = window.Get("requestAnimationFrame")
)

// page is the running program.
type page struct {
	app   *app.App
	view  view.View
	root  *element
	title string

	stage, side, timeline *canvas
	tip                   tooltip
	saver                 saver

	frame     js.Func
	requested bool    // an animation frame is on its way
	lastFrame float64 // its time in ms, while the clock runs
	stale     bool    // something other than the clock has changed the app
	ticked    bool    // in the last frame
	behind    bool    // the panels have some catching up to do
	focus     string  // the id to focus after the next render
	slice     float64 // when background work last got the processor, in ms
}

// Run starts the page. It never returns.
func Run() {
	// Collections stop the only thread there is, so have fewer of them.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30) // but not at the price of the 4 GB that there is

	p := &page{}
	p.app = app.New(p)
	p.view.App = p.app
	p.frame = js.FuncOf(func(_ js.Value, args []js.Value) any {
		p.animate(args[0].Float())
		return nil
	})
	if base := document.Call("querySelector", `meta[name="share-base"]`); base.Truthy() {
		p.app.ServerBase = base.Get("content").String()
	}
	p.startSaving()
	p.app.Settle()
	p.root = &element{node: p.view.Page(true)}
	renderNow(func() {
		if err := vecty.RenderInto("#page", p.root); err != nil {
			panic(err)
		}
	})
	p.stage, p.side, p.timeline = p.newCanvas("stage"), p.newCanvas("side"), p.newCanvas("timeline")
	p.listenToKeys()
	p.listenToControls()
	p.listenToCanvases()
	p.listenToFiles()
	p.listenToSystem()
	p.changed()
	p.offerAPI()
	select {}
}

// listen adds a listener for the life of the page.
func listen(target js.Value, event string, handle func(js.Value)) {
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", event, callback, map[string]any{"passive": false})
}

// on is listen for an event that changes the app.
func (p *page) on(target js.Value, event string, handle func(js.Value)) {
	listen(target, event, func(e js.Value) {
		handle(e)
		p.changed()
	})
}

// listenToSystem follows the user's preferences, and the dev server's feed.
func (p *page) listenToSystem() {
	steady := window.Call("matchMedia", "(prefers-reduced-motion: reduce)")
	p.app.Stage.Steady = steady.Get("matches").Bool()
	p.on(steady, "change", func(e js.Value) { p.app.Stage.Steady = e.Get("matches").Bool() })
	p.on(window, "motionlab-repaint", func(js.Value) { p.stage.outdated, p.side.outdated, p.timeline.outdated = true, true, true })
	p.on(window, "motionlab-feed", func(e js.Value) {
		if news := e.Get("detail"); !p.app.Embedded {
			p.app.Feed(news.Get("start").Bool(), news.Get("lines").String(), news.Get("end").Bool())
		}
	})
}
