package compare_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestAnOrderIsNamedBeforeTheMotionThatItStarts(t *testing.T) {
	s := testkit.Scenario(t, "1 server turn-to 90")
	against := motion.Retail.With(motion.TurnToHeadingDeferred).With(motion.ChargeFlagIgnored)
	first := diff(t, s, against).Differences()[0]
	wantEqual(t, "the field", first.Field, "move_to.command")
	if want := []motion.Quirk{motion.TurnToHeadingDeferred}; !slices.Equal(first.Quirks, want) {
		t.Errorf("the cause is %v, want %v", first.Quirks, want)
	}
}

func TestAnActorThatOnlyOneRunHasIsNotCompared(t *testing.T) {
	differ := compare.NewDiffer(testkit.Scenario(t, wholeState+slide).Script, testkit.Scenario(t, observed+slide).Script)
	if err := differ.Advance(2*sim.Second, nil); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the differences", len(differ.Differences()), 0)
	for side, want := range [][]sim.Role{{sim.ServerCopy}, {sim.Remote}} {
		if got := differ.Unmatched(side); !slices.Equal(got, want) {
			t.Errorf("only side %d has %v, want %v", side, got, want)
		}
	}
}

func TestTheQuirksOfMoveToAreSuspectsOnlyWithAnOrder(t *testing.T) {
	quirks := motion.Retail.With(motion.AuxTurnSnaps).With(motion.TurnHalfPi)
	ordered := testkit.Scenario(t, "0 server turn-to 90")
	wantEqual(t, "with an order", compare.Suspects(quirks, ordered.Script), quirks)
	unordered := testkit.Scenario(t, "0 server Wave")
	wantEqual(t, "without one", compare.Suspects(quirks, unordered.Script), quirks.Without(motion.AuxTurnSnaps))
}

func TestTheCallsOfAFloodOfOrdersAreCutShort(t *testing.T) {
	for orders, wantCut := range map[int]bool{200: false, 2000: true} {
		s := testkit.Scenario(t, strings.Repeat("0 server turn-to 90\n", orders)+"0 end")
		differ := diff(t, s, motion.Retail.With(motion.TurnToHeadingDeferred))
		both, _ := differ.Explain(differ.Differences()[0])
		calls := both[0]
		if isCut := calls[len(calls)-1].Name == "cut short"; isCut != wantCut {
			t.Errorf("with %d orders, cut short is %t, want %t", orders, isCut, wantCut)
		}
	}
}
