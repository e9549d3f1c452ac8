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
	}{{1280, 720, 125}, {390, 664, 110}}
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

func TestNodesAreSeenToArriveAndLeave(t *testing.T) {
	p := openPage(t, "")
	p.prefer("prefers-reduced-motion", "no-preference")
	p.load("1 down forward\n2 down strafe-right\n3 down turn-left\n4 end")
	p.seek(0)
	p.run(`
		window.seen = "";
		$(".nodes").addEventListener("animationstart", (e) => {
			const name = e.target.dataset.name ?? e.target.firstChild.textContent;
			seen += name + " " + e.animationName.split("-")[1] + "; ";
		})`)

	steps := []struct {
		tick int
		want string
	}{
		{30, "RunForward arrives"},
		{40, "RunForward leaves"},
		{60, "SideStepRight leaves"}, // these two come and go within a tick
		{90, "TurnRight leaves"},
	}
	for _, step := range steps {
		p.seek(step.tick)
		p.await("seen.includes(%s)", quoted(step.want))
	}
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
