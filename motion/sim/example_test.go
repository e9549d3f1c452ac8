package sim_test

import (
	"fmt"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

func ExampleWorld() {
	w := sim.NewWorld(motion.Retail, sim.Settings{}.With(sim.RunSkill.To(300)))
	w.Apply(sim.DownEvent(0, sim.Forward))
	w.Apply(sim.DownEvent(0, sim.StrafeRight))
	for range sim.Second {
		w.Step()
	}
	f := w.Frame()
	fmt.Printf("on the ground %.2f m/s, launched at %.2f\n", f.GroundVelocity.Len(), f.StateVelocity.Len())
	// Output: on the ground 11.24 m/s, launched at 10.60
}

func ExamplePlayer() {
	player := sim.NewPlayer(sim.Script{Events: []sim.Event{
		sim.TapEvent(10, sim.Jump),
		sim.TapEvent(15, sim.Jump),
	}}, nil)
	fmt.Println(player.Seek(60).Frame().Grounded)
	refusal := player.Seek(15).Frame().Refusals[0]
	fmt.Println(refusal.Call, refusal.Code)
	fmt.Println(player.Explain(15, sim.Mover)[0].Name)
	// Output:
	// true
	// jump 0x24
	// tap jump
}
