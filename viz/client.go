package viz

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Client is what the timeline shows of another client's log. Any of its parts may be empty.
type Client struct {
	Speed, Height   tape.Series
	Metres, Degrees tape.Series // how far its movement and its turn were off, over the second before
	Wrong           []tape.Span // where it is beyond tolerance
}

func hasClient(t *Timeline) bool { return t.Client != nil }

// errors draws how far another client is off, over the stretches in which that is too far.
func (c *chart) errors() {
	// No scale is smaller than these, so that a small error looks small.
	const leastMetres, leastDegrees = 1, 10
	client := c.Client
	c.eachSpan(client.Wrong, func(span tape.Span) {
		c.bar(fill(Bad).faded(0.45), span.From, span.To, c.top, c.bottom)
	})
	c.plot(client.Degrees, max(c.peak(client.Degrees), leastDegrees), stroke(Turn, 1))
	c.plot(client.Metres, max(c.peak(client.Metres), leastMetres), stroke(Ghost, 1.5))

	if c.probed(box{left: Gutter, top: c.top, right: c.x(c.Tape.End), bottom: c.bottom}) {
		tick := c.probedTick()
		c.probe.hit = Hit{Kind: HitError, Tick: tick, Metres: client.Metres.At(tick), Degrees: client.Degrees.At(tick)}
	}
}

// probedTick is the tick of the run that is nearest to the probe.
func (c *chart) probedTick() sim.Tick {
	nearest := sim.Tick(c.tickAt(c.probe.x, c.Width) + 0.5)
	return min(max(nearest, 0), c.Tape.End)
}
