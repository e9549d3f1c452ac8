package web

import (
	"syscall/js"

	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/jobs"
)

// The least time between two refreshes that the clock causes, in ms. A key or a click is shown at once.
const (
	panelInterval = 45 // every second tick, at the usual speed; numbers cannot be read any faster
	tabInterval   = 250
)

// frameLoop is the state of the animation frames, which run only while there is something to draw.
type frameLoop struct {
	callback   js.Func
	requested  bool
	lastFrame  float64     // its time in ms, or 0 if the clock was not running
	lastPanels float64     // when a tick last had the panels refreshed, in ms
	lastTab    float64     // when the open tab was last refreshed, in ms
	jobs       [3]jobs.Job // as last shown

	// What the next frame must bring up to date, whether or not the clock ticks.
	canvasesDue, panelsDue, tabsDue bool
}

// changed has the next paint show the workspace as it is now.
func (p *page) changed() {
	p.canvasesChanged()
	p.panelsChanged()
	p.frames.tabsDue = true
}

// keyChanged is changed for a key, which may come in the middle of play. The open tab then keeps its own pace.
func (p *page) keyChanged() {
	if !p.work.Deck.Running() {
		p.changed()
		return
	}
	p.canvasesChanged()
	p.panelsChanged()
}

func (p *page) panelsChanged() {
	p.frames.panelsDue = true
	p.requestRender()
}

// requestRender asks for our frame before Vecty's. Callbacks run in the order of asking,
// so Vecty then renders what onAnimationFrame gives it, before the same paint.
func (p *page) requestRender() {
	p.requestFrame()
	p.root.Expect()
}

func (p *page) canvasesChanged() {
	p.frames.canvasesDue = true
	p.requestFrame()
}

func (p *page) backgroundProgressed() {
	if running := p.work.Jobs.All(); running != p.frames.jobs {
		p.frames.jobs = running
		p.panelsChanged()
	}
}

func (p *page) backgroundDone() {
	if p.work.Deck.Running() {
		p.requestFrame() // the next tick repaints
	} else {
		p.changed()
	}
}

func (p *page) requestFrame() {
	if !p.frames.requested {
		p.frames.requested = true
		window.Call("requestAnimationFrame", p.frames.callback)
	}
}

func (p *page) onAnimationFrame(_ js.Value, args []js.Value) any {
	now := args[0].Float()
	frames := &p.frames
	frames.requested = false
	ticked := p.advanceClock(now)
	canvasesDue := ticked || frames.canvasesDue
	frames.canvasesDue = false

	if canvasesDue || frames.panelsDue || frames.tabsDue {
		p.work.Sync()
		p.saveSoon()
		p.showTitle()
	}
	p.paintCanvases(canvasesDue)
	if frames.panelsDue || frames.tabsDue {
		p.updatePanels(now)
	}

	if ticked {
		p.followTick(now)
	}
	if p.work.Deck.Running() {
		p.requestFrame()
	}
	return nil
}

// followTick has the panels or the open tab follow a tick, one frame later. A display has two or more frames to a tick,
// and the tab waits for a tick that the panels skip. So the canvases, the panels and the tab seldom share a frame.
func (p *page) followTick(now float64) {
	frames := &p.frames
	hasStopped := !p.work.Deck.Running()
	tabWait := float64(tabInterval)
	if hasStopped || now-frames.lastPanels >= panelInterval {
		frames.lastPanels = now
		frames.panelsDue = true
		tabWait += panelInterval
	}
	frames.tabsDue = hasStopped || now-frames.lastTab >= tabWait
	if frames.panelsDue || frames.tabsDue {
		p.requestRender()
	}
}

// advanceClock lets the time since the last frame pass. It reports whether the clock ticked, or stopped.
func (p *page) advanceClock(now float64) bool {
	d := p.work.Deck
	if !d.Running() {
		p.frames.lastFrame = 0
		return false
	}
	before := d.Tick()
	if p.frames.lastFrame > 0 {
		d.Advance((now - p.frames.lastFrame) / 1000)
	}
	if !d.Running() {
		p.frames.lastFrame = 0
		return true
	}
	p.frames.lastFrame = now
	return d.Tick() != before
}

func (p *page) updatePanels(now float64) {
	frames := &p.frames
	if frames.panelsDue {
		p.root.Update(frames.tabsDue)
	} else {
		p.root.UpdateTabs()
	}
	if frames.tabsDue {
		frames.lastTab = now
	}
	frames.panelsDue = false
	frames.tabsDue = false
	p.requestFrame() // Vecty asks for one more frame after each render, and ours must stay ahead of that
}

// paintCanvases draws what is new. Between two ticks, that is only the stage.
func (p *page) paintCanvases(changed bool) {
	if changed {
		p.work.PlaceFigures()
	}
	p.stage.paint(p.work.Stage.Draw)
	if changed || p.side.outdated {
		p.side.paint(p.work.Stage.DrawSide)
	}
	if changed || p.timeline.outdated {
		p.timeline.paint(p.work.Timeline.Draw)
	}
}

func (p *page) showTitle() {
	title := p.work.Deck.Scenario().Title
	if title == p.title {
		return
	}
	p.title = title
	if title == "" {
		vecty.SetTitle("motionlab")
	} else {
		vecty.SetTitle(title + " · motionlab")
	}
}
