package tape_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

const megabyte = 1e6

// backlog is a run in which some queue stays very long.
type backlog struct {
	name  string
	text  string  // with semicolons for line ends
	limit float64 // megabytes that its tape may keep
}

func backlogs() []backlog {
	var wavingHour strings.Builder
	for second := 0; second < 3600; second += 4 {
		fmt.Fprintf(&wavingHour, "%d do Wave; %[1]d.5 down forward;", second)
		fmt.Fprintf(&wavingHour, "%d tap turn-left; %[1]d.5 up forward;", second+1)
	}

	var taps strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&taps, "%d tap turn-left;", i/100)
	}

	var crowd strings.Builder
	for i := range sim.MaxTargets {
		fmt.Fprintf(&crowd, "target t%d %[1]d 5; 0 target t%[1]d moves %d -50;", i, i%50)
	}

	const (
		everyone = "set observer on; set server-copy key-edge;"
		charge   = "0 server move-to guard charge;"
		watched  = "set observer on; set relay ace; set server-copy whole-state;"
		ungated  = "rules retail +no-do-motion-gates;"
		wave     = "0 do Wave;"
	)
	return []backlog{
		{"an hour of waving", watched + wavingHour.String(), 100},
		{"an hour of waving, retail relay", "set observer on;" + wavingHour.String(), 100},
		{"four hours behind", watched + strings.Repeat("0 server Wave;", 6000) + "14400 end", 100},
		{"clips without nodes", ungated + strings.Repeat(wave, 9999) + "1 exit-world; 14400 end", 100},
		{"messages in flight", watched + "set lag 10000;" + taps.String(), 100},
		{"a tick of orders", everyone + "target guard 3 4;" + strings.Repeat(charge, 10_000) + "60 end", 100},
		{"a chase among moving targets", everyone + crowd.String() + "0 server move-to t1; 14400 end", 100},
	}
}

// heapKept opens a tape, and returns how many bytes it keeps.
func heapKept(s *scenario.Scenario) float64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)

	run := tape.New(s)

	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(run)
	return float64(after.HeapAlloc) - float64(before.HeapAlloc)
}

func TestLongQueuesTakeLittleMemory(t *testing.T) {
	for _, c := range backlogs() {
		t.Run(c.name, func(t *testing.T) {
			kept := heapKept(parse(t, c.text)) / megabyte
			if kept > c.limit {
				t.Errorf("the tape keeps %.0f MB, want at most %.0f", kept, c.limit)
			}
		})
	}
}

// BenchmarkHeap reports what a tape keeps when a queue stays very long.
func BenchmarkHeap(b *testing.B) {
	for _, c := range backlogs() {
		b.Run(c.name, func(b *testing.B) {
			s := parse(b, c.text)
			var kept float64
			for b.Loop() {
				kept = heapKept(s)
			}
			b.ReportMetric(kept/megabyte, "heap-MB")
		})
	}
}

// BenchmarkOpen is what opening a scenario costs: parsing, playing and indexing it.
func BenchmarkOpen(b *testing.B) {
	for _, events := range []int{2400, 24000} {
		text := randomplay.Keys(1, events).String()
		b.Run(fmt.Sprint(events, "events"), func(b *testing.B) {
			for b.Loop() {
				tape.New(testkit.Scenario(b, text))
			}
			kept := heapKept(testkit.Scenario(b, text))
			b.ReportMetric(kept/float64(events), "kept-B/event")
		})
	}
}
