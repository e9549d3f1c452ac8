// Package comparison plays a second run beside the open one, and searches for the least input that shows a fault.
package comparison

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/inspector"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/timeline"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// SecondLink is another scenario to compare with.
type SecondLink struct {
	Scenario *scenario.Scenario
	OwnInput bool // it plays its own events, and not the open run's
}

// Comparison is a second run, played beside the open one: that of a second link, or else of the compare line.
type Comparison struct {
	page        Page
	link        *SecondLink
	pairing     *pairing // never nil
	exploration *exploration
	opening     *jobs.Job // the last that opened a second link
	shrinking   *jobs.Job // the last that shrank a run
	goesToFirst bool      // the playhead is to go to the first difference, when that is known
}

// pairing is the second run as made for one tape, with all that has been learnt from the two.
type pairing struct {
	base  *tape.Tape
	name  string // empty if nothing is being compared
	rules motion.Rules
	ghost *tape.Tape // nil until it has been played

	differ      *compare.Differ
	eventsGiven int  // how many of the open run's events the differ has
	busy        bool // the differ is at work in the background
	behind      bool

	differences []*compare.Difference
	chosen      *compare.Difference // by the user; nil means the first
	explained   *compare.Difference // the one that the calls are about
	ourCalls    []*motion.Call
	theirCalls  []*motion.Call
}

// exploration is what a search found for one pair of rule sets.
type exploration struct {
	rules, against motion.Rules
	findings       []task.Finding
}

// isAbout reports whether two rule sets are those that were searched, or those of a finding, which differ in one quirk.
func (e *exploration) isAbout(rules, against motion.Rules) bool {
	isOpen := func(found task.Finding) bool { return *found.Scenario.Compare == against }
	return rules == e.rules && (against == e.against || slices.ContainsFunc(e.findings, isOpen))
}

// Page is the parts of the page that a comparison works with.
type Page struct {
	runs.Page
	Scheduler jobs.Scheduler
	Workers   *worker.Pool
	Inspector *inspector.Inspector
	Timeline  *timeline.Timeline
	GameFile  *files.GameFile
}

// New returns a page's comparison, which follows the open run's compare line.
func New(page Page) *Comparison { return &Comparison{page: page, pairing: &pairing{}} }

// Reset is called when another run is opened.
func (c *Comparison) Reset() {
	c.page.Jobs.Stop(c.shrinking)
	c.use(nil)
}

// Ghost is the second run. It is nil if there is none, and while a long one is being played.
func (c *Comparison) Ghost() *tape.Tape { return c.pairing.ghost }

// Name is what the second run is called, or "" if there is none.
func (c *Comparison) Name() string { return c.pairing.name }

// UsesLink reports whether the second run comes from a link.
func (c *Comparison) UsesLink() bool { return c.link != nil }

// Behind reports whether much of the run has yet to be compared.
func (c *Comparison) Behind() bool { return c.pairing.behind }

// Differences lists what has been found so far, with what is visible first.
func (c *Comparison) Differences() []*compare.Difference { return c.pairing.differences }

// NotModelledAt is the first tick in which either run has met a gap in the built-in table, or nil.
func (c *Comparison) NotModelledAt() *sim.Tick {
	if c.pairing.differ == nil {
		return nil
	}
	return c.pairing.differ.NotModelledAt()
}

// Unmatched has a sentence for each actor that only one of the runs has, given their names.
func (c *Comparison) Unmatched(ours, theirs string) []string {
	if c.pairing.differ == nil {
		return nil
	}
	return report.Unmatched(c.pairing.differ, [2]string{ours, theirs})
}

// Chosen is the difference that the user is reading, or nil if there are none.
func (c *Comparison) Chosen() *compare.Difference {
	p := c.pairing
	if p.chosen == nil && len(p.differences) > 0 {
		return p.differences[0]
	}
	return p.chosen
}

// Calls gives each run's calls at the chosen difference.
func (c *Comparison) Calls() (ours, theirs []*motion.Call) {
	p := c.pairing
	chosen := c.Chosen()
	if chosen != p.explained {
		p.explained = chosen
		_, p.ourCalls = p.base.Explain(chosen.Tick, chosen.Role())
		_, p.theirCalls = p.ghost.Explain(chosen.Tick, chosen.Role())
	}
	return p.ourCalls, p.theirCalls
}

// Findings lists what exploring has found. They stay while one of them is open.
func (c *Comparison) Findings() []task.Finding {
	if c.exploration == nil {
		return nil
	}
	return c.exploration.findings
}

// use changes what is compared, and forgets the second run that there was. With nil, the compare line decides.
func (c *Comparison) use(link *SecondLink) {
	c.page.Jobs.Stop(c.opening)
	c.link = link
	c.goesToFirst = false
	c.pairing = &pairing{}
}

func (c *Comparison) sharesInput() bool { return c.link == nil || !c.link.OwnInput }

// Sync brings the second run up to the end of the open one.
func (c *Comparison) Sync() {
	run := c.page.Deck.Tape()
	if c.pairing.base != run {
		c.pairWith(run)
	}
	p := c.pairing
	if e := c.exploration; e != nil && (p.name == "" || !e.isAbout(run.Scenario().Rules, p.rules)) {
		c.exploration = nil
	}
	if p.ghost == nil {
		return
	}
	if c.sharesInput() {
		known := len(p.ghost.Scenario().Events)
		for _, e := range run.Scenario().Events[known:] {
			_ = p.ghost.Append(e) // the open run took it, and the ghost is no further on
		}
	}
	p.ghost.Extend(run.End)
	c.keepComparing(p)
}

func (c *Comparison) pairWith(run *tape.Tape) {
	p := &pairing{base: run}
	c.pairing = p
	second := c.SecondScenario()
	if second == nil {
		return
	}
	p.name = second.Title
	p.rules = second.Rules
	p.behind = true

	ours := run.Scenario().Script
	c.page.Scheduler.Start(func() {
		ghost, err := tape.Play(second, c.progressOf(p))
		if errors.Is(err, progress.ErrCancelled) {
			return
		}
		if err != nil {
			p.name = ""
			p.behind = false
			c.page.Notices.Fail(fmt.Errorf("the run cannot be compared with %s: %w", second.Title, err))
			return
		}
		p.ghost = ghost
		p.differ = compare.NewDiffer(ours, second.Script)
		p.eventsGiven = len(ours.Events)
	})
}

// SecondScenario is what the ghost plays, titled with its name. It is nil if nothing is being compared.
func (c *Comparison) SecondScenario() *scenario.Scenario {
	ours := c.page.Deck.Scenario()
	second := &scenario.Scenario{Script: ours.Script, End: c.page.Deck.End(), HasEnd: true}
	switch {
	case c.link != nil:
		other := c.link.Scenario
		second.Title = cmp.Or(other.Title, "second link")
		second.Rules = other.Rules
		second.Settings = other.Settings
		if ours.HasSlope() { // which cannot go with platforms
			second.Settings = second.Settings.With(sim.Terrain.ToWord("flat"))
		}
		if c.link.OwnInput {
			second.Script = other.Script
			second.End = max(second.End, other.End)
		}
	case ours.Compare != nil:
		second.Title = ours.Compare.String()
		second.Rules = *ours.Compare
	default:
		return nil
	}
	return second.Clone()
}

// progressOf lets background work go on for as long as its pairing is the present one.
func (c *Comparison) progressOf(p *pairing) progress.Func {
	return jobs.BackgroundProgress(c.page.Scheduler, func() bool { return c.pairing == p })
}

// keepComparing lets the differ catch up, in the background.
func (c *Comparison) keepComparing(p *pairing) {
	end := c.page.Deck.End()
	if c.page.Deck.Recording() {
		end-- // the last tick may get more events
	}
	p.behind = p.differ.Compared() < end-progress.Stride
	if p.busy || p.differ.Compared() > end {
		return
	}

	// Events are only ever added at the end, so the differ cannot refuse them.
	events := c.page.Deck.Scenario().Events
	for _, e := range events[p.eventsGiven:] {
		_ = p.differ.Append(0, e)
		if c.sharesInput() {
			_ = p.differ.Append(1, e)
		}
	}
	p.eventsGiven = len(events)

	p.busy = true
	c.page.Scheduler.Background(0, func() {
		if p.differ.Advance(end, c.progressOf(p)) == nil {
			p.differences = p.differ.Differences()
			p.busy = false
			c.goToFirstIfWanted()
		}
	})
}

// explore searches random input for each way in which the second run's rules differ from the open one's.
// It stops if other rules come to be compared.
func (c *Comparison) explore(motions *table.Table, onProgress progress.Func) error {
	e := &exploration{rules: c.page.Deck.Scenario().Rules, against: c.pairing.rules}
	c.exploration = e
	onFound := func(finding task.Finding) {
		e.findings = append(e.findings, finding)
	}
	whileWanted := func(done, total int) bool { return onProgress(done, total) && c.exploration == e }
	request := task.Explore{Rules: e.rules, Against: e.against, Table: motions, Seed: 1, Runs: task.DefaultRuns}
	_, err := worker.Explore(c.page.Workers, request, onFound, whileWanted)
	return err
}
