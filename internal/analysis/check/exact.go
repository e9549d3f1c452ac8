package check

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// rounding is how far a value may be off in a log that is our run, rounded to three decimals. A pose is also anchored on a rounded one.
const rounding, poseRounding = 0.002, 0.004

// playExactly plays freely, and stops at the first sample that is not our frame of its tick. It allows nothing for timing, an estimate or a gap.
func (o *outcome) playExactly(trace *clientlog.Trace, on *stage, onProgress progress.Func) error {
	script := trace.Script
	script.Rules ^= o.switched
	world := script.NewWorld()
	events, samples := script.Events, trace.Samples
	var frame sim.Frame
	for len(samples) > 0 && o.first == nil {
		now := world.Tick()
		for len(events) > 0 && events[0].Tick <= now {
			if err := onProgress.Every(len(events), len(script.Events)); err != nil {
				return err
			}
			world.Apply(events[0])
			events = events[1:]
		}
		world.View(&frame)
		o.noteTableGap(&frame)
		turnVelocity(&frame, on.Turn)
		for len(samples) > 0 && trace.Tick(&samples[0]) <= now {
			o.compareExactly(&samples[0], on, &frame)
			samples = samples[1:]
		}

		world.Step()
		o.played++
		if err := onProgress.Every(int(now), int(trace.End)); err != nil {
			return err
		}
	}
	return nil
}

// turnVelocity turns the physics velocity, which is in the world's frame, as the client's headings are turned from ours.
func turnVelocity(frame *sim.Frame, degrees float64) {
	if v := frame.PhysicsVelocity; v != (mgl32.Vec3{}) {
		x, y := clockwise(float64(v[0]), float64(v[1]), degrees)
		frame.PhysicsVelocity = mgl32.Vec3{float32(x), float32(y), v[2]}
	}
}

func (o *outcome) compareExactly(sample *clientlog.Sample, on *stage, frame *sim.Frame) {
	gapOf := func(reading clientlog.Reading, within float64) float64 {
		ours := reading.Field.Of(frame)
		if ours.Kind == field.Absent && math.IsNaN(reading.Number) || ours.Kind != field.Absent && ours.Number == reading.Number {
			return 0
		}
		gap := reading.Field.Gap(ours, reading.Value())
		if gap > within {
			o.count(Mismatch{Tick: frame.Tick, Line: int(sample.Line), Field: reading.Field.Path, Theirs: reading.Value(), Ours: ours, Kind: InValue})
		}
		return gap
	}

	for _, reading := range sample.Readings {
		gap := gapOf(reading, rounding)
		if reading.Field.Kind == field.Real {
			o.fit.Numbers.add(gap)
		}
	}
	for part, value := range on.OnStage(sample.Pose) {
		if !math.IsNaN(value) {
			gapOf(clientlog.Reading{Field: poseFields[sample.Role][part], Number: value}, poseRounding)
		}
	}
}
