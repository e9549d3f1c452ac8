package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/devserver/site"
	"github.com/acmotion/motionlab/motion/sim"
)

// A busy player presses or releases a key twice a second.
const (
	edgesInAMinute = 120
	edgesInAnHour  = 60 * edgesInAMinute
	busyKeyGap     = time.Minute / edgesInAMinute
)

// timeScript adds to window.spent the milliseconds spent in Go and in what Go calls.
// Every handler, frame and timer enters Go through _resume.
const timeScript = `
	window.spent = 0;
	let go, depth = 0;
	Object.defineProperty(window, "Go", {
		get: () => go,
		set(value) {
			go = value;
			const resume = go.prototype._resume;
			go.prototype._resume = function () {
				const start = performance.now();
				depth++;
				try {
					resume.call(this);
				} finally {
					depth--;
					if (depth == 0) spent += performance.now() - start;
				}
			};
		},
	})`

// openTimedPages opens this tree's page and the old one, each in its own tab.
func openTimedPages(b *testing.B) (pages [2]*tab) {
	b.Helper()
	for i, address := range serveBothPages(b) {
		pages[i] = newTab(b)
		pages[i].beforeLoad(timeScript)
		pages[i].open(address)
	}
	return pages
}

// playBusily presses and releases keys at random, and returns each frame's script time in ms.
// It leaves the page paused, so that this takes no time from the other.
func (t *tab) playBusily(seed, edges int, gap time.Duration, codes ...string) []float64 {
	t.Helper()
	t.press("End")
	t.run(`
		await settled();
		window.costs = [];
		window.timing = true;
		spent = 0;
		(async () => {
			while (timing) {
				await painted();
				costs.push(spent);
				spent = 0;
			}
		})()`)

	random := rand.New(rand.NewPCG(1, uint64(seed)))
	held := map[string]bool{}
	for range edges {
		t.toggle(held, codes[random.IntN(len(codes))])
		time.Sleep(gap)
	}
	costs := ask[[]float64](t, "timing = false; await painted(); return costs")
	t.up(codes...)
	t.clickIfShown("pause")
	return costs
}

// frameTimes has each page play for four seconds in each round. It returns the 95th percentiles.
func frameTimes(pages [2]*tab, codes ...string) [2]float64 {
	const edges = 8
	var costs [2][]float64
	for round := range *rounds {
		for i, p := range pages {
			costs[i] = append(costs[i], p.playBusily(round, edges, busyKeyGap, codes...)...)
		}
	}
	return percentiles(costs, 0.95)
}

// warmUp lets the browser optimise the program.
func (t *tab) warmUp(codes ...string) {
	t.Helper()
	t.playBusily(0, 50, 100*time.Millisecond, codes...)
}

func BenchmarkFrame(b *testing.B) {
	keys := []string{"KeyW", "KeyX", "KeyA", "KeyD", "KeyZ", "KeyC", "Space", "ShiftLeft"}
	for _, edges := range []int{edgesInAMinute, edgesInAnHour} {
		b.Run(fmt.Sprintf("after %d min", edges/edgesInAMinute), func(b *testing.B) {
			pages := openTimedPages(b)
			for _, p := range pages {
				p.load(randomplay.Keys(1, edges).String() + "compare acdream\nset observer on")
				p.press("End")
				p.click("tab-diff")
				p.shows("#diff", "ticks")
				p.warmUp(keys...)
			}
			for _, name := range []string{"why", "inside", "script", "diff", "wire"} {
				for _, p := range pages {
					p.click("tab-" + name)
				}
				reportBoth(b, name, frameTimes(pages, keys...))
			}
		})
	}
}

func BenchmarkLongQueue(b *testing.B) {
	pages := openTimedPages(b)
	for _, p := range pages {
		p.load("0 do Wave 0.002\n" + strings.Repeat("0.1 tap strafe-right\n", 2500) + "3 end")
		p.warmUp("KeyC", "KeyD")
	}
	reportBoth(b, "frame", frameTimes(pages, "KeyC", "KeyD"))
	for _, p := range pages {
		if nodes := ask[int](p, "return motionlab.frame().pending_motions.length"); nodes < 5000 {
			b.Errorf("only %d nodes were still queued", nodes)
		}
	}
}

func BenchmarkAnHour(b *testing.B) {
	hour := randomplay.Keys(1, edgesInAnHour)
	addresses := serveBothPages(b)
	var openings, seeks [2][]float64
	for range *rounds {
		for i, address := range addresses {
			p := newTab(b)
			p.open(address)
			openings[i] = append(openings[i], p.timeOpening(hour.Link("", hour.End/2)))
			seeks[i] = append(seeks[i], p.timeSeeks(hour.End)...)
			p.close()
		}
	}
	reportBoth(b, "open", percentiles(openings, 0.5))
	reportBoth(b, "seek", percentiles(seeks, 0.95))
}

// timeOpening returns the ms up to the first paint. A link has its digest checked, so it is the slowest way in.
func (t *tab) timeOpening(link string) float64 {
	t.Helper()
	return ask[float64](t, `
		const start = performance.now();
		motionlab.load(%q);
		await painted();
		return performance.now() - start`, link)
}

// timeSeeks returns the ms that each of many seeks took.
func (t *tab) timeSeeks(end sim.Tick) []float64 {
	t.Helper()
	// Multiples of a prime scatter the seeks over the run.
	return ask[[]float64](t, `
		const times = [];
		for (let i = 1; i <= 150; i++) {
			await painted();
			const start = performance.now();
			motionlab.seek(i * 7919 %% %d);
			motionlab.frame();
			times.push(performance.now() - start);
		}
		return times`, end)
}

// longestPause is the most ms for which the page could not run a timer, from an action until the jobs that it started are over.
func (t *tab) longestPause(action func()) float64 {
	t.Helper()
	t.run(`
		window.longest = 0;
		let last = performance.now();
		window.watch = setInterval(() => {
			longest = Math.max(longest, performance.now() - last);
			last = performance.now();
		}, 4)`)
	action()
	// Some work starts after a delay, so wait for a run of paints with no job.
	return ask[float64](t, `
		for (let quiet = 0; quiet < 45; quiet = $(".job") ? 0 : quiet + 1) await painted();
		clearInterval(watch);
		return longest`)
}

func BenchmarkLongestPause(b *testing.B) {
	taps := []byte(longRun())
	log := longLog(b)
	steps := []struct {
		name string
		do   func(p *tab)
	}{
		{"open", func(p *tab) { p.chooseFile("taps.motion", taps); p.shows("header", "Many taps") }},
		{"end", func(p *tab) { p.press("End") }},
		{"script", func(p *tab) { p.click("tab-script") }},
		{"type", func(p *tab) { p.click("script"); p.press("End"); p.press("Space") }},
		{"check a log", func(p *tab) { p.chooseFile("log.jsonl", log); p.await(`$("#diagnosis .verdict")`) }},
		{"export", func(p *tab) { p.click("menu-share", "export-json") }},
	}

	addresses := serveBothPages(b)
	pauses := make([][2][]float64, len(steps))
	for range *rounds {
		for i, address := range addresses {
			p := newTab(b)
			p.open(address)
			p.run("HTMLAnchorElement.prototype.click = () => {}") // so that no file is saved
			for s, step := range steps {
				pauses[s][i] = append(pauses[s][i], p.longestPause(func() { step.do(p) }))
			}
			p.close()
		}
	}
	for s, step := range steps {
		reportBoth(b, step.name, percentiles(pauses[s], 0.5))
	}
}

// longRun has 20,000 taps, with ten seconds of messages in flight.
func longRun() string {
	var script strings.Builder
	script.WriteString("title Many taps\nset observer on\nset lag 10000\n")
	for i := range 20_000 {
		fmt.Fprintf(&script, "%.1f tap strafe-right\n", float64(i)/10)
	}
	return script.String()
}

// longLog is about 100 MB of a faultless client's frames.
func longLog(b *testing.B) []byte {
	b.Helper()
	const size = 100_000_000
	path := filepath.Join(b.TempDir(), "hour.motion")
	check(b, os.WriteFile(path, []byte(randomplay.Keys(1, edgesInAnHour).String()), 0o600))
	run := shell{dir: site.Checkout(".")}.command("go", "run", "./cmd/motionlab", "run", "--json", path)
	frames := must(run.Output())(b)
	frames = frames[:min(len(frames), size)]
	b.Logf("the log has %d MB", len(frames)/1_000_000)
	return frames[:bytes.LastIndexByte(frames, '\n')+1]
}
