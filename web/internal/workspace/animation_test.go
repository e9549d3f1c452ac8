package workspace_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/web/internal/jobs"
)

func TestAnAnimationShowsTheMarkedRangeOrElseTheWholeRun(t *testing.T) {
	u := newUser(t)
	u.open("title A b; compare acdream; 0 down forward; 2 end")
	export := func() string {
		u.Sharing.ExportAnimation()
		u.settle()
		return u.browser.Downloads["a-b-animation.svg"]
	}

	svg := export()
	u.wantNotice("the whole run, at 1× speed")
	wantEqual(t, "the number of frames", strings.Count(svg, " s · tick "), 61)
	wantContains(t, "the file", svg, ">acdream<")

	u.Deck.Mark(15, 30)
	u.Deck.SetSpeed(0.25)
	svg = export()
	u.wantNotice("the marked range, 0.50 to 1.00 s, at 0.25× speed")
	wantEqual(t, "the number of frames", strings.Count(svg, " s · tick "), 16)
	wantContains(t, "the file", svg, "Played at 0.25×")
}

func TestALongAnimationIsRefusedAtOnce(t *testing.T) {
	u := newUser(t)
	u.open("0 down forward; 60 end")
	u.Sharing.ExportAnimation()
	u.wantNotice("at most 30 s of a run, and this is 60.00 s; mark a shorter range")
	wantEqual(t, "whether a job runs", u.Jobs.IsRunning(jobs.Output), false)
}

func TestAnAnimationCanBeCancelled(t *testing.T) {
	u := newUser(t)
	u.open("0 down forward; 20 end")
	u.browser.FirstTurn = 0
	u.Sharing.ExportAnimation()
	u.browser.Turn()
	u.Jobs.Cancel(jobs.Output)
	u.settle()
	u.wantNotice("Animating was cancelled.")
	wantEqual(t, "the number of downloads", len(u.browser.Downloads), 0)
}
