package motion_test

import (
	"fmt"

	"github.com/acmotion/motionlab/motion"
)

// A port supplies its own physics object and weenie. quietHost is both, and runs at rate 2.
func Example() {
	host := &quietHost{}
	m := motion.New(host, host, motion.Retail)
	m.SetHoldRun(true, true)
	m.DoMotion(motion.WalkBackwards, motion.DefaultParams())

	fmt.Println("raw:", m.Raw().Forward, m.Raw().ForwardSpeed)
	fmt.Println("interpreted:", m.Interpreted().Forward, m.Interpreted().ForwardSpeed)
	fmt.Println("queued:", m.Pending()[0].Motion)
	m.MotionDone() // the host calls this when the animation gets there
	fmt.Println("pending:", m.MotionsPending())
	// Output:
	// raw: WalkBackwards 1
	// interpreted: WalkForward -1.3
	// queued: WalkForward
	// pending: false
}

func ExampleTrace() {
	host := &quietHost{}
	m := motion.New(host, host, motion.Retail)
	m.DoMotion(motion.Crouch, motion.DefaultParams())
	trace := new(motion.Trace)
	m.SetTrace(trace)
	code := m.ChargeJump()

	fmt.Println(code, code.Meaning())
	for _, check := range trace.Take()[0].Calls {
		fmt.Println(check.Kind, "-", check.Name)
	}
	// Output:
	// 0x48 cannot jump from this position
	// passed - light enough to jump
	// failed - not fallen, crouching, sitting or lying
}

func ExampleParseRules() {
	rules, err := motion.ParseRules("acdream -turn-half-pi")
	fmt.Printf("%v %v\n", rules.Quirks(), err)
	_, err = motion.ParseRules("retail +no-sidestep-clmap")
	fmt.Println(err)
	// Output:
	// [velocity-from-state charge-double-rate] <nil>
	// unknown quirk "no-sidestep-clmap"; did you mean "no-sidestep-clamp"?
}
