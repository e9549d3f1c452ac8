package viz_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// Draw a run, as it is after one second, for saving as an SVG file.
func Example() {
	s, err := scenario.Parse("title Running north\n0 down forward\n2 end")
	if err != nil {
		log.Fatal(err)
	}
	svg := viz.SVG(tape.New(s), nil, sim.Second)

	lines := strings.Split(svg, "\n")
	fmt.Println(lines[1])
	// Output: <title>Running north</title>
}

// Find what is under the pointer.
func ExampleTimeline_HitAt() {
	s, err := scenario.Parse("1 down forward\n3 up forward\n4 end")
	if err != nil {
		log.Fatal(err)
	}
	run := tape.New(s)
	timeline := viz.Timeline{Tape: run, To: float64(run.End)}

	var spare viz.Picture
	spare.Reset(800, 200)
	hit := timeline.HitAt(&spare, 400, viz.RulerHeight+5)
	fmt.Println(hit.Control, "from tick", hit.Span.From, "to", hit.Span.To)
	// Output: forward from tick 30 to 90
}
