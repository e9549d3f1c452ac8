package viz

import (
	"math"
	"sort"
	"strconv"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Timeline is a window on a run, in lanes.
type Timeline struct {
	Tape, Ghost   *tape.Tape // the ghost may be nil
	From, To      float64    // the ticks at its left and right edges
	Playhead      sim.Tick
	Divergence    *sim.Tick // where the ghost first differs, if it does
	Range         tape.Span // marked for looping or trimming, if it has a length
	Selected      tape.Span // the press to outline, where it is being dragged
	SelectedEvent int       // one more than the index of that press's first event; 0 for none

	picture *Picture
	lane    lane
	top     float64 // of the lane being drawn
	bottom  float64
	probe   *probe
}

// The margins of the lanes.
const (
	Gutter      = 68
	RulerHeight = 18
	rightMargin = 10
)

type lane struct {
	name     string
	weight   float64
	controls []sim.Control
	draw     func(*Timeline)
}

var lanes = []lane{
	{"forward", 1, []sim.Control{sim.Forward, sim.Backward, sim.Autorun, sim.Stop}, nil},
	{"sidestep", 1, []sim.Control{sim.StrafeRight, sim.StrafeLeft}, nil},
	{"turn", 1, []sim.Control{sim.TurnRight, sim.TurnLeft}, nil},
	{"jump · air", 1, []sim.Control{sim.Jump}, (*Timeline).air},
	{"hold key", 1, []sim.Control{sim.Shift}, (*Timeline).holdKey},
	{"pending", 1.25, nil, (*Timeline).nodes},
	{"actions", 1, nil, (*Timeline).actions},
	{"checks", 1, nil, (*Timeline).checks},
	{"wire", 0.8, nil, (*Timeline).messages},
	{"", 2.8, nil, (*Timeline).plots},
}

// InkOf is a control's colour.
func InkOf(c sim.Control) Ink {
	switch c {
	case sim.StrafeLeft, sim.StrafeRight:
		return Sidestep
	case sim.TurnLeft, sim.TurnRight:
		return Turn
	case sim.Jump:
		return Launch
	case sim.Shift:
		return Text
	default:
		return Forward
	}
}

// TickAt is the moment under a pixel, in a timeline of the given width.
func (t *Timeline) TickAt(x, width float64) float64 {
	return t.From + (x-Gutter)/(width-Gutter-rightMargin)*(t.To-t.From)
}

func (t *Timeline) x(tick sim.Tick) float64 {
	return Gutter + (float64(min(tick, t.Tape.End))-t.From)/(t.To-t.From)*(t.picture.Width-Gutter-rightMargin)
}

// Draw adds the timeline to a picture.
func (t *Timeline) Draw(p *Picture) {
	t.picture = p
	p.rect(fill(Panel), 0, 0, p.Width, p.Height, 0)
	if end := t.x(t.Tape.End); end < p.Width {
		p.rect(fill(Paper), max(end, 0), RulerHeight, p.Width, p.Height, 0)
	}
	if t.Range.To > t.Range.From {
		from, to := max(t.x(t.Range.From), 0), min(t.x(t.Range.To), p.Width)
		p.rect(fill(Forward).faded(0.13), from, 0, max(to-from, 0), p.Height, 0)
		p.rect(fill(Forward), from, 0, max(to-from, 0), 3, 0)
	}
	t.ruler()
	t.eachLane(func() {
		if t.lane.draw != nil {
			t.lane.draw(t)
		}
		t.presses()
	})
	p.rect(fill(Panel), 0, 0, Gutter-5, p.Height, 0)
	t.eachLane(func() { p.text(Muted, small, left, 8, t.middle(), t.lane.name) })
	t.plotNames()
	if x := t.x(t.Playhead); x >= Gutter-1 {
		p.line(stroke(Text, 1.5), x, 4, x, p.Height)
		p.add(opPolygon, fill(Text), x-4.5, 0, x+4.5, 0, x, 7)
	}
}

func (t *Timeline) eachLane(do func()) {
	total := 0.0
	for _, l := range lanes {
		total += l.weight
	}
	unit, y := (t.picture.Height-RulerHeight-2)/total, float64(RulerHeight)
	for _, t.lane = range lanes {
		t.top, t.bottom = y+1, y+t.lane.weight*unit-1
		do()
		y += t.lane.weight * unit
	}
}

func (t *Timeline) middle() float64 { return (t.top + t.bottom) / 2 }

func (t *Timeline) ruler() {
	p := t.picture
	perSecond := (p.Width - Gutter - rightMargin) / (t.To - t.From) * float64(sim.Second)
	step := roundStep(64 / perSecond)
	for n := math.Ceil(t.From / float64(sim.Second) / step); ; n++ {
		x := Gutter + (n*step-t.From/float64(sim.Second))*perSecond
		if !(x < p.Width) {
			return
		}
		p.line(stroke(Rule, 1).faded(0.7), x, RulerHeight-5, x, p.Height)
		if label := strconv.FormatFloat(n*step, 'g', 6, 64) + " s"; x+5+small.width(label) <= p.Width {
			p.text(Muted, small, left, x+5, 9, label)
		}
	}
}

// sweep visits those of n items, ordered by their ends, that show in the window.
// Of the items that end within the same two pixels it visits only the first few,
// so drawing costs the same however many there are.
func (t *Timeline) sweep(n int, span func(i int) (from, to sim.Tick), visit func(i int)) {
	const perColumn = 3
	column := 3 * (t.To - t.From) / t.picture.Width
	firstEnding := func(after float64, start int) int {
		return start + sort.Search(n-start, func(i int) bool { _, to := span(start + i); return float64(to) >= after })
	}
	for i := firstEnding(t.From, 0); i < n; {
		from, to := span(i)
		if float64(from) > t.To {
			return
		}
		next := firstEnding(float64(to)+column, i+1)
		if column > 2 { // too far out to tell them apart
			visit(i)
		} else {
			for j := i; j < min(next, i+perColumn); j++ {
				visit(j)
			}
		}
		i = next
	}
}
