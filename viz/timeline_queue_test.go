package viz

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// tapsRun has nodes that are too short for their names, and then six in the queue at once.
const tapsRun = `0.2 down forward
0.6 down strafe-right
1 up forward
1 up strafe-right
2 down forward
2.033 up forward
2.067 down forward
2.1 up forward
2.133 down forward
2.133 up forward
4 end`

// deepRun queues two nodes for each tap behind a wave, which ends at tick 75.
func deepRun(taps int) string {
	return "0.5 do Wave\n" + strings.Repeat("1 tap strafe-right\n", taps) + "4 end"
}

func TestGoldenQueue(t *testing.T) {
	drawings := []struct {
		run           string
		width, height float64
	}{{"0 end", 830, 166}, {tapsRun, 830, 166}, {tapsRun, 390, 100}, {deepRun(20), 830, 206}, {busyRun, 1000, 500}}
	var pictures []*Picture
	for _, d := range drawings {
		timeline := Timeline{Tape: play(t, d.run), To: 150, Scale: TimelineScale(d.width, d.height)}
		p := &Picture{Width: d.width, Height: d.height}
		timeline.Draw(p)
		pictures = append(pictures, p)
	}
	checkGolden(t, "queue.svg", svgDocument("The queue: empty, with taps, low, too deep and enlarged", "", pictures...))
}

// hitInRow finds what is in the middle of a row of the queue, half way through a tick.
func hitInRow(c *chart, tick sim.Tick, depth int) Hit {
	top, bottom := c.row(depth)
	x := (c.x(tick) + c.x(tick+1)) / 2
	return c.HitAt(&Picture{Width: c.Width, Height: c.Height}, x, (top+bottom)/2)
}

func TestACutThroughTheRowsIsTheQueue(t *testing.T) {
	deepest := 0
	for _, run := range []*tape.Tape{play(t, tapsRun), play(t, busyRun), tape.New(randomplay.Keys(1, 40))} {
		for tick := range run.End {
			c := charted(&Timeline{Tape: run, From: float64(tick - 20), To: float64(tick + 20)}, 1200, 400, queueLane)
			for depth, want := range run.At(tick).Detail(sim.Mover).Nodes {
				deepest = max(deepest, depth)
				got := hitInRow(c, tick, depth).Life
				if got.Node != want.Node || got.Pushed != want.Pushed {
					t.Fatalf("tick %d, depth %d: got %+v, want %+v", tick, depth, got, want)
				}
			}
		}
	}
	if deepest < 5 {
		t.Errorf("the runs reach only depth %d, want 5", deepest)
	}
}

// writing is a text of a drawing, with the room that it takes.
type writing struct {
	box
	text string
}

// writingsIn lists the texts whose middles are in a box.
func writingsIn(p *Picture, within box) []writing {
	var found []writing
	for _, s := range p.shapes {
		if s.kind != TextShape {
			continue
		}
		n := p.numbers[s.from:s.to]
		width := nameWidth(font{size: n[3]}, s.text)
		left := n[0] - width*n[2]/2
		middle := box{left: left + width/2, top: n[1], right: left + width/2, bottom: n[1]}
		if middle.overlaps(within) {
			room := box{left: left, top: n[1] - 0.45*n[3], right: left + width, bottom: n[1] + 0.45*n[3]}
			found = append(found, writing{box: room, text: s.text})
		}
	}
	return found
}

func namesInQueue(c *chart) []writing {
	return writingsIn(c.Picture, box{left: Gutter, top: c.top, right: math.Inf(1), bottom: c.bottom})
}

func TestShortNodesAreNamedAndTheirNamesCanBeHit(t *testing.T) {
	c := charted(&Timeline{Tape: play(t, "1 down forward\n2 down strafe-right\n8 end"), To: 240}, 830, 166, queueLane)
	var got []string
	for _, name := range namesInQueue(c) {
		got = append(got, name.text)
		spare := &Picture{Width: c.Width, Height: c.Height}
		hit := c.HitAt(spare, (name.left+name.right)/2, (name.top+name.bottom)/2)
		if hit.Life.Motion.String() != name.text {
			t.Errorf("the name %s belongs to %v", name.text, hit.Life.Motion)
		}
	}
	if want := []string{"RunForward", "SideStepRight"}; !slices.Equal(got, want) {
		t.Errorf("got the names %q, want %q", got, want)
	}
}

func TestFromFarOutASliverHasNoName(t *testing.T) {
	c := charted(&Timeline{Tape: play(t, tapsRun), To: float64(3600 * sim.Second)}, 830, 166, queueLane)
	if names := namesInQueue(c); len(names) > 0 {
		t.Errorf("got the names %v, want none", names)
	}
}

func TestAtAnySizeLanesFillTheHeightAndNamesKeepApart(t *testing.T) {
	runs := []*tape.Tape{play(t, busyRun), play(t, orderRun), play(t, deepRun(20)), tape.New(randomplay.Keys(2, 60))}
	for i, run := range runs {
		for height := 100.0; height <= 600; height += 23 {
			for _, width := range []float64{390, 830, 1900} {
				c := charted(&Timeline{Tape: run, From: 20, To: 260}, width, height, queueLane)
				if got, want := c.total(), height-RulerHeight-bottomMargin; math.Abs(got-want) > 0.01 {
					t.Errorf("run %d at %v×%v: the lanes take %v pixels, want %v", i, width, height, got, want)
				}
				if c.rowHeight() < 12 {
					t.Errorf("run %d at %v×%v: a row is %v pixels high, want 12", i, width, height, c.rowHeight())
				}
				names := append(namesInQueue(c), writingsIn(c.Picture, box{right: Gutter, bottom: height})...)
				for j, name := range names {
					overlaps := func(other writing) bool { return other.overlaps(name.box) }
					if name.right > width || slices.ContainsFunc(names[:j], overlaps) {
						t.Errorf("run %d at %v×%v: %s is cut off or covers another", i, width, height, name.text)
					}
				}
			}
		}
	}
}

func TestAQueueTooDeepForItsRowsIsCounted(t *testing.T) {
	// The second run ends with its nodes still queued, and the tape then lists only the first of them.
	for _, text := range []string{deepRun(2500), strings.Replace(deepRun(2500), "4 end", "2 end", 1)} {
		c := charted(&Timeline{Tape: play(t, text), To: 120}, 830, 166, queueLane)
		if c.rows != 6 {
			t.Fatalf("got %d rows, want 6", c.rows)
		}
		for _, want := range []string{"6+", "4996 more"} {
			if !hasText(c.Picture, want) {
				t.Errorf("the lane lacks %q", want)
			}
		}
		if hit := hitInRow(c, 40, 5); hit.Kind != HitDeepQueue || hit.Tick != 40 {
			t.Errorf("the last row has kind %d at tick %d, want a deep queue at 40", hit.Kind, hit.Tick)
		}
		if len(c.shapes) > 200 {
			t.Errorf("got %d shapes, want no more than 200", len(c.shapes))
		}
	}
}

func TestOnlyTheLanesThatARunUsesShow(t *testing.T) {
	cases := map[string]string{
		"0 end":                    "forward pending",
		"1 tap turn-left":          "forward turn pending wire",
		"1 down forward":           "forward pending wire speed",
		"1 tap shift":              "forward hold key pending",
		"1 do Wave":                "forward pending actions wire",
		"1 expect run_rate 1":      "forward pending checks",
		"1 down jump\n1.5 up jump": "forward jump · air pending wire speed",
		"1 set run-by-default off": "forward hold key pending actions",
	}
	for events, want := range cases {
		var got []string
		c := charted(&Timeline{Tape: play(t, events), To: 120}, 830, 166, queueLane)
		c.eachLane(func(id laneID) {
			if id != keyLane {
				got = append(got, lanes[id].name)
			}
		})
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got the lanes %q, want %s", events, got, want)
		}
	}
}

func TestALowTimelineSaysWhichLanesItLeavesOut(t *testing.T) {
	timeline := busyTimeline(t)
	if c := charted(timeline, 830, 166, queueLane); !hasText(c.Picture, "1 hidden") {
		t.Error("the corner does not count the lane")
	}
	if got := timeline.HitAt(&Picture{Width: 830, Height: 166}, 20, 9).LeftOut; got != "wire" {
		t.Errorf("left out: got %q, want the wire", got)
	}
	if got := timeline.HitAt(&Picture{Width: 830, Height: 206}, 20, 9).Kind; got != HitNothing {
		t.Errorf("with room for all: got kind %d, want nothing", got)
	}
}

func TestTheKeyHasARowToItself(t *testing.T) {
	for _, width := range []float64{390, 830} {
		c := charted(&Timeline{Tape: play(t, mixedRun), To: 330}, width, 166, keyLane)
		var got []string
		for _, word := range writingsIn(c.Picture, box{top: c.top, right: width, bottom: c.bottom}) {
			got = append(got, strings.TrimPrefix(word.text, "node "))
		}
		if want := []string{"lengths:", "game file", "quoted", "fitted", "estimated"}; !slices.Equal(got, want) {
			t.Errorf("%v wide: the row has %q, want %q", width, got, want)
		}
	}
}

// BenchmarkTimeline draws the whole of an hour's play, eight seconds of it, and a queue of 5,000.
func BenchmarkTimeline(b *testing.B) {
	hour := tape.New(randomplay.Keys(1, 7200))
	timelines := map[string]Timeline{
		"hour":   {Tape: hour, To: float64(hour.End)},
		"window": {Tape: hour, From: 50000, To: 50240},
		"deep":   {Tape: tape.New(testkit.Scenario(b, deepRun(2500))), To: 120},
	}
	for name, timeline := range timelines {
		b.Run(name, func(b *testing.B) {
			var p Picture
			b.ReportAllocs()
			for b.Loop() {
				p.Reset(990, 206)
				timeline.Draw(&p)
			}
			b.ReportMetric(float64(len(p.shapes)), "shapes")
		})
	}
}
