package clientlog_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

// benchmarkRead reads a log of random play, of 100 MB or two hours, with one line for each frame.
func benchmarkRead(b *testing.B, header string, lineOf func(*sim.Frame) string) {
	b.Helper()
	const size, keyChanges = 100 << 20, 14400
	var source strings.Builder
	source.WriteString(header)
	for frame := range randomplay.Keys(1, keyChanges).Frames {
		if source.Len() > size {
			break
		}
		source.WriteString(lineOf(frame) + "\n")
	}

	b.SetBytes(int64(source.Len()))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := clientlog.Read(strings.NewReader(source.String()), task.LogOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkReadFrames(b *testing.B) {
	benchmarkRead(b, "", func(frame *sim.Frame) string { return testkit.JSON(b, frame) })
}

func BenchmarkReadCSharp(b *testing.B) {
	const state = `{"CurrentStyle": "NonCombat", "ForwardCommand": "RunForward", "ForwardSpeed": 2.375, ` +
		`"SideStepCommand": "Invalid", "SideStepSpeed": 1, "TurnCommand": "Invalid", "TurnSpeed": 1}`
	const line = `{"Timestamp": %q, "Position": {"X": %v, "Y": %v, "Z": %v}, "Rotation": {"X": 0, "Y": 0, "Z": %v, "W": %v}, ` +
		`"RawState": ` + state + `, "InterpretedState": ` + state + `}`
	start := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	benchmarkRead(b, "", func(frame *sim.Frame) string {
		now := start.Add(time.Duration(frame.Tick.Seconds() * float64(time.Second)))
		z, w := math.Sincos(-float64(frame.Heading) * math.Pi / 360)
		return fmt.Sprintf(line, now.Format(time.RFC3339Nano), frame.Position[0], frame.Position[1], frame.Position[2], z, w)
	})
}

func BenchmarkReadCSV(b *testing.B) {
	const names = "time,x,y,z,heading,grounded,run_rate,interp.forward,interp.forward_speed\n"
	benchmarkRead(b, names, func(frame *sim.Frame) string {
		return fmt.Sprintf("%.4f,%v,%v,%v,%v,%v,2.375,RunForward,2.375",
			frame.Tick.Seconds(), frame.Position[0], frame.Position[1], frame.Position[2], frame.Heading, frame.Grounded)
	})
}
