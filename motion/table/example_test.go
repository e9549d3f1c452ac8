package table_test

import (
	"fmt"
	"log"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

func Example() {
	clip := table.Human().Link(motion.NonCombat, motion.Ready, motion.RunForward).Clips[0]
	fmt.Printf("%.2f s and %.2f m, %s\n", float32(clip.Frames)/clip.Rate, clip.Forward, clip.Basis)
	// Output: 0.37 s and 0.90 m, fitted
}

func ExampleTable_WithCycle() {
	stride := table.Clip{Frames: 30, Rate: 30, Forward: 6, Basis: table.Estimated}
	cycle := table.Entry{Clips: []table.Clip{stride}}
	longLegs, err := table.Human().WithCycle(motion.NonCombat, motion.RunForward, cycle)
	if err != nil {
		log.Fatal(err)
	}

	script := sim.Script{
		Table:    longLegs,
		Settings: sim.Settings{}.With(sim.RunRate.To(1)),
		Events:   []sim.Event{sim.DownEvent(0, sim.Forward)},
	}
	frame := sim.NewPlayer(script, nil).Seek(sim.Second).Frame()
	fmt.Printf("%.1f m/s\n", frame.GroundVelocity.Len())
	// Output: 6.0 m/s
}
