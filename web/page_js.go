package web

import (
	"runtime"
	"runtime/debug"
	"strings"
	"syscall/js"

	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/panel"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

var (
	window   = js.Global()
	document = window.Get("document")
)

// page is the running program: the workspace, and all that connects it to the browser.
type page struct {
	work    *workspace.Workspace
	browser *browser
	root    *panel.Page
	title   string

	stage, side, timeline *canvas
	frames                frameLoop
	pageKeys              map[steering.Code]bool // those that are down, and whose press the page took
	tooltip               tooltip
	saver                 saver

	skipsContextMenu bool // the right button last went down on the stage; some systems open the menu at its release
}

// Run starts the page. It never returns.
func Run() {
	collectSeldom()

	p := &page{pageKeys: map[steering.Code]bool{}}
	p.browser = &browser{scheduler: newScheduler(p.backgroundProgressed, p.backgroundDone)}
	p.work = workspace.New(p.browser, readOptions())
	p.work.Sync()
	p.root = panel.NewPage(p.work)
	p.frames.callback = js.FuncOf(p.onAnimationFrame)
	p.requestFrame() // before Vecty does; see panelsChanged
	if err := vecty.RenderInto("#page", p.root); err != nil {
		panic(err)
	}
	p.stage = p.newCanvas("stage")
	p.side = p.newCanvas("side")
	p.timeline = p.newCanvas("timeline")

	p.startSaving()
	p.listenToKeys()
	p.listenToClicker()
	p.listenToBorders()
	p.listenToKeypad()
	p.listenToControls()
	p.listenToValues()
	p.listenToFields()
	p.listenToScript()
	p.listenForTooltips()
	p.listenToStage()
	p.listenToTimeline()
	p.listenToScrolling()
	p.listenToFiles()
	p.listenToSystem()
	p.changed()
	p.offerAPIOnceOpen()
	select {}
}

// collectSeldom has fewer garbage collections, since each stops the only thread there is.
func collectSeldom() {
	// The first waits for 80 MB, which is enough to open an hour's run. Its cleanup sets the usual pace.
	debug.SetGCPercent(2000)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 400)
	debug.SetMemoryLimit(1 << 30) // well within the 4 GB that WebAssembly can address
}

func readOptions() workspace.Options {
	address := location.Get("href").String()
	options := workspace.Options{
		Embedded: strings.Contains(address, "&embed") ||
			strings.Contains(address, "?embed") ||
			strings.HasSuffix(address, "#embed"),
	}
	if base := document.Call("querySelector", `meta[name="share-base"]`); base.Truthy() {
		options.ShareBase = base.Get("content").String()
	}
	return options
}

// listenToValues explains a value that is clicked. The document's own listener then has the page drawn.
func (p *page) listenToValues() {
	listen(document.Get("body"), "click", func(e js.Value) {
		if path, found := attributeAt(e, panel.ValueAttribute); found {
			p.work.Inspector.PickValue(path)
		}
	})
}

// listenToSystem follows the user's preferences, and the dev server's feed.
func (p *page) listenToSystem() {
	reducedMotion := window.Call("matchMedia", "(prefers-reduced-motion: reduce)")
	p.work.Stage.SetReducedMotion(reducedMotion.Get("matches").Bool())
	p.on(reducedMotion, "change", func(e js.Value) {
		p.work.Stage.SetReducedMotion(e.Get("matches").Bool())
	})

	// The painter sends this when the colours or the screen's density change.
	p.on(window, "motionlab-repaint", func(js.Value) {
		p.stage.outdated = true
		p.side.outdated = true
		p.timeline.outdated = true
	})

	p.on(window, "storage", func(js.Value) { p.work.Shelf.StorageChanged() })

	p.on(window, "motionlab-feed", func(e js.Value) {
		detail := e.Get("detail")
		p.work.Feed.Receive(files.FeedLines{
			IsFirst: detail.Get("start").Bool(),
			IsLast:  detail.Get("end").Bool(),
			Lines:   detail.Get("lines").String(),
		})
	})
}
