package deck_test

import (
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// owner allows every edit, replays at once, and notes what it is told.
type owner struct {
	cuts  []deck.Cut
	limit error
}

func (*owner) IsEditable() bool    { return true }
func (*owner) ExplainRefusal()     {}
func (*owner) Draft() string       { return "" }
func (*owner) RestoreDraft(string) {}
func (*owner) BeforePlay()         {}
func (*owner) OnStep()             {}
func (*owner) OnRecord(*sim.World) {}

func (*owner) Replay(s *scenario.Scenario, done func(*tape.Tape)) { done(tape.New(s)) }

func (o *owner) OnCut(cut deck.Cut) {
	cut.Longer = deck.Run{} // so that cuts can be compared
	o.cuts = append(o.cuts, cut)
}

func (o *owner) OnLimit(err error) { o.limit = err }
