package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
)

func TestAComparisonKeepsUpWithARecording(t *testing.T) {
	u := newUser(t)
	u.Comparison.CompareWith(motion.Acdream)
	u.hold("KeyX", 20)
	u.wait(5)
	u.settle()

	wantEqual(t, "the ghost's end", u.Comparison.Ghost().End, u.Deck.End())
	wantEqual(t, "the ghost's events", len(u.Comparison.Ghost().Scenario().Events), 2)
	if len(u.Comparison.Differences()) == 0 {
		t.Error("backing up shows no difference from acdream")
	}
}

func TestChoosingALessonAgainDropsASecondLink(t *testing.T) {
	u := newUser(t)
	lesson := course.Lessons()[0]
	u.Lesson.Open(lesson)
	u.Comparison.CompareWithLink(randomplay.Keys(1, 200).String(), true)
	u.settle()
	wantEqual(t, "the second run's name", u.Comparison.Name(), "second link")

	u.Lesson.Open(lesson)
	u.settle()
	if u.Comparison.Ghost() != nil {
		t.Error("the second link's ghost is still there")
	}
}

func TestWorkOnAnOldComparisonIsDropped(t *testing.T) {
	u := newUser(t)
	u.open("0 down backward; 60 end")
	u.Comparison.CompareWith(motion.Acdream)
	u.Sync()
	u.browser.Turn() // the comparison is now part of the way through
	u.Comparison.CompareWith(motion.Retail)
	u.settle()
	wantEqual(t, "the number of differences", len(u.Comparison.Differences()), 0)
}

func TestShrinkLeavesARunThatHasChanged(t *testing.T) {
	u := newUser(t)
	u.open("compare acdream; 0 tap jump; 2 down backward; 4 end")
	u.browser.FirstTurn = 0
	u.Comparison.ShrinkToDifference()
	u.browser.Turn()
	u.SetRules(motion.ACE)
	u.settle()
	u.wantNotice("changed while it was being shrunk")
	wantEqual(t, "the number of events", len(u.Deck.Scenario().Events), 2)
}

func TestABadSecondLinkChangesNothing(t *testing.T) {
	u := newUser(t)
	u.open("compare ace; 1 end")
	u.Comparison.CompareWithLink("0 dwon forward", false)
	u.settle()
	u.wantNotice("The second link could not be opened")
	wantEqual(t, "the second run's name", u.Comparison.Name(), "ace")
}

func TestFindingsStayWhileOneIsOpen(t *testing.T) {
	u := newUser(t)
	u.open("compare retail +turn-half-pi +no-sidestep-scale; 1 end")
	u.Comparison.Explore()
	u.settle()
	for _, finding := range u.Comparison.Findings() {
		u.Comparison.OpenFinding(finding.Quirk)
		u.settle()
		wantContains(t, "the title", u.Deck.Scenario().Title, finding.Quirk.String())
	}
	u.back()
	wantEqual(t, "the number of findings", len(u.Comparison.Findings()), 2)

	u.Comparison.CompareWith(motion.ACE)
	u.settle()
	wantEqual(t, "their number against other rules", len(u.Comparison.Findings()), 0)
}
