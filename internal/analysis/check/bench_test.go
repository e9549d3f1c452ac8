package check_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

const edgesPerMinute = 120

func benchmarkLog(b *testing.B, source string, want task.Outcome) {
	b.Helper()
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		if got := diagnose(b, source).Verdict; got != want {
			b.Fatalf("the verdict is %s, want %s", got, want)
		}
	}
}

// BenchmarkClean100MB checks whole frames. It also reports all that a check allocates, which bounds what it holds.
func BenchmarkClean100MB(b *testing.B) {
	const size = 100 << 20
	s := randomplay.Keys(1, 120*edgesPerMinute)
	var lines strings.Builder
	lines.WriteString(eventLines(b, s))
	for frame := range s.Frames {
		if lines.Len() > size {
			break
		}
		lines.WriteString(testkit.JSON(b, frame) + "\n")
	}
	runtime.GC()
	b.ReportAllocs()
	benchmarkLog(b, lines.String(), task.Clean)
}

func BenchmarkExplainedTenMinutes(b *testing.B) {
	s := randomplay.Keys(1, 10*edgesPerMinute)
	benchmarkLog(b, logOf(b, s, motion.Retail.With(motion.NoSidestepScale)), task.Explained)
}

// BenchmarkUnexplainedTenMinutes has its fault near the end, so that no trial can stop early.
func BenchmarkUnexplainedTenMinutes(b *testing.B) {
	s := randomplay.Keys(1, 10*edgesPerMinute)
	late := s.LastTick() - 10*sim.Second
	frames := frameLines(b, s, motion.Retail, func(frame *sim.Frame) {
		if frame.Tick > late {
			frame.MaxSpeed *= 2
		}
	})
	benchmarkLog(b, eventLines(b, s)+frames, task.Unexplained)
}

func BenchmarkUnexplainedFourHours(b *testing.B) {
	const source = `{"event": "set run-skill 200"}` + "\n" + `{"time": 0, "event": "down forward"}` + "\n" + `{"time": 14400, "run_rate": 7}`
	benchmarkLog(b, source, task.Unexplained)
}
