package tape_test

import (
	"fmt"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

func Example() {
	script := sim.Script{Events: []sim.Event{
		sim.DownEvent(0, sim.Forward),
		sim.TapEvent(30, sim.Jump),
		sim.UpEvent(60, sim.Forward),
	}}
	run := tape.New(&scenario.Scenario{Script: script})

	press := run.Presses[sim.Forward][0]
	fmt.Println("forward is held from tick", press.From, "to", press.To)
	fmt.Println("the jump begins at tick", run.Air[0].From)
	fmt.Printf("%.1f m/s at tick 20\n", run.Speed.At(20))
	// Output:
	// forward is held from tick 0 to 60
	// the jump begins at tick 30
	// 9.5 m/s at tick 20
}
