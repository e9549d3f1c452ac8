package viz

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

func (t *Timeline) plots() {
	run := t.Tape
	topSpeed, topHeight := max(t.peak(run.Speed), 4), max(t.peak(run.Height), 2)
	if t.Ghost != nil {
		topSpeed, topHeight = max(topSpeed, t.peak(t.Ghost.Speed)), max(topHeight, t.peak(t.Ghost.Height))
		t.plot(t.Ghost.Height, topHeight, stroke(Ghost, 1).dashed(2))
		t.plot(t.Ghost.Speed, topSpeed, stroke(Ghost, 1.5).dashed(4))
	}
	t.plot(run.Gap, max(t.peak(run.Gap), 1), stroke(Observer, 1.5))
	t.plot(run.Height, topHeight, stroke(Launch, 1.5))
	t.plot(run.Speed, topSpeed, stroke(Text, 1.5))
	if t.probe != nil {
		tick := min(max(sim.Tick(t.TickAt(t.probe.x, t.picture.Width)+0.5), 0), run.End)
		t.offer(box{Gutter, t.top, t.x(run.End), t.bottom}, Hit{Kind: HitPlot, Tick: tick})
	}
}

// samples visits a series in the window, at most once in two pixels.
func (t *Timeline) samples(series tape.Series, visit func(tick sim.Tick, value float32)) {
	from, to := sim.Tick(max(t.From, 0)), min(sim.Tick(t.To)+1, t.Tape.End)
	if len(series) == 0 || from > to {
		return
	}
	stride := sim.Tick(max(2*(t.To-t.From)/t.picture.Width, 1))
	i := max(len(tape.UpTo(series, from, func(s *tape.Sample) sim.Tick { return s.Tick }))-1, 0)
	for tick := from; i < len(series) && series[i].Tick <= to; {
		visit(max(series[i].Tick, from), series[i].Value)
		if i++; stride > 1 && i < len(series) {
			tick = max(tick, series[i-1].Tick) + stride
			i += max(len(tape.UpTo(series[i:], tick, func(s *tape.Sample) sim.Tick { return s.Tick }))-1, 0)
		}
	}
	visit(to, series.At(to))
}

func (t *Timeline) peak(series tape.Series) (peak float32) {
	t.samples(series, func(_ sim.Tick, value float32) { peak = max(peak, value) })
	return peak
}

func (t *Timeline) plot(series tape.Series, top float32, style Style) {
	t.picture.line(style)
	lastTick, lastY := tape.Open, 0.0
	t.samples(series, func(tick sim.Tick, value float32) {
		if tick-1 > lastTick {
			t.picture.lineTo(t.x(tick-1), lastY)
		}
		lastTick, lastY = tick, t.bottom-1-(t.bottom-t.top-2)*float64(value/top)
		t.picture.lineTo(t.x(tick), lastY)
	})
}

// plotNames labels the last lane, in the colours of its lines.
func (t *Timeline) plotNames() {
	names, inks := []string{"speed", "height", "observer"}, []Ink{Text, Launch, Observer}
	if len(t.Tape.Gap) == 0 {
		names = names[:2]
	}
	for i, name := range names {
		t.picture.text(inks[i], small, left, 8, t.top+(t.bottom-t.top)*(float64(i)+0.5)/float64(len(names)), name)
	}
}
