package imported

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
)

// Source describes the kind of file that a run comes from.
type Source struct {
	Noun        string   // such as "capture"
	Participle  string   // such as "captured"
	Unit        string   // see Run
	FitsRunRate bool     // where the file does not give the run rate, estimate it from the positions
	Remarks     []string // further lines for the note
}

// Distance is the sentence that says how far the simulated path is from the reported one. The note starts with it.
func (r *Run) Distance() string {
	first, _, _ := strings.Cut(r.Scenario.Note, "\n")
	return first
}

// note tells the scenario's reader how far to trust it.
func (r *Run) note(from Source) string {
	positions := "positions"
	if len(r.Poses) == 1 {
		positions = "position"
	}
	lines := []string{
		fmt.Sprintf("The simulated path is at worst %.2f m from the %d %s %s.",
			r.worstDistance(), len(r.Poses), from.Participle, positions),
		fmt.Sprintf("The rings are the %s positions, turned so that the run starts at the origin facing north.",
			from.Participle),
	}

	var counts [kindCount]int
	for _, caveat := range r.Caveats {
		counts[caveat.Kind]++
	}
	for kind := range NotModelled {
		if counts[kind] > 0 {
			lines = append(lines, fmt.Sprintf("Not reproduced: %v (%d)%s.", kind, counts[kind], r.examples(kind)))
		}
	}
	lines = append(lines, fmt.Sprintf("Not reproduced: walls and other obstacles, which a %s does not show.", from.Noun))
	lines = append(lines, from.Remarks...)
	if gaps := counts[NotModelled]; gaps > 0 {
		lines = append(lines, fmt.Sprintf("Not modelled: %v (%d); opening the game file settles them.", NotModelled, gaps))
	}
	return strings.Join(lines, "\n")
}

// examples lists the first few different subjects of a kind of caveat, after a colon. It is empty if they have none.
func (r *Run) examples(kind Kind) string {
	const most = 5
	var names []string
	for _, caveat := range r.Caveats {
		if caveat.Kind != kind || caveat.example == "" || slices.Contains(names, caveat.example) {
			continue
		}
		if len(names) == most {
			names = append(names, "and others")
			break
		}
		names = append(names, caveat.example)
	}
	if len(names) == 0 {
		return ""
	}
	return ": " + strings.Join(names, ", ")
}

// worstDistance is the furthest that the simulated mover ever is from a mark, in metres.
func (r *Run) worstDistance() float64 {
	player := sim.NewPlayer(r.Scenario.Script, nil)
	worst := 0.0
	for _, mark := range r.Scenario.Marks {
		at := player.Seek(mark.Tick).Frame().Position
		distance := math.Hypot(float64(at[0]-mark.X), float64(at[1]-mark.Y))
		worst = max(worst, distance)
	}
	return worst
}
