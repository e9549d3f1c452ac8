package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
)

// A busy player presses or releases a key twice a second.
const (
	edgesInAMinute = 120
	edgesInAnHour  = 60 * edgesInAMinute
	busyKeyGap     = time.Minute / edgesInAMinute
)

// frameBudget is the script time that 95% of frames should stay within, in ms.
const frameBudget = 6.0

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

func percentile(values []float64, share float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[int(share*float64(len(sorted)-1))]
}

func openTimedPage(b *testing.B) *tab {
	b.Helper()
	p := newTab(b)
	_, address := servePage(b)
	p.beforeLoad(timeScript)
	p.open(address)
	return p
}

// playBusily presses and releases keys at random, and returns each frame's script time in ms.
func (t *tab) playBusily(duration, gap time.Duration, codes ...string) []float64 {
	t.Helper()
	t.run(`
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

	random := rand.New(rand.NewPCG(1, 1))
	held := map[string]bool{}
	end := time.Now().Add(duration)
	for time.Now().Before(end) {
		t.toggle(held, codes[random.IntN(len(codes))])
		time.Sleep(gap)
	}
	t.up(codes...)
	return ask[[]float64](t, "timing = false; await painted(); return costs")
}

func BenchmarkFrame(b *testing.B) {
	keys := []string{"KeyW", "KeyX", "KeyA", "KeyD", "KeyZ", "KeyC", "Space", "ShiftLeft"}
	for _, edges := range []int{edgesInAMinute, edgesInAnHour} {
		b.Run(fmt.Sprintf("after %d min", edges/edgesInAMinute), func(b *testing.B) {
			p := openTimedPage(b)
			p.load(randomplay.Keys(1, edges).String() + "compare acdream\nset observer on")
			p.press("End")
			p.click("tab-diff")
			p.shows("#diff", "ticks")
			p.playBusily(5*time.Second, 100*time.Millisecond, keys...) // lets the browser optimise the program

			var all []float64
			for _, name := range []string{"why", "inside", "script", "diff", "wire"} {
				p.click("tab-" + name)
				costs := p.playBusily(12*time.Second, busyKeyGap, keys...)
				b.ReportMetric(percentile(costs, 0.95), "p95-ms-"+name)
				all = append(all, costs...)
			}

			p95 := percentile(all, 0.95)
			b.ReportMetric(p95, "p95-ms")
			b.ReportMetric(percentile(all, 0.5), "p50-ms")
			if p95 > frameBudget {
				b.Logf("%.1f ms at the 95th percentile is over the budget of %v ms", p95, frameBudget)
			}
		})
	}
}

func BenchmarkFrameWithALongQueue(b *testing.B) {
	p := openTimedPage(b)
	p.load("0 do Wave 0.02\n" + strings.Repeat("0.1 tap strafe-right\n", 2500) + "3 end")
	p.press("End")

	costs := p.playBusily(10*time.Second, busyKeyGap, "KeyC", "KeyD")
	b.ReportMetric(percentile(costs, 0.95), "p95-ms")
	b.ReportMetric(ask[float64](p, "return motionlab.frame().pending_motions.length"), "nodes")
}

func BenchmarkAnHour(b *testing.B) {
	hour := randomplay.Keys(1, edgesInAnHour)
	p := openTimedPage(b)

	// A link has its digest checked, so it is the slowest way in. The time runs up to the first paint.
	opening := ask[float64](p, `
		const start = performance.now();
		motionlab.load(%q);
		await painted();
		return performance.now() - start`, hour.Link("", hour.End/2))
	b.ReportMetric(opening, "open-ms")

	// Multiples of a prime scatter the seeks over the run.
	seeks := ask[[]float64](p, `
		const times = [];
		for (let i = 1; i <= 400; i++) {
			await painted();
			const start = performance.now();
			motionlab.seek(i * 7919 %% %d);
			motionlab.frame();
			times.push(performance.now() - start);
		}
		return times`, hour.End)
	b.ReportMetric(percentile(seeks, 0.95), "seek-p95-ms")
	b.ReportMetric(slices.Max(seeks), "seek-worst-ms")
}
