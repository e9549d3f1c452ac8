package model

import (
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// Tabs is the part of the page under the pipeline.
type Tabs struct {
	Pointed bool
	Bar     TabBar
	Body    TabBody
}

// TabBar is the row of buttons.
type TabBar struct {
	Open        workspace.Tab
	Tall        bool
	ScriptAlert bool
	DiffAlert   bool
}

// TabBody is the open tab. The others are nil.
type TabBody struct {
	Subject Subject

	Why    *Why
	Inside *Inside
	Script *Script
	Diff   *Diff
	Wire   *Wire
}

// Subject is what the open tab is about. When that changes, the tab scrolls back to its top.
type Subject struct {
	Tab      workspace.Tab
	Document int
	Step     int
	Picked   *workspace.PickedValue
	Node     *workspace.PickedNode
	Refusal  *workspace.PickedRefusal
	Chosen   *compare.Difference
}

// Tabs is the tabs as they are now. It takes longer than Page, so it is asked for less often while the clock runs.
func (b *Builder) Tabs() Tabs {
	b.readPlayhead()
	open := b.work.Layout.Tab()
	bar := TabBar{
		Open:        open,
		Tall:        b.work.Layout.TallTab(),
		ScriptAlert: b.anExpectationFails() || b.work.Editor.Fault() != nil || len(b.lessonFaults()) > 0,
		DiffAlert:   len(b.work.Comparison.Differences()) > 0 || b.work.Feed.Mismatch() != nil,
	}

	body := TabBody{Subject: Subject{Tab: open, Document: b.work.Document.Serial(), Step: b.work.Lesson.Step()}}
	switch open {
	case workspace.NoTab:
		// The bar is all there is.
	case workspace.WhyTab:
		body.Why = b.why()
		body.Subject.Picked = b.work.Inspector.Value()
		body.Subject.Node = b.work.Inspector.Node()
		body.Subject.Refusal = b.work.Inspector.Refusal()
	case workspace.InsideTab:
		body.Inside = b.inside()
	case workspace.ScriptTab:
		body.Script = b.script()
	case workspace.DiffTab:
		body.Diff = b.diff()
		body.Subject.Chosen = b.work.Comparison.Chosen()
	case workspace.WireTab:
		body.Wire = b.wire()
	}
	return Tabs{Pointed: open != workspace.NoTab && b.pointed(course.Panel(open)), Bar: bar, Body: body}
}

func (b *Builder) hasTabs() bool {
	isPointedAt := slices.Contains(workspace.Tabs, workspace.Tab(b.work.Lesson.Pointed()))
	return !b.work.Layout.Embedded() || isPointedAt || b.work.Inspector.HasPick()
}

func (b *Builder) anExpectationFails() bool {
	return slices.ContainsFunc(b.work.Deck.Tape().Results, func(r scenario.Result) bool { return !r.Passed })
}
