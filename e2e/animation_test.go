package e2e

import (
	"bytes"
	"image/png"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const filmedRun = "title Filmed\n0.1 down forward\n0.5 down turn-left\n1 end"

// serveAnimation serves the run's animation at /run.svg, under a policy that allows no script, and at / in an img.
func serveAnimation(t *testing.T) (address string) {
	t.Helper()
	status, svg := runCLI(t, "animate", filmedRun)
	if status != 0 {
		t.Fatal(svg)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<!doctype html><body style="margin:0"><img src="run.svg">`))
	})
	routes.HandleFunc("/run.svg", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
		_, _ = w.Write([]byte(svg))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

// progressBarLength counts the blue pixels of an animation's progress bar, on the screen.
func progressBarLength(p *tab) int {
	const barY = 502
	screenshot := must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(p)
	screen := must(png.Decode(bytes.NewReader(screenshot)))(p)
	length := 0
	for x := range screen.Bounds().Dx() {
		red, _, blue, _ := screen.At(x, barY).RGBA()
		if blue > 2*red {
			length++
		}
	}
	return length
}

func TestAnAnimationLoopsInAnImage(t *testing.T) {
	p := newTab(t)
	p.resize(960, 600)
	p.do(chromedp.Navigate(serveAnimation(t)))

	hasAdvanced, hasLooped := false, false
	last := progressBarLength(p)
	for deadline := time.Now().Add(time.Minute); !hasAdvanced || !hasLooped; {
		if time.Now().After(deadline) {
			t.Fatalf("the bar has advanced: %v; it has started again: %v", hasAdvanced, hasLooped)
		}
		length := progressBarLength(p)
		hasAdvanced = hasAdvanced || (hasLooped && length > last)
		hasLooped = hasLooped || length < last
		last = length
	}
}

// clocksShown is a script that lists the ticks whose clocks can be seen in an SVG document.
const clocksShown = `[...document.querySelectorAll("text")]
	.filter((e) => e.textContent.includes(" · tick ") && e.checkVisibility({visibilityProperty: true}))
	.filter((e) => getComputedStyle(e.parentNode).display != "none")
	.map((e) => Number(e.textContent.split("tick ")[1]))`

func TestAnAnimationShowsOneFrameAtATime(t *testing.T) {
	p := newTab(t)
	p.do(chromedp.Navigate(serveAnimation(t) + "/run.svg"))

	// Two loops, in steps of a quarter of a tick, so that some land on the very moment of a change.
	const script = `(() => {
		const animations = document.getAnimations(), seen = [];
		for (let time = 0; time < 4060; time += 1000 / 120) {
			for (const a of animations) { a.pause(); a.currentTime = time; }
			seen.push(` + clocksShown + `);
		}
		return seen;
	})()`
	seen := must(chromedp.Run(p.ctx, chromedp.Evaluate[[][]int](script)))(t)
	changes := 0
	for step, ticks := range seen {
		if len(ticks) != 1 {
			t.Fatalf("at step %d the ticks %v show", step, ticks)
		}
		if want := changes % 31; ticks[0] == (want+1)%31 {
			changes++
		} else if ticks[0] != want {
			t.Fatalf("at step %d, tick %d follows tick %d", step, ticks[0], want)
		}
	}
	if changes != 61 {
		t.Errorf("the frame changes %d times in two loops, want 61", changes)
	}
}

func TestAnAnimationStandsStillForThoseWhoAsk(t *testing.T) {
	p := newTab(t)
	p.prefer("prefers-reduced-motion", "reduce")
	p.do(chromedp.Navigate(serveAnimation(t) + "/run.svg"))
	const script = "[document.getAnimations().length, " + clocksShown + ".length]"
	got := must(chromedp.Run(p.ctx, chromedp.Evaluate[[2]int](script)))(t)
	if got != [2]int{0, 1} {
		t.Errorf("%d animations run and %d frames show, want 0 and 1", got[0], got[1])
	}
}

func TestTheShareMenuAnimatesTheMarkedRange(t *testing.T) {
	p := openPage(t, "")
	p.load(filmedRun)
	p.run(`URL.createObjectURL = (blob) => { blob.text().then((text) => window.saved = text); return "#"; };
		HTMLAnchorElement.prototype.click = () => {}`)
	p.click("menu-share")
	p.shows("body", "shows the whole run, at 1× speed")
	p.click("menu-share")

	p.seek(15)
	p.press("KeyI")
	p.click("menu-share")
	p.shows("body", "shows the marked range, 0.50 to 1.00 s")
	p.click("export-animation")
	p.await(`window.saved?.includes("tick 15<") && !saved.includes("tick 14<")`)
}
