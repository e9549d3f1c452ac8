package e2e

import (
	"strings"
	"testing"
)

// heightOf is an element's height, in pixels.
func (t *tab) heightOf(selector string) float64 {
	t.Helper()
	return ask[float64](t, "await settled(); return $(%s).getBoundingClientRect().height", quoted(selector))
}

func TestTheQueuePanelShowsADozenAtOneHeight(t *testing.T) {
	sizes := []struct {
		width, height int64
		tallest       float64
	}{{1280, 720, 100}, {390, 664, 90}}
	for _, size := range sizes {
		p := openPage(t, "")
		p.resize(size.width, size.height)
		p.await(`!/just done|actions/.test(text("#pending-motions"))`)
		empty := p.heightOf("#pending-motions")
		if empty > size.tallest {
			t.Errorf("%d wide: the panel is %v pixels high, want %v at most", size.width, empty, size.tallest)
		}

		p.prefer("prefers-reduced-motion", "reduce") // so that each node is in its place at once
		p.load("0 do Wave\n" + strings.Repeat("1 tap strafe-right\n", 5) + "1.1 down forward\n1.2 up forward\n5 end")
		p.seek(33)
		whole := ask[int](p, `
			const list = $(".nodes").getBoundingClientRect();
			return [...document.querySelectorAll(".node")].map((node) => node.getBoundingClientRect())
				.filter((box) => box.height >= 24 && box.right <= list.right + 0.5 && box.bottom <= list.bottom + 0.5).length`)
		if whole != 12 {
			t.Errorf("%d wide: %d nodes show whole, want 12", size.width, whole)
		}

		p.seek(36)
		p.shows(".nodes", "2 more")
		if full := p.heightOf("#pending-motions"); full != empty {
			t.Errorf("%d wide: the panel went from %v to %v pixels high", size.width, empty, full)
		}
		p.click("node-12")
		p.shows("#why", "Ready was pushed at tick 36")
	}
}

func TestNodesAreSeenToArriveInPlayAndNotOnASeek(t *testing.T) {
	p := openPage(t, "")
	p.prefer("prefers-reduced-motion", "no-preference")
	p.load("0.5 do Wave\n1 down forward\n4 end")
	p.seek(0)
	p.run(`
		window.seen = "";
		$(".nodes").addEventListener("animationstart", (e) => seen += e.target.firstChild.textContent + " ")`)

	p.seek(15)
	p.shows(".nodes", "Wave")
	p.seek(80)
	p.shows(".finished", "Wave")
	if seen := ask[string](p, "await settled(); return seen"); seen != "" {
		t.Errorf("seeking moved the nodes %s", seen)
	}

	p.seek(10)
	p.click("play")
	p.await(`seen.includes("Wave")`)
}

func TestAFailingValueIsMarkedInItsPanel(t *testing.T) {
	p := openPage(t, "")
	p.load("0 down forward\n2 expect interp.turn_speed 2\n3 end")
	p.seek(60)
	p.shows("#states .fails", "expected 2")
	p.seek(59)
	p.shows("#states", "turn idle")
	p.click("all-values", "raw.turn_speed")
	p.shows("#why", "raw.turn_speed is")
}

func TestTheTimelineGrowsWithItsLanes(t *testing.T) {
	p := openPage(t, "")
	empty := p.heightOf("#timeline")
	p.load("0 down forward\n1 down turn-left\n3 end")
	p.await(`$("#timeline").offsetHeight > %v`, empty)
	turning := p.heightOf("#timeline")
	p.click("menu-lanes", "lane-plots")
	p.await(`$("#timeline").offsetHeight > %v`, turning)
}

func TestTheToolbarKeepsItsRowsWhileAPressIsSelected(t *testing.T) {
	const rowHeight = 40 // pixels, at most
	for width, rows := range map[int64]float64{1280: 1, 390: 2} {
		p := openPage(t, "")
		p.resize(width, 720)
		p.await(`$(%s) && !$(".editing button")`, quoted(control("event-on")))

		p.load("100 down strafe-right\n101 up strafe-right\n102 end")
		p.seek(0)
		before := p.heightOf(".transport")
		p.click("event-on")
		p.await("$(%s)", quoted(control("press-to")))
		if after := p.heightOf(".transport"); after != before || after > rows*rowHeight {
			t.Errorf("%d wide: the toolbar went from %v to %v pixels high, want %v rows", width, before, after, rows)
		}
		if ask[bool](p, `return $(".transport").scrollWidth > $(".transport").clientWidth`) {
			t.Errorf("%d wide: the toolbar overflows", width)
		}
	}
}
