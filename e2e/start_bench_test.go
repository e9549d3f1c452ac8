package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// settleTime lets Chromium finish setting up a new window, which takes as much work as the page.
const settleTime = 1500 * time.Millisecond

// timeStart sets window.startTime to the ms from navigation until the page is ready and has been painted.
const timeStart = `addEventListener("DOMContentLoaded", async () => {` + prelude + `
	await motionlab.ready;
	await painted();
	window.startTime = performance.now();
	dispatchEvent(new Event("timed"));
})`

// coldStart opens an address in a tab with an empty cache. It returns the start's time in ms.
func coldStart(b *testing.B, address string) float64 {
	b.Helper()
	p := newTab(b)
	p.beforeLoad(timeStart)
	time.Sleep(settleTime)
	p.do(chromedp.Navigate(address))

	// Polling would take time from the page.
	p.run(`if (!window.startTime) await new Promise((done) => addEventListener("timed", done))`)
	elapsed := ask[float64](p, "return startTime")
	contains(b, ask[string](p, `return text("body")`), "Share")
	p.close()
	return elapsed
}

func BenchmarkStart(b *testing.B) {
	const loadsInARound = 5
	addresses := serveBothPages(b)

	// The server compresses a file when it is first asked for, so the first loads are not counted.
	for _, address := range addresses {
		coldStart(b, address)
	}
	var times [2][]float64
	for range loadsInARound * *rounds {
		for i, address := range addresses {
			times[i] = append(times[i], coldStart(b, address))
		}
	}
	reportBoth(b, "ready", percentiles(times, 0.5))
}
