package viz

import (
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
	f := fontFor(bar.bottom - bar.top)
	x := max(bar.left, Gutter) + 4
	if bar.bottom-bar.top > 8.5 && x+f.width(name) < min(bar.right, c.Width) {
		c.text(ink, f, alignLeft, x, (bar.top+bar.bottom)/2, name)
	}
}

// nameWidth is an estimate for a name such as MagicPowerUp03, which has more wide letters than prose has.
func nameWidth(f font, name string) float64 {
	const extra = 0.17 // for each, as a share of the size
	width := f.width(name)
	for _, letter := range name {
		if letter >= 'A' && letter <= 'Z' || letter == 'm' || letter == 'w' {
			width += extra * f.size
		}
	}
	return width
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
			top += min(2, (c.bottom-c.top)/10)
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

// actions draws each action while it plays, under a diamond for each event that is not a press.
func (c *chart) actions() {
	c.eachHead(func(serial int, from, to sim.Tick) {
		life := c.life(serial)
		neverPlayed := from == to && life.Pushed != to
		if !life.Motion.IsAction() || neverPlayed {
			return
		}
		bar := c.stretch(from, to, c.top, c.bottom)
		ink := c.basisBar(bar, Muted, life.Basis)
		c.nameAction(bar, ink, life.Motion.String())
		if c.probed(bar) {
			c.probe.hit = Hit{Kind: HitNode, Tick: life.Pushed, Life: life}
		}
	})
	c.commands()
}

// nameAction writes a name at the end of a bar, since a diamond covers the start.
func (c *chart) nameAction(bar box, ink Ink, name string) {
	const diamondRoom = 8 // pixels
	f := fontFor(bar.bottom - bar.top)
	end := min(bar.right, c.Width) - 4
	if end-nameWidth(f, name) > max(bar.left+diamondRoom, Gutter) {
		c.text(ink, f, alignRight, end, c.middle(), name)
	}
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

// hasPlots reports whether anything moves, or there is another run to plot.
func hasPlots(t *Timeline) bool {
	run := t.Tape
	return isEverSet(run.Speed) || isEverSet(run.Height) || isEverSet(run.Gap) || t.Ghost != nil || t.Client != nil
}

func isEverSet(series tape.Series) bool {
	return len(series) > 1 || len(series) == 1 && series[0].Value != 0
}

// plots draws speed, height and the distance to the observer, each scaled to its own range in the window.
func (c *chart) plots() {
	// No scale is smaller than these, so that a small movement looks small.
	const (
		leastSpeed  = 4 // m/s
		leastHeight = 2 // metres
		leastGap    = 1 // metres
	)
	run := c.Tape
	speeds := c.widened(valueRange{high: leastSpeed}, run.Speed)
	heights := c.widened(valueRange{high: leastHeight}, run.Height)
	gaps := c.widened(valueRange{high: leastGap}, run.Gap)

	var others []Client
	if c.Ghost != nil {
		others = append(others, Client{Speed: c.Ghost.Speed, Height: c.Ghost.Height})
	}
	if c.Client != nil {
		others = append(others, *c.Client)
	}
	for _, other := range others {
		speeds = c.widened(speeds, other.Speed)
		heights = c.widened(heights, other.Height)
	}
	for _, other := range others {
		c.plot(other.Height, heights, stroke(Ghost, 1).dashed(2))
		c.plot(other.Speed, speeds, stroke(Ghost, 1.5).dashed(4))
	}
	c.plot(run.Gap, gaps, stroke(Observer, 1.5))
	c.plot(run.Height, heights, stroke(Launch, 1.5))
	c.plot(run.Speed, speeds, stroke(Text, 1.5))

	if c.probed(box{left: Gutter, top: c.top, right: c.x(run.End), bottom: c.bottom}) {
		c.probe.hit = Hit{Kind: HitPlot, Tick: c.probedTick()}
	}
}

// eachSample visits a series in the window, about once in two pixels at most, and then at the window's end.
func (c *chart) eachSample(series tape.Series, visit func(tick sim.Tick, value float32)) {
	from := sim.Tick(max(c.From, 0))
	to := min(sim.Tick(c.To)+1, c.Tape.End)
	if len(series) == 0 || from > to {
		return
	}
	stride := sim.Tick(max(2*(c.To-c.From)/c.Width, 1))

	reached := from
	i := sampleAt(series, from)
	for i < len(series) && series[i].Tick <= to {
		sample := series[i]
		visit(max(sample.Tick, from), sample.Value)
		i++
		if stride > 1 && i < len(series) {
			reached = max(reached, sample.Tick) + stride
			i += sampleAt(series[i:], reached)
		}
	}
	visit(to, series.At(to))
}

// sampleAt is the index of the sample that holds at a tick, or 0 if the series starts later.
func sampleAt(series tape.Series, tick sim.Tick) int {
	soFar := tape.UpTo(series, tick, func(s *tape.Sample) sim.Tick { return s.Tick })
	return max(len(soFar)-1, 0)
}

// valueRange is the values at the bottom and the top of a plot.
type valueRange struct{ low, high float32 }

// widened is a range that also holds all of a series that is in the window.
func (c *chart) widened(r valueRange, series tape.Series) valueRange {
	c.eachSample(series, func(_ sim.Tick, value float32) {
		r.low = min(r.low, value)
		r.high = max(r.high, value)
	})
	return r
}

// plot draws a series so that a range fills the lane.
func (c *chart) plot(series tape.Series, r valueRange, pen pen) {
	height := c.bottom - c.top - 2
	lastTick := tape.Open // later than any tick, since nothing comes before the first sample
	lastY := 0.0

	c.line(pen)
	c.eachSample(series, func(tick sim.Tick, value float32) {
		// A series holds only changes, so the line stays level until the tick before the next.
		if tick-1 > lastTick {
			c.lineTo(c.x(tick-1), lastY)
		}
		lastTick = tick
		lastY = c.bottom - 1 - height*float64((value-r.low)/(r.high-r.low))
		c.lineTo(c.x(tick), lastY)
	})
}

// plotNames labels the lane, in the colours of its lines.
func (c *chart) plotNames() {
	plots := []struct {
		name string
		ink  Ink
	}{{"speed", Text}, {"height", Launch}, {"observer", Observer}}
	if len(c.Tape.Gap) == 0 {
		plots = plots[:2]
	}

	pitch := c.heights[plotsLane] / float64(len(plots))
	for i, plot := range plots {
		y := c.middle() + pitch*(float64(i)-float64(len(plots)-1)/2)
		c.text(plot.ink, small, alignLeft, 8, y, plot.name)
	}
}
