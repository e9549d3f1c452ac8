package e2e

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/chromedp"
)

// countCallbacks counts Go's callbacks, less the ones for a single render or promise, which release themselves.
const countCallbacks = `window.callbacks = 0; const counted = new WeakSet(), spent = (f) => { if (counted.delete(f)) callbacks-- };
	const then = Promise.prototype.then;
	Promise.prototype.then = function (a, b) { spent(a); spent(b); return then.call(this, a, b) };
	let go; Object.defineProperty(window, "Go", { get: () => go, set(value) {
		const make = (go = value).prototype._makeFuncWrapper;
		go.prototype._makeFuncWrapper = function (id) {
			const inner = make.call(this, id), f = function (...args) { spent(args[0]); return inner.apply(this, args) };
			callbacks++; counted.add(f); return f;
		};
	} })`

type census struct{ nodes, listeners, callbacks int64 }

// census counts what the page holds, once it is back in one known state.
func (t *tab) census() census {
	t.press("Escape")
	t.run(`$('[data-do="close-menu"]')?.click(); $('[data-do="tab-why"]').click()`)
	t.load("0 down forward\n1 end")
	least := census{nodes: math.MaxInt64}
	for range 4 { // Go frees an element only when it collects its own garbage, so make some
		t.run(`for (let i = 0; i < 30; i++) { for (let j = 0; j < 10; j++) motionlab.link(); await painted() }`)
		must(chromedp.Call(t.ctx, heapprofiler.CollectGarbage, cdp.Empty{}))(t)
		counts := must(chromedp.Call(t.ctx, memory.GetDOMCounters, cdp.Empty{}))(t)
		least = census{min(least.nodes, counts.Nodes), counts.JsEventListeners, ask[int64](t, "return callbacks")}
	}
	return least
}

func TestSoak(t *testing.T) {
	actions := 2000
	if os.Getenv("MOTIONLAB_TEST_ALL") == "1" {
		actions = 20000
	}
	_, address := serve(t)
	p := newTab(t)
	p.beforeLoad(countCallbacks)
	p.open(address)

	random, held := rand.New(rand.NewPCG(7, 7)), map[string]bool{}
	pick := func(words string) string {
		options := strings.Fields(words)
		return options[random.IntN(len(options))]
	}
	const moves = "KeyW KeyX KeyA KeyD KeyZ KeyC KeyQ KeyS Space ShiftLeft"
	corner, far := p.at("#timeline", 0, 0), p.at("#timeline", 1, 1)
	spot := func() point {
		return point{corner.X + random.Float64()*(far.X-corner.X), corner.Y + random.Float64()*(far.Y-corner.Y)}
	}
	act := func() {
		switch roll := random.IntN(100); {
		case roll < 62:
			p.toggle(held, pick(moves))
		case roll < 76:
			p.press(pick("KeyK Comma Period BracketLeft BracketRight End End Minus Equal Equal KeyI KeyO KeyL KeyT Delete Escape KeyH KeyG"))
		case roll < 80:
			p.drag(spot(), spot())
		default:
			p.run(`$('[data-do=%q]')?.click()`, pick("tab-why tab-inside tab-script tab-diff tab-wire against-ace against-acdream stop-comparing wave cast stance "+
				"undo undo redo add-press press-delete narrow widen fit run_rate node-0 done-1 pin menu-character menu-help menu-lessons lesson-on-the-wire role-observer close-menu close-menu dismiss"))
		}
	}
	var counts []census
	for range 4 {
		for i := range actions / 4 {
			if act(); i%100 == 0 && ask[bool](p, `return !$("#failure").hidden`) {
				t.Fatal("the program has stopped")
			}
		}
		p.up(strings.Fields(moves)...)
		clear(held)
		p.press("End")
		p.press("KeyS")
		p.await(`!$('.key[aria-pressed="true"]') && motionlab.frame().raw.forward == "Ready"`)
		counts = append(counts, p.census())
	}
	first, last := counts[0], counts[3]
	if t.Log(counts); last.listeners > first.listeners || last.callbacks > first.callbacks || last.nodes > 2*first.nodes {
		t.Errorf("the page holds more and more: %+v", counts)
	}
}
