package viz

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/wire"
)

// stretch is where a stretch of time is drawn. Even an instant is wide enough to see.
func (c *chart) stretch(from, to sim.Tick, top, bottom float64) box {
	const (
		leastWidth = 2.5
		overhang   = 8 // hides the rounded end of a bar that goes on past the window
	)
	left := max(c.x(from), Gutter-overhang)
	right := max(min(c.x(to), c.Width+overhang), left+leastWidth)
	return box{left: left, top: top, right: right, bottom: bottom}
}

// bar draws a stretch of time, and returns where it is.
func (c *chart) bar(pen pen, from, to sim.Tick, top, bottom float64) box {
	b := c.stretch(from, to, top, bottom)
	radius := 0.0
	if b.width() > 6 {
		radius = 2.5
	}
	c.rect(pen, b.left, top, b.width(), bottom-top, radius)
	return b
}

// nameBar writes a name at the start of a bar, if it fits.
func (c *chart) nameBar(bar box, ink Ink, name string) {
	x := max(bar.left, Gutter) + 4
	if bar.bottom-bar.top > 9 && x+small.width(name) < bar.right {
		c.text(ink, small, alignLeft, x, (bar.top+bar.bottom)/2, name)
	}
}

// presses draws a lane's controls. All but the first start lower, so that two held together both show.
func (c *chart) presses(controls []sim.Control) {
	for i, control := range controls {
		pen := fill(InkOf(control))
		if i == 1 {
			pen.alpha = 0.8
		}
		top := c.top
		if i > 0 {
			top += 2
		}

		c.eachSpan(c.Tape.Presses[control], func(span tape.Span) {
			span = c.whereShown(span)
			bar := c.bar(pen, span.From, span.To, top, c.bottom)
			c.nameBar(bar, Panel, control.String())
			c.outlineIfSelected(span, bar)
			if c.probed(bar) {
				c.probe.hit = Hit{Kind: HitPress, Tick: span.From, Span: span, Control: control, Edge: c.probe.edge(span, bar)}
			}
		})
	}
}

func (c *chart) isSelected(span tape.Span) bool {
	return span.First+1 == c.SelectedEvent
}

// whereShown moves the selected span to where it has been dragged.
func (c *chart) whereShown(span tape.Span) tape.Span {
	if c.isSelected(span) {
		span.From, span.To = c.Selected.From, c.Selected.To
	}
	return span
}

func (c *chart) outlineIfSelected(span tape.Span, b box) {
	if c.isSelected(span) {
		c.rect(stroke(Text, 1.5), b.left-1.5, b.top-1.5, b.width()+3, b.bottom-b.top+3, 3)
	}
}

func (c *chart) air() {
	c.states(c.Tape.Air, HitAir, fill(Launch).faded(0.25), "in the air")
}

func (c *chart) holdKey() {
	c.states(c.Tape.Running, HitRunning, fill(Rule), "Run")
}

// states draws the spans during which something was so.
func (c *chart) states(spans []tape.Span, kind HitKind, pen pen, name string) {
	c.eachSpan(spans, func(span tape.Span) {
		bar := c.bar(pen, span.From, span.To, c.top, c.bottom)
		c.nameBar(bar, Text, name)
		if c.probed(bar) {
			c.probe.hit = Hit{Kind: kind, Tick: span.From, Span: span}
		}
	})
}

// nodes draws the queue. The nodes take rows in turn, so that those queued together do not hide each other.
func (c *chart) nodes() {
	const rows = 3
	rowHeight := (c.bottom - c.top + 1) / rows
	c.eachNode(func(serial int, life sim.Life, popped sim.Tick) {
		ink := InkOfMotion(life.Motion)
		if life.JumpError != motion.OK {
			ink = Bad
		}
		top := c.top + rowHeight*float64(serial%rows)
		bar := c.stretch(life.Pushed, popped, top, top+rowHeight-1)
		c.strip(bar, ink, life.Basis)
		if c.probed(bar) {
			c.probe.hit = Hit{Kind: HitNode, Tick: life.Pushed, Life: life}
		}
	})
}

// actions draws each action while it plays, under a diamond for each event that is not a press.
func (c *chart) actions() {
	var busyUntil sim.Tick // an action starts to play when the one before it ends
	c.eachNode(func(_ int, life sim.Life, popped sim.Tick) {
		neverPlayed := popped <= busyUntil && life.Pushed != popped
		if !life.Motion.IsAction() || neverPlayed {
			return
		}
		bar := c.bar(fill(Muted).faded(0.2), max(life.Pushed, busyUntil), popped, c.top, c.bottom)
		busyUntil = popped
		c.describeAction(bar, &life)
		if c.probed(bar) {
			c.probe.hit = Hit{Kind: HitNode, Tick: life.Pushed, Life: life}
		}
	})
	c.commands()
}

// describeAction fills a bar with the strip for its basis and then its name, since a diamond covers the start.
func (c *chart) describeAction(bar box, life *sim.Life) {
	const leastStrip = 16 // pixels
	name := life.Motion.String()
	stripEnd := bar.right
	nameEnd := min(bar.right, c.Width) - 4
	nameStart := nameEnd - small.width(name) - 5 // a name with capitals is wider than the estimate
	if nameStart > bar.left+leastStrip {
		c.text(Text, small, alignRight, nameEnd, c.middle(), name)
		stripEnd = nameStart - 3
	}
	c.strip(c.stripIn(bar.left, stripEnd), Muted, life.Basis)
}

func (c *chart) commands() {
	const radius = 4.5
	c.eachSpan(c.Tape.Commands, func(span tape.Span) {
		span = c.whereShown(span)
		x, y := c.x(span.From), c.middle()
		c.polygon(fill(Text), x-radius, y, x, y-radius, x+radius, y, x, y+radius)

		diamond := box{left: x - 4, top: c.top, right: x + 4, bottom: c.bottom}
		c.outlineIfSelected(span, diamond)
		if c.probed(diamond) {
			c.probe.hit = Hit{Kind: HitCommand, Tick: span.From, Span: span, Edge: c.probe.edge(span, diamond)}
		}
	})
}

// messages draws the client's messages in the upper half of the lane, and the server's in the lower.
func (c *chart) messages() {
	middle := c.middle()
	tickOf := func(m *tape.Message) sim.Tick { return m.Tick }
	eachInstant(c, c.Tape.Messages, tickOf, func(m *tape.Message) {
		var bar box
		if kind, _ := wire.KindOf(m.Bytes); kind.FromClient() {
			bar = c.bar(fill(Muted), m.Tick, m.Tick, c.top, middle+1)
		} else {
			bar = c.bar(fill(Observer), m.Tick, m.Tick, middle+0.5, c.bottom)
		}
		if c.probed(bar) {
			c.probe.hit = Hit{Kind: HitMessage, Tick: m.Tick, Message: m.Message}
		}
	})
}
