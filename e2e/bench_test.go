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

const edgesInAMinute, edgesInAnHour = 120, 7200

// timeScript adds up, frame by frame, all the time spent in Go and in what Go calls: handlers, frames and timers.
const timeScript = `window.spent = 0; let go, depth = 0; Object.defineProperty(window, "Go", { get: () => go, set(value) {
		const resume = (go = value).prototype._resume;
		go.prototype._resume = function () { const start = performance.now(); depth++; try { resume.call(this) } finally { if (!--depth) spent += performance.now() - start } };
	} })`

func percentile(values []float64, share float64) float64 {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}

// playBusily presses real keys for some seconds, and returns each frame's script time in ms.
func (t *tab) playBusily(seconds int, gap time.Duration, codes ...string) []float64 {
	t.run(`window.costs = []; window.timing = true; spent = 0;
		(function next() { requestAnimationFrame(() => setTimeout(() => { costs.push(spent); spent = 0; if (timing) next() })) })()`)
	random, held := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for end := time.Now().Add(time.Duration(seconds) * time.Second); time.Now().Before(end); time.Sleep(gap) {
		t.toggle(held, codes[random.IntN(len(codes))])
	}
	t.up(codes...)
	return ask[[]float64](t, "timing = false; await painted(); return costs")
}

func timedPage(b *testing.B) *tab {
	b.Helper()
	_, address := serve(b)
	p := newTab(b)
	p.beforeLoad(timeScript)
	return p.open(address)
}

func BenchmarkFrame(b *testing.B) {
	for _, edges := range []int{edgesInAMinute, edgesInAnHour} {
		b.Run(fmt.Sprintf("after %d min", edges/edgesInAMinute), func(b *testing.B) {
			p := timedPage(b)
			p.load(randomplay.Keys(1, edges).String() + "compare acdream\nset observer on")
			p.press("End")
			p.click("tab-diff")
			p.await(`text("#diff").includes("ticks")`)
			keys := strings.Fields("KeyW KeyX KeyA KeyD KeyZ KeyC Space ShiftLeft")
			p.playBusily(5, 100*time.Millisecond, keys...) // lets the browser optimise the program
			var all []float64
			for tab := range strings.FieldsSeq("why inside script diff wire") {
				p.click("tab-" + tab)
				costs := p.playBusily(12, time.Minute/edgesInAMinute, keys...)
				b.ReportMetric(percentile(costs, 0.95), "p95-ms-"+tab)
				all = append(all, costs...)
			}
			b.ReportMetric(percentile(all, 0.95), "p95-ms")
			b.ReportMetric(percentile(all, 0.5), "p50-ms")
		})
	}
}

func BenchmarkFrameWithALongQueue(b *testing.B) {
	p := timedPage(b)
	p.load("0 do Wave 0.02\n" + strings.Repeat("0.1 tap strafe-right\n", 2500) + "3 end")
	p.press("End")
	b.ReportMetric(percentile(p.playBusily(10, time.Minute/edgesInAMinute, "KeyC", "KeyD"), 0.95), "p95-ms")
	b.ReportMetric(ask[float64](p, "return motionlab.frame().pending_motions.length"), "nodes")
}

func BenchmarkAnHour(b *testing.B) {
	s := randomplay.Keys(1, edgesInAnHour)
	p := timedPage(b)
	// As a link, so with its digest checked; from a cold start, and up to the first paint.
	b.ReportMetric(ask[float64](p, "const start = performance.now(); motionlab.load(%q); await painted(); return performance.now() - start", s.Link("", s.End/2)), "open-ms")
	seeks := ask[[]float64](p, `const times = [];
		for (let i = 1; i <= 400; i++) { await painted(); const start = performance.now(); motionlab.seek(i * 7919 %% %d); motionlab.frame(); times.push(performance.now() - start) }
		return times`, s.End)
	b.ReportMetric(percentile(seeks, 0.95), "seek-p95-ms")
	b.ReportMetric(percentile(seeks, 1), "seek-worst-ms")
}
