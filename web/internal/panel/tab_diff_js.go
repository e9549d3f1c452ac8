package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func diffTab(c *controls, m *model.Diff, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	return stack(
		shownIf(m.CanCheckImport, row(c.button("check-import", "Check the imported play against retail", work.Feed.CheckImport))),
		diagnosis(c, m.Diagnosis, work),
		comparison(c, m.Comparison, work),
		shownIf(m.Diagnosis == nil && m.Comparison == nil, comparisonOffer(c, work)),
		findings(c, m.Findings, work),
	)
}

func comparisonOffer(c *controls, work *workspace.Workspace) *vecty.HTML {
	against := func(rules motion.Rules) *vecty.HTML {
		return c.button("against-"+rules.String(), "Compare with "+rules.String(), func() { work.Comparison.CompareWith(rules) })
	}
	return stack(
		mutedParagraph("Run other rules on the same input, as a ghost. "+
			"Or drop your own client's trace on the page, to learn which rule it breaks."),
		row(against(motion.ACE), against(motion.Acdream)),
	)
}

func closableTitle(title string, closeButton *vecty.HTML) *vecty.HTML {
	return row(elem.Heading3(class("grow", "cut"), vecty.Text(title)), closeButton)
}

func comparison(c *controls, m *model.Comparison, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	shrink := c.button("shrink", "Shrink", work.Comparison.ShrinkToDifference,
		hint("Cut the run down to the fewest events that still show this difference"))
	tools := row(
		shownIf(m.CanShrink, shrink),
		c.button("explore", "Explore", work.Comparison.Explore, hint("Search random input for every kind of divergence")),
		c.button("stop-comparing", "Stop comparing", work.Comparison.Stop),
	)
	caveat := shownIf(m.Caveat != "", elem.Paragraph(class("sidestep"), vecty.Text(m.Caveat)))
	if m.Chosen == nil {
		return stack(paragraph(m.Status), caveat, tools)
	}
	return stack(
		chosenDifference(c, m, work),
		caveat,
		tools,
		otherDifferences(c, m, work),
		subheading("Calls in "+m.Ours),
		callTree(m.Chosen.OurCalls),
		elem.Heading3(class("ghost"), vecty.Text("Calls in "+m.Theirs)),
		callTree(m.Chosen.TheirCalls),
	)
}

func chosenDifference(c *controls, m *model.Comparison, work *workspace.Workspace) *vecty.HTML {
	chosen := m.Chosen
	var explanations content
	for _, explanation := range chosen.Explanations {
		explanations = append(explanations, mutedParagraph(explanation))
	}
	if m.IsOnCard {
		return shownIf(len(explanations) > 1, stack(explanations...)) // the card has room for one
	}
	goThere := func() { work.Comparison.ChooseDifference(chosen.Index) }
	title := "First difference: "
	if chosen.Index > 0 {
		title = "Another difference: "
	}
	summary := content{
		attribute("id", "first-difference"),
		elem.Paragraph(class("verdict"),
			vecty.Text(title),
			c.button("to-difference", chosen.When, goThere, class("link")),
		),
		elem.Paragraph(
			elem.Code(vecty.Text(chosen.Field)),
			vecty.Text(" is "+chosen.OurValue+" in "+m.Ours+", and "),
			elem.Span(class("ghost"), vecty.Text(chosen.TheirValue+" in "+m.Theirs)),
			vecty.Text("."),
		),
		elem.Paragraph(vecty.Text("Cause: "), elem.Bold(vecty.Text(chosen.Cause)), vecty.Text(".")),
	}
	return stack(append(summary, explanations...)...)
}

func otherDifferences(c *controls, m *model.Comparison, work *workspace.Workspace) *vecty.HTML {
	list := content{class("results"), shownIf(len(m.All) > 1, subheading("Other differences"))}
	for i, difference := range m.All {
		if i == m.Chosen.Index {
			continue
		}
		goThere := func() { work.Comparison.ChooseDifference(i) }
		list = append(list, c.button("difference-"+strconv.Itoa(i), difference.Text, goThere, class("entry")))
	}
	return elem.Div(list...)
}

func findings(c *controls, found []model.Finding, work *workspace.Workspace) *vecty.HTML {
	if len(found) == 0 {
		return nil
	}
	list := content{class("results", "findings"), subheading("Found by exploring")}
	for _, finding := range found {
		name := finding.Quirk.String()
		onClick := func() { work.Comparison.OpenFinding(finding.Quirk) }
		list = append(list, c.button("finding-"+name, finding.Text, onClick, class("entry"), term(name)))
	}
	return elem.Div(list...)
}
