package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

// longestBlock does something, waits for the work that it starts, and
// returns in ms the longest time for which the page could not answer.
func (t *tab) longestBlock(action func()) float64 {
	t.Helper()
	t.run(`
		window.longest = 0;
		let last = performance.now();
		window.heartbeat = setInterval(() => {
			longest = Math.max(longest, performance.now() - last);
			last = performance.now();
		})`)
	action()
	for range 2 { // work may wait for a lull, and saving follows it
		t.run("await new Promise((done) => setTimeout(done, 1000))")
		t.await(`!$(".job")`)
	}
	return ask[float64](t, "clearInterval(heartbeat); return longest")
}

// laggedTaps is a run whose observer has many messages in flight. Its two rule sets differ, so it can be shrunk.
func laggedTaps(count int) string {
	var script strings.Builder
	script.WriteString("compare retail +no-sidestep-scale\nset observer on\nset lag 10000\n")
	for i := range count {
		fmt.Fprintf(&script, "%.3f tap strafe-right\n", float64(i)/30)
	}
	return script.String()
}

func BenchmarkLongestBlock(b *testing.B) {
	scripts := []struct{ name, text string }{
		{"20,000 taps", laggedTaps(20_000)},
		{"a queue that never drains", "compare ace\nset observer on\n0 do Wave 0.001\n" +
			strings.Repeat("0.1 tap strafe-right\n", 5000) + "3600 end\n"},
	}
	for _, script := range scripts {
		b.Run(script.name, func(b *testing.B) {
			link := testkit.Scenario(b, script.text).Link("", 0)
			p := openPage(b, "")
			report := func(unit string, action func()) { b.ReportMetric(p.longestBlock(action), unit) }

			report("open-ms", func() { p.run("location.hash = %q", link) })
			p.scriptHas("tap strafe-right")
			report("end-ms", func() { p.press("End") })
			report("script-tab-ms", func() { p.click("tab-script") })
			report("type-ms", func() {
				p.run("$(%[1]s).focus(); $(%[1]s).setSelectionRange(0, 0)", quoted(control("script")))
				p.insertText("# typed\n")
			})
			report("scroll-ms", func() {
				for line := 1; line < 5000; line += 250 {
					p.scrollToLine(line)
				}
			})
			report("paste-ms", func() {
				p.press("ControlLeft", "KeyA")
				p.insertText(script.text)
			})
			report("shrink-ms", func() { p.click("tab-diff", "shrink") })
		})
	}
}
