package model

import (
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/inspector"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// Tabs is the part of the page under the pipeline.
type Tabs struct {
	Pointed bool
	Bar     TabBar
	Body    TabBody
}

// TabBar is the row of buttons.
type TabBar struct {
	Open        layout.Tab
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
	Tab      layout.Tab
	Document int
	Step     int
	Picked   *inspector.PickedValue
	Node     *inspector.PickedNode
	Refusal  *inspector.PickedRefusal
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
		DiffAlert:   len(b.work.Comparison.Differences()) > 0 || b.work.Feed.Mismatch() != nil && b.pointKind() != VerdictPoint,
	}

	body := TabBody{Subject: Subject{Tab: open, Document: b.work.Document.Serial(), Step: b.work.Lesson.Step()}}
	switch open {
	case layout.NoTab:
		// The bar is all there is.
	case layout.WhyTab:
		body.Why = b.why()
		body.Subject.Picked = b.work.Inspector.Value()
		body.Subject.Node = b.work.Inspector.Node()
		body.Subject.Refusal = b.work.Inspector.Refusal()
	case layout.InsideTab:
		body.Inside = b.inside()
	case layout.ScriptTab:
		body.Script = b.script()
	case layout.DiffTab:
		body.Diff = b.diff()
		body.Subject.Chosen = b.work.Comparison.Chosen()
	case layout.WireTab:
		body.Wire = b.wire()
	}
	return Tabs{Pointed: open != layout.NoTab && b.pointed(course.Panel(open)), Bar: bar, Body: body}
}

func (b *Builder) hasTabs() bool {
	isPointedAt := slices.Contains(layout.Tabs, layout.Tab(b.work.Lesson.Pointed()))
	if b.work.Lesson.Narrows() && b.work.Layout.Tab() == layout.NoTab {
		return false
	}
	return !b.work.Layout.Embedded() || isPointedAt || b.work.Inspector.HasPick()
}

func (b *Builder) anExpectationFails() bool {
	return slices.ContainsFunc(b.work.Deck.Tape().Results, func(r scenario.Result) bool { return !r.Passed })
}
