package web

import (
	"strings"

	"github.com/hexops/vecty"
)

// changed has the next paint show the app as it is now.
func (p *page) changed() {
	p.stale = true
	p.requestFrame()
	p.saver.soon()
}

func (p *page) requestFrame() {
	if !p.requested {
		p.requested = true
		requestAnimationFrame.Invoke(p.frame)
	}
}

// animate is the frame loop. It asks for another frame only while the clock runs.
func (p *page) animate(now float64) {
	d := p.app.Deck
	tick, wasRunning := d.Tick, d.Running()
	if wasRunning && p.lastFrame > 0 {
		d.Advance((now - p.lastFrame) / 1000)
	}
	ticked := d.Tick != tick || d.Running() != wasRunning
	p.requested, p.lastFrame = false, 0
	if d.Running() {
		p.lastFrame = now
		p.requestFrame()
	}
	if ticked || p.stale {
		p.app.Settle()
		p.saver.soon()
	}
	p.paint(ticked || p.stale)
	// Most displays have a frame to spare between two ticks, so while the clock runs the
	// work is spread: the panels follow a tick, and the open tab a key, by one frame.
	spare := d.Running() && !p.behind
	switch {
	case p.stale:
		p.render(!spare)
		p.behind = spare
	case ticked && spare && !p.ticked:
		p.behind = true
	case ticked || p.behind:
		p.render(true)
		p.behind = false
	}
	p.ticked = ticked
}

// paint draws the canvases. Between two ticks only the stage has anything new.
func (p *page) paint(changed bool) {
	if changed {
		p.app.SetStage()
	}
	p.app.DrawStage(p.stage.begin())
	p.stage.paint()
	if changed || p.side.outdated {
		p.app.DrawSide(p.side.begin())
		p.side.paint()
	}
	if changed || p.timeline.outdated {
		p.app.DrawTimeline(p.timeline.begin())
		p.timeline.paint()
	}
}

func (p *page) render(tabToo bool) {
	p.stale = false
	renderNow(func() { p.root.show(p.view.Page(tabToo)) })
	if title := p.app.Scenario().Title; title != p.title {
		p.title = title
		vecty.SetTitle(strings.TrimPrefix(title+" · motionlab", " · "))
	}
	if p.focus != "" {
		p.moveFocus()
	}
}
