package capture

import (
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
)

// caveat is something in a capture that a scenario cannot reproduce.
type caveat int

const (
	mouseTurn caveat = iota
	slope
	serverMove
	unplacedTarget
	unplacedStick
	earlyOrder
	teleport
	otherStance
	caveatCount
)

var caveatTexts = [caveatCount]string{
	mouseTurn:      "turns by mouse, or that no key or order explains",
	slope:          "changes of height on slopes or stairs",
	serverMove:     "walks and turns that the server gave as a state, or with figures out of range",
	unplacedTarget: "targets that could not be placed, for which the order's own point or heading stands in",
	unplacedStick:  "sticks to a target that could not be placed",
	earlyOrder:     "orders given before the player's first message, which an earlier start would take in",
	teleport:       "teleports, after which the heading is not restored",
	otherStance:    "messages in a stance that the built-in table lacks, for which Magic stands in",
}

// note tells the scenario's reader how far to trust it.
func (im *importer) note() string {
	lines := []string{"The rings are the captured positions, turned so that the run starts at the origin facing north."}
	for kind, count := range im.caveats {
		if count > 0 {
			lines = append(lines, fmt.Sprintf("Not reproduced: %s (%d).", caveatTexts[kind], count))
		}
	}
	lines = append(lines, "Not reproduced: walls and other obstacles, which a capture does not show.")
	if len(im.Targets) > 0 {
		lines = append(lines, "Not reproduced: the targets' sizes, which no motion message gives; a human's stands in.")
	}
	gaps := im.countGaps()
	if gaps > 0 {
		lines = append(lines, fmt.Sprintf(
			"Not modelled: motions that the built-in table lacks (%d); opening the game file settles them.", gaps))
	}
	if !im.known[sim.RunRate] {
		lines = append(lines, "The capture does not give the run rate, so the default Run skill stands in.")
	}
	lines = append(lines, fmt.Sprintf("The simulated path is at worst %.2f m from the %d captured positions.",
		im.worstDistance(), len(im.Marks)))
	return strings.Join(lines, "\n")
}

// countGaps is how many of the scenario's requests fail only for want of figures.
func (im *importer) countGaps() (gaps int) {
	for frame := range im.Frames {
		for _, refusal := range frame.Refusals {
			if refusal.NotModelled {
				gaps++
			}
		}
	}
	return gaps
}

// worstDistance is the furthest that the simulated mover ever is from a mark, in metres.
func (im *importer) worstDistance() float64 {
	player := sim.NewPlayer(im.Script, nil)
	worst := 0.0
	for _, mark := range im.Marks {
		at := player.Seek(mark.Tick).Frame().Position
		distance := math.Hypot(float64(at[0]-mark.X), float64(at[1]-mark.Y))
		worst = max(worst, distance)
	}
	return worst
}
