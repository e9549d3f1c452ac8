package report

import (
	"fmt"

	"github.com/acmotion/motionlab/motion/sim"
)

// BuiltInTakesOver says where a run goes past what its scenario carries. It has no capital and no full stop.
func BuiltInTakesOver(use sim.BuiltInUse) string {
	return fmt.Sprintf("the built-in table takes over at %s, where the scenario has no figures of its own for “%v”",
		Moment(use.Tick), use.Key)
}
