package model

import (
	"slices"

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
	Why    *Why
	Inside *Inside
	Script *Script
	Diff   *Diff
	Wire   *Wire
}

// Tabs is the tabs as they are now. It takes longer than Page, so it is asked for less often while the clock runs.
func (b *Builder) Tabs() Tabs {
	b.readPlayhead()
	open := b.work.Layout.Tab()
	checked := b.work.Feed.Report()
	bar := TabBar{
		Open:        open,
		Tall:        b.work.Layout.TallTab(),
		ScriptAlert: b.anExpectationFails() || b.work.Editor.Fault() != nil,
		DiffAlert:   len(b.work.Comparison.Differences()) > 0 || checked != nil && checked.Mismatch != nil,
	}

	var body TabBody
	switch open {
	case workspace.WhyTab:
		body.Why = b.why()
	case workspace.InsideTab:
		body.Inside = b.inside()
	case workspace.ScriptTab:
		body.Script = b.script()
	case workspace.DiffTab:
		body.Diff = b.diff()
	case workspace.WireTab:
		body.Wire = b.wire()
	}
	return Tabs{Pointed: b.pointed(course.Panel(open)), Bar: bar, Body: body}
}

func (b *Builder) anExpectationFails() bool {
	return slices.ContainsFunc(b.work.Deck.Tape().Results, func(r scenario.Result) bool { return !r.Passed })
}
