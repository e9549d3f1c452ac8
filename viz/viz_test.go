package viz

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestThePageHasTheSameInks(t *testing.T) {
	var names []string
	for _, ink := range Palette {
		if names = append(names, `"`+ink.Name+`"`); !strings.Contains(string(testkit.Read(t, "static/theme.css")), "--"+ink.Name+": "+ink.Light) {
			t.Errorf("theme.css lacks %v", ink)
		}
	}
	if !strings.Contains(string(testkit.Read(t, "static/paint.js")), strings.Join(names, ", ")) {
		t.Error("paint.js has the inks in another order")
	}
}

func TestTheTimelinesSizeIsBoundedByItsPixels(t *testing.T) {
	numbers := func(edges int) int {
		run, p := tape.New(randomplay.Keys(1, edges)), new(Picture)
		p.Reset(900, 200)
		(&Timeline{Tape: run, To: float64(run.End)}).Draw(p)
		return len(p.numbers)
	}
	if hour, fourHours := numbers(7200), numbers(28000); fourHours > hour*3/2 {
		t.Errorf("%d numbers for an hour, %d for four", hour, fourHours)
	}
}
