package workspace

import (
	"cmp"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// SecondLink is another scenario to compare with.
type SecondLink struct {
	Scenario *scenario.Scenario
	OwnInput bool // it plays its own events, and not the open run's
}

// Comparison is a second run, played beside the open one: that of a second link, or else of the compare line.
type Comparison struct {
	deck      *deck.Deck
	scheduler Scheduler
	link      *SecondLink
	findings  []compare.Finding
	pairing   pairing
}

// pairing is the second run as made for one tape, with all that has been learnt from the two.
type pairing struct {
	base  *tape.Tape
	ghost *tape.Tape // nil if nothing is being compared
	name  string

	differ      *compare.Differ
	eventsGiven int  // how many of the open run's events the differ has
	busy        bool // the differ is at work in the background
	behind      bool

	differences []*compare.Difference
	calls       [2][]*motion.Call // at the first difference
}

func newComparison(d *deck.Deck, scheduler Scheduler) *Comparison {
	return &Comparison{deck: d, scheduler: scheduler}
}

// Ghost is the second run, or nil.
func (c *Comparison) Ghost() *tape.Tape { return c.pairing.ghost }

// Name is what the second run is called, or "".
func (c *Comparison) Name() string { return c.pairing.name }

// UsesLink reports whether the second run comes from a link.
func (c *Comparison) UsesLink() bool { return c.link != nil }

// Behind reports whether much of the run has yet to be compared.
func (c *Comparison) Behind() bool { return c.pairing.behind }

// Differences lists what has been found so far, earliest first.
func (c *Comparison) Differences() []*compare.Difference { return c.pairing.differences }

// Calls gives each run's calls at the first difference.
func (c *Comparison) Calls() (ours, theirs []*motion.Call) {
	return c.pairing.calls[0], c.pairing.calls[1]
}

// Findings lists what the last exploration found.
func (c *Comparison) Findings() []compare.Finding { return c.findings }

// use changes what is compared, and forgets the second run that there was. With nil, the compare line decides.
func (c *Comparison) use(link *SecondLink) {
	c.link = link
	c.pairing = pairing{}
}

func (c *Comparison) sharesInput() bool { return c.link == nil || !c.link.OwnInput }

// sync brings the second run up to the end of the open one.
func (c *Comparison) sync() {
	run := c.deck.Tape()
	if c.pairing.base != run {
		c.pairing = c.pairWith(run)
	}
	ghost := c.pairing.ghost
	if ghost == nil {
		return
	}
	if c.sharesInput() {
		known := len(ghost.Scenario().Events)
		for _, e := range run.Scenario().Events[known:] {
			_ = ghost.Append(e) // the open run took it, and the ghost is no further on
		}
	}
	ghost.Extend(run.End)
	c.keepComparing()
}

func (c *Comparison) pairWith(run *tape.Tape) pairing {
	s := run.Scenario()
	p := pairing{base: run, eventsGiven: len(s.Events)}
	switch {
	case c.link != nil:
		other := c.link.Scenario
		p.name = cmp.Or(other.Title, "second link")
		if c.link.OwnInput {
			p.ghost = tape.New(other.Clone())
		} else {
			p.ghost, _ = run.Twin(other.Rules, other.Settings, nil)
		}
	case s.Compare != nil:
		p.name = s.Compare.String()
		p.ghost, _ = run.Twin(*s.Compare, s.Settings, nil)
	default:
		return p
	}
	p.differ = compare.NewDiffer(s.Script, p.ghost.Scenario().Script)
	return p
}

// keepComparing lets the differ catch up, in the background.
func (c *Comparison) keepComparing() {
	p := &c.pairing
	end := c.deck.End()
	if c.deck.Recording() {
		end-- // the last tick may get more events
	}
	p.behind = p.differ.Compared() < end-progress.Stride
	if p.busy || p.differ.Compared() > end {
		return
	}

	// Events are only ever added at the end, so the differ cannot refuse them.
	events := c.deck.Scenario().Events
	for _, e := range events[p.eventsGiven:] {
		_ = p.differ.Append(0, e)
		if c.sharesInput() {
			_ = p.differ.Append(1, e)
		}
	}
	p.eventsGiven = len(events)

	p.busy = true
	differ := p.differ
	c.scheduler.Background(0, func() { c.compareUpTo(differ, end) })
}

func (c *Comparison) compareUpTo(differ *compare.Differ, end sim.Tick) {
	p := &c.pairing
	isWanted := func() bool { return p.differ == differ }
	err := differ.Advance(end, backgroundProgress(c.scheduler, isWanted))
	if err != nil || !isWanted() {
		return
	}
	found := differ.Differences()
	if len(found) > 0 && (len(p.differences) == 0 || found[0] != p.differences[0]) {
		p.calls = differ.Explain(found[0])
	}
	p.differences = found
	p.busy = false
}

// explore searches random input for each way in which the second run's rules differ from the open one's.
func (c *Comparison) explore(against motion.Rules, onProgress progress.Func) error {
	search := compare.Search{Rules: c.deck.Scenario().Rules, Against: against, Seed: 1, Runs: compare.DefaultRuns}
	c.findings = nil
	onFound := func(finding compare.Finding) {
		c.findings = append(c.findings, finding)
	}
	_, err := search.Explore(onFound, onProgress)
	return err
}
