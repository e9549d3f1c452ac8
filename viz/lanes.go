package viz

import (
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/wire"
)

// bar draws a stretch of time, and returns where it is. Even an instant is wide enough to see.
func (c *chart) bar(pen pen, from, to sim.Tick, top, bottom float64) box {
	const (
		leastWidth = 2.5
		overhang   = 8 // hides the rounded end of a bar that goes on past the window
	)
	left := max(c.x(from), Gutter-overhang)
	right := max(min(c.x(to), c.Width+overhang), left+leastWidth)
	radius := 0.0
	if right-left > 6 {
		radius = 2.5
	}
	c.rect(pen, left, top, right-left, bottom-top, radius)
	return box{left: left, top: top, right: right, bottom: bottom}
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
		bar := c.bar(fill(ink), life.Pushed, popped, top, top+rowHeight-1)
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
		bar := c.bar(fill(Muted).faded(0.3), max(life.Pushed, busyUntil), popped, c.top, c.bottom)
		busyUntil = popped

		// The name goes at the end, since a diamond covers the start.
		name := life.Motion.String()
		if bar.width() > small.width(name)+12 {
			c.text(Text, small, alignRight, min(bar.right, c.Width)-4, c.middle(), name)
		}
		if c.probed(bar) {
			c.probe.hit = Hit{Kind: HitNode, Tick: life.Pushed, Life: life}
		}
	})
	c.commands()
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

func (c *chart) checks() {
	c.results()
	c.divergence()
	c.refusals()
}

// sign writes a short text whose first letter is over a tick, and returns where it is.
func (c *chart) sign(ink Ink, tick sim.Tick, text string) box {
	x := c.x(tick) - 4
	c.text(ink, smallBold, alignLeft, x, c.middle(), text)
	return box{left: x, top: c.top, right: x + small.width(text) + 3, bottom: c.bottom}
}

func (c *chart) results() {
	tickOf := func(r *scenario.Result) sim.Tick { return r.Tick }
	eachInstant(c, c.Tape.Results, tickOf, func(r *scenario.Result) {
		var sign box
		if r.Passed {
			sign = c.sign(Launch, r.Tick, "✓")
		} else {
			sign = c.sign(Bad, r.Tick, "≠")
		}
		if c.probed(sign) {
			c.probe.hit = Hit{Kind: HitResult, Tick: r.Tick, Result: *r}
		}
	})
}

func (c *chart) divergence() {
	if c.Divergence == nil {
		return
	}
	x := c.x(*c.Divergence)
	c.polygon(fill(Ghost), x-5, c.top+1, x+5, c.top+1, x, c.bottom)
	if c.probed(box{left: x - 5, top: c.top, right: x + 5, bottom: c.bottom}) {
		c.probe.hit = Hit{Kind: HitDivergence, Tick: *c.Divergence}
	}
}

// refusals writes each refusal's code, unless the one before is in the way.
func (c *chart) refusals() {
	takenUpTo := 0.0
	tickOf := func(r *tape.Refusal) sim.Tick { return r.Tick }
	eachInstant(c, c.Tape.Refusals, tickOf, func(r *tape.Refusal) {
		if c.x(r.Tick) <= takenUpTo {
			return
		}
		// Without a zero-width non-joiner, some fonts turn the x of 0x48 into a times sign.
		code := strings.Replace(r.Code.String(), "x", "\u200Cx", 1)
		sign := c.sign(Bad, r.Tick, "✕ "+code)
		takenUpTo = sign.right + 4
		if c.probed(sign) {
			c.probe.hit = Hit{Kind: HitRefusal, Tick: r.Tick, Refusal: r.Refusal}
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
