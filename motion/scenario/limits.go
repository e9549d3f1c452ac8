package scenario

import (
	"fmt"

	"github.com/acmotion/motionlab/motion/sim"
)

// The limits of a scenario. What it may cost to play is limited too; see [sim.Player.SeekWith].
const (
	MaxTick   = 4 * 3600 * sim.Second
	MaxEvents = 200_000 // counting expectations and marks
	MaxBytes  = 8 << 20

	// maxLineBytes does not count a comment, nor the text of a title or a note.
	maxLineBytes = 256 << 10

	// A burst is as long as the longest lag, since all that is sent in that time can arrive in one tick.
	maxBurstEvents = 10_000
	burstLength    = 10 * sim.Second
)

// ErrTooLarge is the error for text beyond MaxBytes.
var ErrTooLarge = fmt.Errorf("the scenario is larger than the limit of %d MB", MaxBytes>>20)

var errLongLine = fmt.Errorf("the line is longer than the limit of %d kB", maxLineBytes>>10)

// checkBursts refuses too many events close together. They must be in order of tick.
func checkBursts(events []sim.Event) error {
	for i := maxBurstEvents; i < len(events); i++ {
		start := events[i-maxBurstEvents].Tick
		if events[i].Tick-start < burstLength {
			const format = "from %.3f s, the scenario has more than the limit of %d events within %v seconds"
			return fmt.Errorf(format, start.Seconds(), maxBurstEvents, burstLength.Seconds())
		}
	}
	return nil
}
