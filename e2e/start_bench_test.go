package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

// startBudget is how many times as long as an empty Vecty page the page may take to be ready.
const startBudget = 2.5

// settleTime lets Chromium finish setting up a new window, which takes as much work as either page.
const settleTime = 1500 * time.Millisecond

// timeStart sets window.startTime to the ms from navigation until the page is ready and has been painted.
// The real page's promise is motionlab.ready, and the empty page's is window.ready.
const timeStart = `addEventListener("DOMContentLoaded", async () => {` + prelude + `
	await (window.motionlab ?? window).ready;
	await painted();
	window.startTime = performance.now();
	dispatchEvent(new Event("timed"));
})`

// coldStart opens an address in a tab with an empty cache. It returns the start's time in ms, and the page's text.
func coldStart(b *testing.B, address string) (elapsed float64, text string) {
	b.Helper()
	p := newTab(b)
	p.beforeLoad(timeStart)
	time.Sleep(settleTime)
	p.do(chromedp.Navigate(address))

	// Polling would take time from the page.
	p.run(`if (!window.startTime) await new Promise((done) => addEventListener("timed", done))`)
	elapsed = ask[float64](p, "return startTime")
	text = ask[string](p, `return text("body")`)
	check(b, chromedp.Cancel(p.ctx))
	return elapsed, text
}

// BenchmarkStart loads the page and an empty Vecty page in turn, so that a change in the machine's speed slows both.
func BenchmarkStart(b *testing.B) {
	const loads = 15
	sharedBrowser(b)
	const folder = "./e2e/testdata/empty"
	empty := must(site.BuildPage(b.Context(), site.Checkout("."), folder, folder+"/static"))(b)
	_, emptyAddress := serveFiles(b, empty)
	_, pageAddress := servePage(b)

	// The server compresses a file when it is first asked for, so the first loads are not counted.
	_, text := coldStart(b, emptyAddress)
	contains(b, text, "Ready")
	_, text = coldStart(b, pageAddress)
	contains(b, text, "Copy link")

	var emptyTimes, pageTimes []float64
	for range loads {
		elapsed, _ := coldStart(b, emptyAddress)
		emptyTimes = append(emptyTimes, elapsed)
		elapsed, _ = coldStart(b, pageAddress)
		pageTimes = append(pageTimes, elapsed)
	}

	emptyTime := percentile(emptyTimes, 0.5)
	pageTime := percentile(pageTimes, 0.5)
	ratio := pageTime / emptyTime
	b.ReportMetric(emptyTime, "empty-ms")
	b.ReportMetric(pageTime, "ready-ms")
	b.ReportMetric(ratio, "times-empty")
	if ratio > startBudget {
		b.Logf("%.2f times the empty page is over the budget of %v", ratio, startBudget)
	}
}
