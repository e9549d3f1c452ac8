package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

func TestACaptureOfTurnsByMouseIsNotBlamed(t *testing.T) {
	for _, turns := range []string{
		"2 mouse 0.7\n3.2 mouse -0.4\n5 mouse 0",
		"0 slope 0.3 0.4\n2 mouse 0.7\n4 mouse 0",
	} {
		var listing strings.Builder
		for frame := range testkit.Scenario(t, "1 down forward\n8 up forward\n10 end\n"+turns).Frames {
			for _, message := range frame.Sent {
				fmt.Fprintf(&listing, `{"t": %.4f, "dir": "c2s", "hex": "%x"}`+"\n", frame.Tick.Seconds(), message.Bytes)
			}
		}
		verdict := run(t, listing.String(), "check", "-").stdout
		if !strings.HasPrefix(verdict, "Clean") && !strings.HasPrefix(verdict, "Inconclusive") {
			t.Errorf("for\n%s\nthe verdict is\n%s", turns, verdict)
		}
	}
}
