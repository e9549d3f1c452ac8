package tape_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// heavyRuns are the backlogs, and runs that do a great deal in one tick.
func heavyRuns() []backlog {
	const (
		lagging = "set observer on; set lag 10000;"
		tap     = "1 tap forward;"
	)
	var large strings.Builder
	for i := range scenario.MaxEvents {
		fmt.Fprintf(&large, "%d mark %d.%d 1 # a comment here;", (i*7919)%3600, i%977, i)
	}
	return append(backlogs(),
		backlog{name: "10000 taps at once", text: strings.Repeat(tap, 10_000)},
		backlog{name: "10000 taps at once, lagging", text: lagging + strings.Repeat(tap, 10_000)},
		backlog{name: "8 MB of lines", text: large.String()},
		backlog{name: "8 MB in one line", text: "note " + strings.Repeat("so long ", 1_000_000)},
	)
}

// longestPause runs some work, and reports the longest that it went without calling onProgress.
func longestPause(b *testing.B, name string, work func(onProgress progress.Func) error) {
	b.Helper()
	var longest time.Duration
	last := time.Now()
	onProgress := func(int, int) bool {
		now := time.Now()
		longest = max(longest, now.Sub(last))
		last = now
		return true
	}
	if err := work(onProgress); err != nil {
		b.Fatalf("%s: %v", name, err)
	}
	onProgress(0, 0)
	b.ReportMetric(longest.Seconds()*1000, name+"-ms")
}

// BenchmarkLongestPause reports how long each kind of long work would keep the page from answering.
func BenchmarkLongestPause(b *testing.B) {
	for _, c := range heavyRuns() {
		b.Run(c.name, func(b *testing.B) {
			source := strings.ReplaceAll(c.text, ";", "\n")
			for b.Loop() {
				measurePauses(b, source)
			}
		})
	}
}

func measurePauses(b *testing.B, source string) {
	b.Helper()
	var (
		s    *scenario.Scenario
		link string
		run  *tape.Tape
	)
	longestPause(b, "parse", func(onProgress progress.Func) (err error) {
		s, err = scenario.Options{OnProgress: onProgress}.Parse(source)
		return err
	})
	longestPause(b, "link", func(onProgress progress.Func) (err error) {
		link, err = scenario.Options{OnProgress: onProgress}.Link(s, "", 0)
		return err
	})
	longestPause(b, "open", func(onProgress progress.Func) error {
		_, err := scenario.Options{OnProgress: onProgress}.Open(link)
		return err
	})
	longestPause(b, "play", func(onProgress progress.Func) (err error) {
		run, err = tape.Play(s, onProgress)
		return err
	})
	longestPause(b, "change", func(onProgress progress.Func) error {
		_, err := run.LastChange(field.Must("autorun"), run.End, onProgress)
		return err
	})
	longestPause(b, "trim", func(onProgress progress.Func) error {
		_, _, err := run.Trim(1, run.End, onProgress)
		return err
	})
}

// BenchmarkSlowestLook reports the slowest of the calls that cannot yield, over ticks all through a run.
func BenchmarkSlowestLook(b *testing.B) {
	for _, c := range heavyRuns() {
		b.Run(c.name, func(b *testing.B) {
			run := tape.New(parse(b, c.text))
			var ticks []sim.Tick
			for tick := run.End; tick > 0; tick -= run.End/50 + 1 {
				ticks = append(ticks, tick)
			}
			ticks = append(ticks, 11*sim.Second, sim.Second, 0) // where the bursts arrive and are sent

			for b.Loop() {
				slowest(b, "at", ticks, func(tick sim.Tick) { run.At(tick).Detail(sim.Remote) })
				slowest(b, "frame", ticks, func(tick sim.Tick) { run.At(tick).Frame() })
				slowest(b, "explain", ticks, func(tick sim.Tick) { run.Explain(tick, sim.Remote) })
			}
		})
	}
}

func slowest(b *testing.B, name string, ticks []sim.Tick, look func(sim.Tick)) {
	b.Helper()
	longestPause(b, name, func(onProgress progress.Func) error {
		for i, tick := range ticks {
			look(tick)
			onProgress(i, len(ticks))
		}
		return nil
	})
}
