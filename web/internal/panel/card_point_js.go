package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

var pointIDs = [...]string{
	model.FailurePoint:    "expectation",
	model.DifferencePoint: "first-difference",
}

// pointCard shows a failure or a difference, and offers the next steps.
func pointCard(c *controls, m model.Point, note string, work *workspace.Workspace) *vecty.HTML {
	choose := work.Inspector.ChooseFailure
	if m.Kind == model.DifferencePoint {
		choose = work.Comparison.ChooseDifference
	}
	goThere := func() { choose(m.Index) }
	return elem.Div(class("card", "point", string(m.Tone)), attribute("id", pointIDs[m.Kind]),
		row(class("card-tools"),
			elem.Span(class("grow", "news"), vecty.Text(m.Heading)),
			stepper(c, m, choose),
		),
		elem.Div(class("card-text"), attribute("aria-live", "polite"), attribute("tabindex", "0"),
			elem.Heading2(class("verdict"), vecty.Text(m.Sentence+" "), elem.Span(class("news"), vecty.Text(m.Expected))),
			row(class("where"),
				elem.Span(class("grow", "cut", "path"), vecty.Text(m.Field)),
				shownIf(m.IsAway, c.button("point-go", "Go to "+m.When, goThere, class("link"))),
			),
			trialLines(c, m, work),
			shownIf(m.Title != "", elem.Paragraph(class("run-title"), vecty.Text(m.Title))),
			shownIf(note != "", noteText(note)),
			shownIf(m.Cause != "", paragraph(m.Cause)),
			shownIf(m.Caveat != "", elem.Paragraph(class("caveat"), vecty.Text(m.Caveat))),
		),
		pointSteps(c, m, goThere, work),
	)
}

func noteText(note string) *vecty.HTML {
	return elem.Paragraph(class("note"), vecty.Text(note))
}

// noteCard leads when a run has nothing else to show.
func noteCard(c *controls, m model.Card, work *workspace.Workspace) *vecty.HTML {
	if m.CanCheckImport {
		afterRender(func() { revealNote(m.Title) })
	}
	return elem.Div(class("card", "point"), attribute("id", "note"),
		elem.Div(class("card-text"), attribute("tabindex", "0"),
			shownIf(m.Title != "", elem.Heading2(vecty.Text(m.Title))),
			noteText(m.Note),
		),
		row(class("card-steps"),
			c.button("point-replay", "Replay", work.Replay, class("primary")),
			shownIf(m.CanCheckImport, c.button("point-check", "Check against retail", work.Feed.CheckImport)),
		),
	)
}

// revealNote scrolls back to the note of a new import. On a phone, the button that made it is far down the page.
func revealNote(title string) {
	if note := find("#note"); isNewTo(note, title) {
		scrollIntoView(note)
	}
}

// stepper goes through the failures, or the differences.
func stepper(c *controls, m model.Point, choose func(index int)) *vecty.HTML {
	if m.Count < 2 {
		return nil
	}
	step := func(by int) func() {
		return func() { choose((m.Index + by + m.Count) % m.Count) }
	}
	return row(class("stepper"),
		c.iconButton("point-previous", "‹", "The one before", step(-1)),
		muted(strconv.Itoa(m.Index+1)+" of "+strconv.Itoa(m.Count)),
		c.iconButton("point-next", "›", "The next one", step(1)),
	)
}

func trialLines(c *controls, m model.Point, work *workspace.Workspace) *vecty.HTML {
	lines := content{class("trials")}
	for _, trial := range m.Trials {
		if trial.Text == "" {
			continue
		}
		compare := c.button("point-compare-"+trial.Rules.String(), "Compare",
			func() { work.Comparison.CompareWith(trial.Rules) }, class("link"))
		lines = append(lines, row(
			elem.Span(class("grow"), classIf(trial.Passed, "done"), vecty.Text(trial.Text)),
			shownIf(trial.CanCompare && m.CanChange, compare),
		))
	}
	if m.IsTrying {
		lines = append(lines, muted("Trying…"))
	}
	return shownIf(len(lines) > 1, elem.Div(lines...))
}

func pointSteps(c *controls, m model.Point, goThere func(), work *workspace.Workspace) *vecty.HTML {
	replay := func() {
		goThere()
		work.ReplayToPlayhead()
	}
	// The Diff tab has the calls of both runs, but an embed has only the Why tab.
	explain := func() {
		if m.Kind == model.FailurePoint || work.Layout.Embedded() {
			work.Inspector.AskWhy(m.Field, m.Tick)
		} else {
			goThere()
			work.Layout.ShowTab(layout.DiffTab)
		}
		afterNextPaint(func() { scrollIntoView(find(".tabbed")) })
	}
	return row(class("card-steps"),
		c.button("point-replay", "Replay", replay, class("primary")),
		c.button("point-why", "Why?", explain),
		shownIf(m.Kind == model.FailurePoint, c.button("point-try", "Try other rules", work.Inspector.TryOtherRules)),
		c.button("point-take-over", "Play from here", work.TakeOver),
	)
}
