package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

// The benchmarks measure this tree's page and an old one in turn, so that a change in the machine's speed slows both.
// In each pair of values, this tree's is the first.
var (
	against = flag.String("against", "ec5789b", "the git revision whose page the benchmarks compare with")
	rounds  = flag.Int("rounds", 3, "how many turns each page has in a benchmark")
)

var builtOldPage site.Files

// oldPage builds the old revision's page once, with that revision's own build.
func oldPage(b *testing.B) site.Files {
	b.Helper()
	if builtOldPage != nil {
		return builtOldPage
	}
	dir := b.TempDir()
	shell{dir: site.Checkout(".")}.run(b, "git", "archive", "--output", filepath.Join(dir, "source.tar"), *against)
	old := shell{dir: dir}
	old.run(b, "tar", "-xf", "source.tar")
	old.run(b, "go", "run", "-trimpath", "./internal/dist", "-platforms=")
	builtOldPage = must(site.Read(os.DirFS(filepath.Join(dir, "dist", "site"))))(b)
	return builtOldPage
}

// serveBothPages returns the pages' addresses.
func serveBothPages(b *testing.B) [2]string {
	b.Helper()
	sharedBrowser(b) // first, so that nothing is built when there is no Chromium
	_, address := servePage(b)
	_, oldAddress := serveFiles(b, oldPage(b))
	return [2]string{address, oldAddress}
}

// close frees a tab's memory before the benchmark ends.
func (t *tab) close() {
	t.Helper()
	check(t, chromedp.Cancel(t.ctx))
}

func percentiles(values [2][]float64, share float64) (result [2]float64) {
	for i := range values {
		sorted := slices.Sorted(slices.Values(values[i]))
		result[i] = sorted[int(share*float64(len(sorted)-1))]
	}
	return result
}

// reportBoth prints a line with the two times, in ms, and their ratio.
func reportBoth(b *testing.B, name string, times [2]float64) {
	b.Run(name, func(b *testing.B) {
		b.ReportMetric(0, "ns/op") // leaves that column out
		b.ReportMetric(times[0], "ms")
		b.ReportMetric(times[1], "old-ms")
		b.ReportMetric(times[0]/times[1], "ratio")
	})
}
