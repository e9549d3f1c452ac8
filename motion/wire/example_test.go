package wire_test

import (
	"encoding/hex"
	"fmt"
	"log"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/wire"
)

// A server says that a player is running, and a client reads that.
func Example() {
	running := motion.DefaultInterpretedState()
	running.Forward = motion.RunForward
	running.ForwardSpeed = 2.375
	sent := wire.Message{
		Kind:   wire.UpdateMotion,
		Object: 0x50000001,
		Style:  wire.IndexOf(motion.NonCombat),
		State:  wire.StateOf(running),
	}
	data := sent.Append(nil)

	var received wire.Message
	if err := received.Decode(data); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v, %d bytes: %s\n", received.Kind, len(data), received.Summary())
	// Output: UpdateMotion, 32 bytes: RunForward 2.375
}

func ExampleDescribe() {
	data, err := hex.DecodeString("4ef700000100005000000000000018410000a04000000000000000000000000001000200")
	if err != nil {
		log.Fatal(err)
	}
	description, err := wire.Describe(data)
	if err != nil {
		log.Fatal(err)
	}

	for _, field := range description.Fields {
		fmt.Printf("%s: %d bytes at %d\n", field.Name, field.Size, field.Offset)
	}
	// Output:
	// opcode: 4 bytes at 0
	// object: 4 bytes at 4
	// velocity: 12 bytes at 8
	// omega: 12 bytes at 20
	// instance: 2 bytes at 32
	// vector: 2 bytes at 34
}
