package e2e

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/testkit"
)

// countCallbacks keeps in window.callbacks the number of callbacks that Go has made.
// Releasing one cannot be seen from here, so it leaves out those that are released in known ways:
// the ones for a single promise, frame, microtask or timer, and the listeners that Vecty takes off an element.
const countCallbacks = `
	window.callbacks = 0;
	const counted = new WeakSet();
	const uncount = (f) => { if (counted.delete(f)) callbacks-- };

	const then = Promise.prototype.then;
	Promise.prototype.then = function (resolved, rejected) {
		uncount(resolved);
		uncount(rejected);
		return then.call(this, resolved, rejected);
	};

	for (const name of ["requestAnimationFrame", "queueMicrotask", "setTimeout"]) {
		const ask = window[name];
		window[name] = (f, ...rest) => (uncount(f), ask(f, ...rest));
	}

	const remove = EventTarget.prototype.removeEventListener;
	EventTarget.prototype.removeEventListener = function (type, f) {
		uncount(f);
		return remove.call(this, type, f);
	};

	let go;
	Object.defineProperty(window, "Go", {
		get: () => go,
		set(value) {
			go = value;
			const make = go.prototype._makeFuncWrapper;
			go.prototype._makeFuncWrapper = function (id) {
				const callback = make.call(this, id);
				callbacks++;
				counted.add(callback);
				return callback;
			};
		},
	})`

// census is how much the page holds.
type census struct{ nodes, listeners, callbacks int64 }

// census puts the page back in one known state, and counts what it holds.
func (t *tab) census() census {
	t.Helper()
	t.press("Escape")
	t.clickIfShown("close-menu")
	t.load("0 down forward\n1 end") // first, since a lesson may hide the tabs
	t.click("tab-why")
	t.await(`$("#why")`)

	result := census{nodes: math.MaxInt64}
	for range 4 {
		// Go frees an element only when it collects its own garbage, so make some.
		t.run(`
			for (let i = 0; i < 30; i++) {
				for (let j = 0; j < 10; j++) motionlab.link();
				await painted();
			}`)
		must(chromedp.Call(t.ctx, heapprofiler.CollectGarbage, cdp.Empty{}))(t)

		counts := must(chromedp.Call(t.ctx, memory.GetDOMCounters, cdp.Empty{}))(t)
		result.nodes = min(result.nodes, counts.Nodes)
		result.listeners = counts.JsEventListeners
		result.callbacks = ask[int64](t, "return callbacks")
	}
	return result
}

// What the monkey chooses from. A name that is listed twice is chosen twice as often.
var (
	movementKeys = []string{"KeyW", "KeyX", "KeyA", "KeyD", "KeyZ", "KeyC", "KeyQ", "KeyS", "Space", "ShiftLeft"}
	shortcutKeys = []string{
		"KeyK", "Comma", "Period", "BracketLeft", "BracketRight", "End", "End", "Minus", "Equal", "Equal",
		"KeyI", "KeyO", "KeyL", "KeyT", "Delete", "Escape", "KeyH", "KeyG",
	}
	buttons = []string{
		"tab-why", "tab-inside", "tab-script", "tab-diff", "tab-wire",
		"against-ace", "against-acdream", "stop-comparing", "wave", "cast", "stance",
		"undo", "undo", "redo", "edit", "menu-lanes", "lane-plots", "all-values", "add-press", "add-jump", "press-delete", "narrow", "widen", "fit",
		"menu-open", "run-1", "delete-2", "restore-2", "notice-undo", "to-change",
		"menu-more", "add-target", "use", "attack", "remove-target", "menu-spell", "menu-motions", "menu-world", "menu-rules", "menu-table",
		"run_rate", "node-0", "done-1", "pin", "menu-character", "menu-help", "menu-lessons",
		"lesson-on-the-wire", "role-observer", "close-menu", "close-menu", "dismiss",
	}
)

// monkey uses the page at random.
type monkey struct {
	page   *tab
	random *rand.Rand
	held   map[string]bool
}

func (m *monkey) pick(options []string) string {
	return options[m.random.IntN(len(options))]
}

// timelinePoint asks each time, since the timeline's height follows its lanes. It keeps off the borders, which would move it.
func (m *monkey) timelinePoint() point {
	const script = `const box = $("#timeline").getBoundingClientRect(); return {X: box.x + %f * box.width, Y: box.bottom - %f * box.height}`
	return ask[point](m.page, script, 0.99*m.random.Float64(), 0.02+0.96*m.random.Float64())
}

func (m *monkey) act() {
	switch percent := m.random.IntN(100); {
	case percent < 62:
		m.page.toggle(m.held, m.pick(movementKeys))
	case percent < 76:
		m.page.press(m.pick(shortcutKeys))
	case percent < 80:
		// A menu may cover the timeline. If its selected text is dragged, Chromium keeps that menu's nodes for good.
		m.page.run("getSelection().removeAllRanges()")
		m.page.drag(m.timelinePoint(), m.timelinePoint())
	default:
		name := m.pick(buttons)
		m.page.clickIfShown(name)
		if name == "pin" {
			m.leaveScript()
		}
	}
}

// leaveScript gives the keys back to the character. Pinning has them type in the script.
func (m *monkey) leaveScript() {
	m.page.run("await settled()")
	m.page.press("Escape")
	m.page.press("Escape")
	m.page.clickIfShown("discard-script")
}

// rest lets go of everything, and waits for the character to stop.
func (m *monkey) rest() {
	m.page.up(movementKeys...)
	clear(m.held)
	m.leaveScript()
	m.page.press("End")
	m.page.press("KeyS")
	m.page.await(`!$('.key[aria-pressed="true"]') && motionlab.frame().raw.forward == "Ready"`)
}

func TestSoak(t *testing.T) {
	testkit.Long(t)
	const (
		rounds          = 4
		actionsInARound = 5000
	)
	p := newTab(t)
	_, address := servePage(t)
	p.beforeLoad(countCallbacks)
	p.open(address)

	m := monkey{
		page:   p,
		random: rand.New(rand.NewPCG(7, 7)),
		held:   map[string]bool{},
	}
	var counts []census
	for round := range rounds {
		for i := range actionsInARound {
			m.act()
			if i%100 == 0 && ask[bool](p, `return !$("#failure").hidden`) {
				t.Fatalf("the program stopped by action %d of round %d", i, round)
			}
		}
		m.rest()
		counts = append(counts, p.census())
	}

	t.Logf("after each round: %+v", counts)
	first, last := counts[0], counts[rounds-1]
	if last.listeners > first.listeners {
		t.Errorf("listeners grew from %d to %d", first.listeners, last.listeners)
	}
	if last.callbacks > first.callbacks {
		t.Errorf("callbacks grew from %d to %d", first.callbacks, last.callbacks)
	}
	if last.nodes > 2*first.nodes {
		t.Errorf("nodes more than doubled, from %d to %d", first.nodes, last.nodes)
	}
}
