package capture

import (
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
)

// gap is something in a capture that a scenario cannot reproduce.
type gap int

const (
	mouseTurn gap = iota
	slope
	serverMove
	teleport
	otherStance
)

var gapTexts = []string{
	mouseTurn:   "turns by mouse or by the server",
	slope:       "changes of height on slopes or stairs",
	serverMove:  "moves that the server drove, such as casts, attacks and move-to",
	teleport:    "teleports, after which the heading is not restored",
	otherStance: "messages in a combat stance other than Magic, which stands in for it",
}

func (im *importer) caveats() string {
	lines := []string{"The rings are the captured positions, turned so that the run starts at the origin facing north."}
	for g, text := range gapTexts {
		if n := im.gaps[gap(g)]; n > 0 {
			lines = append(lines, fmt.Sprintf("Not reproduced: %s (%d).", text, n))
		}
	}
	lines = append(lines, "Not reproduced: walls and other obstacles, which a capture does not show.")
	if !im.known[sim.RunRate] {
		lines = append(lines, "The capture does not give the run rate, so the default Run skill stands in.")
	}
	player, worst := sim.NewPlayer(im.Script, nil), 0.0
	for _, mark := range im.Marks {
		at := player.Seek(mark.Tick).Frame().Position
		worst = max(worst, math.Hypot(float64(at[0]-mark.X), float64(at[1]-mark.Y)))
	}
	return strings.Join(append(lines, fmt.Sprintf("The simulated path is at worst %.2f m from the %d captured positions.", worst, len(im.Marks))), "\n")
}
