package compare_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// longestGap reports the longest wait for a call of onProgress. It cancels the work after a few seconds.
func longestGap(b *testing.B, work func(progress.Func) error) {
	b.Helper()
	const timeout = 3 * time.Second
	var longest time.Duration
	for b.Loop() {
		start := time.Now()
		last := start
		onProgress := func(int, int) bool {
			longest = max(longest, time.Since(last))
			last = time.Now()
			return last.Sub(start) < timeout
		}
		err := work(onProgress)
		onProgress(0, 0)
		if err != nil && !errors.Is(err, progress.ErrCancelled) {
			b.Fatal(err)
		}
	}
	b.ReportMetric(longest.Seconds()*1000, "ms/gap")
}

func bigScenarios(b *testing.B) map[string]*scenario.Scenario {
	b.Helper()
	const lagged = "set observer on\nset lag 10000\n"
	var taps strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&taps, "%dms tap forward\n", i)
	}
	hour := randomplay.Keys(1, 7200)
	hour.End = 3600 * sim.Second
	backlog := "set observer on\n" + strings.Repeat("0 server Wave\n", 6000)

	return map[string]*scenario.Scenario{
		"taps":         testkit.Scenario(b, lagged+taps.String()),
		"taps at once": testkit.Scenario(b, lagged+strings.Repeat("0 tap forward\n", 10_000)),
		"hour":         hour,
		"backlog":      testkit.Scenario(b, backlog+"14400 end"),
	}
}

// The page has one thread, which it gets back only when progress is reported.
func BenchmarkLongestGap(b *testing.B) {
	for name, s := range bigScenarios(b) {
		b.Run(name+"/difference", func(b *testing.B) {
			longestGap(b, func(onProgress progress.Func) error {
				_, err := compare.Shrink(s, new(motion.ACE), onProgress)
				if errors.Is(err, compare.ErrNoDivergence) {
					return nil
				}
				return err
			})
		})
		b.Run(name+"/failure", func(b *testing.B) {
			e := scenario.Expect{Tick: s.LastTick(), Field: "position.y", Value: "-12345"}
			longestGap(b, func(onProgress progress.Func) error {
				_, err := compare.ShrinkFailure(s, e, onProgress)
				return err
			})
		})
	}
	b.Run("explore", func(b *testing.B) {
		longestGap(b, func(onProgress progress.Func) error {
			search := compare.Search{Against: motion.ACE, Seed: 1, Runs: compare.DefaultRuns}
			_, err := search.Explore(func(compare.Finding) {}, onProgress)
			return err
		})
	})
}
