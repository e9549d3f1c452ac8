package viz

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// hasPlots reports whether anything moves, or there is another run to plot.
func hasPlots(t *Timeline) bool {
	run := t.Tape
	return isEverSet(run.Speed) || isEverSet(run.Height) || isEverSet(run.Gap) || t.Ghost != nil || t.Client != nil
}

func isEverSet(series tape.Series) bool {
	return len(series) > 1 || len(series) == 1 && series[0].Value != 0
}

// plots draws speed, height and the distance to the observer, each scaled to its own peak in the window.
func (c *chart) plots() {
	// No scale is smaller than these, so that a small movement looks small.
	const (
		leastSpeed  = 4 // m/s
		leastHeight = 2 // metres
		leastGap    = 1 // metres
	)
	run := c.Tape
	topSpeed := max(c.peak(run.Speed), leastSpeed)
	topHeight := max(c.peak(run.Height), leastHeight)
	topGap := max(c.peak(run.Gap), leastGap)

	var others []Client
	if c.Ghost != nil {
		others = append(others, Client{Speed: c.Ghost.Speed, Height: c.Ghost.Height})
	}
	if c.Client != nil {
		others = append(others, *c.Client)
	}
	for _, other := range others {
		topSpeed = max(topSpeed, c.peak(other.Speed))
		topHeight = max(topHeight, c.peak(other.Height))
	}
	for _, other := range others {
		c.plot(other.Height, topHeight, stroke(Ghost, 1).dashed(2))
		c.plot(other.Speed, topSpeed, stroke(Ghost, 1.5).dashed(4))
	}
	c.plot(run.Gap, topGap, stroke(Observer, 1.5))
	c.plot(run.Height, topHeight, stroke(Launch, 1.5))
	c.plot(run.Speed, topSpeed, stroke(Text, 1.5))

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

func (c *chart) peak(series tape.Series) float32 {
	var peak float32
	c.eachSample(series, func(_ sim.Tick, value float32) {
		peak = max(peak, value)
	})
	return peak
}

// plot draws a series so that the value top reaches the top of the lane.
func (c *chart) plot(series tape.Series, top float32, pen pen) {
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
		lastY = c.bottom - 1 - height*float64(max(value, 0)/top) // another client may sink below our ground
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
