package app

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
)

// Rival is the second run: the same input under other rules, or a second link.
type Rival struct {
	Ghost       *tape.Tape // nil when nothing is being compared
	Name        string
	Differences []*compare.Difference
	Calls       [2][]*motion.Call // at the first difference, ours and the ghost's
	Behind      bool              // the comparison has yet to catch up

	Link     *scenario.Scenario // the second link, if there is one
	OwnInput bool               // it plays its own events, not ours
	Findings []compare.Finding  // of the last exploration

	edition int // of the deck, when the ghost was made
	differ  *compare.Differ
	fed     int // how many of our events the differ has
	busy    bool
}

// SetRules changes the rules of the run itself.
func (a *App) SetRules(rules motion.Rules) {
	a.Deck.Edit(func(s *scenario.Scenario) { s.Rules = rules })
}

// CompareWith runs a second rule set beside the first. Nil stops comparing.
func (a *App) CompareWith(rules *motion.Rules) {
	a.Rival.Link = nil
	if a.Deck.Edit(func(s *scenario.Scenario) { s.Compare = rules }); rules != nil {
		a.Tab = DiffTab
	}
}

// CompareLink runs a second link beside this run: as it is, or its rules and character on our input.
func (a *App) CompareLink(link string, ownInput bool) {
	opened, err := scenario.Open(link)
	if err != nil {
		a.Fail(fmt.Errorf("the second link could not be opened: %w", err))
		return
	}
	a.Rival.Link, a.Rival.OwnInput, a.Rival.edition = opened.Scenario, ownInput, 0
	a.Menu, a.Tab = NoMenu, DiffTab
}

func (a *App) settleRival() {
	r, ours := &a.Rival, a.Deck.Tape
	if r.edition != a.Deck.Edition {
		a.makeGhost()
	}
	if r.Ghost == nil {
		return
	}
	if r.Link == nil || !r.OwnInput {
		for _, e := range ours.Scenario().Events[len(r.Ghost.Scenario().Events):] {
			_ = r.Ghost.Append(e) // the deck's tape took it, and the ghost is no further on
		}
	}
	r.Ghost.Extend(ours.End)
	a.keepComparing()
}

func (a *App) makeGhost() {
	r, ours := &a.Rival, a.Deck.Tape
	*r = Rival{Link: r.Link, OwnInput: r.OwnInput, Findings: r.Findings, edition: a.Deck.Edition, fed: len(ours.Scenario().Events)}
	switch {
	case r.Link != nil && r.OwnInput:
		r.Ghost, r.Name = tape.New(r.Link.Clone()), cmp.Or(r.Link.Title, "second link")
	case r.Link != nil:
		r.Ghost, r.Name = ours.Twin(r.Link.Rules, r.Link.Settings), cmp.Or(r.Link.Title, "second link")
	case ours.Scenario().Compare != nil:
		r.Ghost, r.Name = ours.Twin(*ours.Scenario().Compare, ours.Scenario().Settings), ours.Scenario().Compare.String()
	default:
		return
	}
	r.differ = compare.NewDiffer(ours.Scenario().Script, r.Ghost.Scenario().Script)
}

// keepComparing lets the differ catch up, in the background.
func (a *App) keepComparing() {
	r, events := &a.Rival, a.Scenario().Events
	end := a.Deck.Tape.End
	if a.Deck.Recording() {
		end-- // the last tick may get more events
	}
	if r.Behind = r.differ.Compared() < end-progress.Stride; r.busy || r.differ.Compared() > end {
		return
	}
	for ; r.fed < len(events); r.fed++ {
		_ = r.differ.Append(0, events[r.fed]) // events are only ever appended at the end
		if r.Link == nil || !r.OwnInput {
			_ = r.differ.Append(1, events[r.fed])
		}
	}
	differ := r.differ
	r.busy = true
	a.browser.Background(0, func() {
		if differ.Advance(end, a.quietly(func() bool { return r.differ == differ })) != nil || r.differ != differ {
			return
		}
		found := differ.Differences()
		if len(found) > 0 && (len(r.Differences) == 0 || found[0] != r.Differences[0]) {
			r.Calls = differ.Explain(found[0])
		}
		r.Differences, r.busy = found, false
	})
}

// Shrink cuts the run down to the fewest events that still fail an expectation, or still diverge.
func (a *App) Shrink() {
	s, version := a.Scenario().Clone(), a.Version()
	a.start("Shrinking", func(progress progress.Func) error {
		small, err := compare.Shrink(s, nil, progress)
		if err != nil {
			return err
		} else if !version.SameRun(a.Version()) {
			return errors.New("the run changed while it was being shrunk, so it has been left as it is")
		}
		a.show(small, small.End)
		a.Tell(fmt.Sprintf("Shrunk from %s to %d. Undo brings the whole run back.", report.Count(len(s.Events), "event"), len(small.Events)))
		return nil
	})
}

// Explore searches random input for each way in which the compared rules differ from ours.
func (a *App) Explore() {
	search := compare.Search{Rules: a.Scenario().Rules, Against: a.Rival.Ghost.Scenario().Rules, Seed: 1, Runs: compare.DefaultRuns}
	a.Rival.Findings = nil
	a.start("Exploring", func(progress progress.Func) error {
		_, err := search.Explore(func(f compare.Finding) { a.Rival.Findings = append(slices.Clip(a.Rival.Findings), f) }, progress)
		a.Tell("Found " + report.Count(len(a.Rival.Findings), "kind") + " of divergence.")
		return err
	})
}

// OpenFinding shows what an exploration found.
func (a *App) OpenFinding(f compare.Finding) {
	a.Rival.Link = nil
	a.show(f.Scenario.Clone(), f.Tick)
}
