package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
)

func hasFailedCheck(moment *model.Moment) bool {
	isFailed := func(row model.CallRow) bool { return row.Kind == motion.KindFailed }
	return moment != nil && slices.ContainsFunc(moment.Tree.Rows, isFailed)
}

func TestWhyKeepsARefusalUntilSomethingElseIsTried(t *testing.T) {
	builder, work := opened(t, "0 do Crouch; 1 down jump; 1.2 up jump; 3 down forward; 4 end", 60)
	work.Layout.ShowTab(layout.WhyTab)
	want(t, "whether the failed check shows after the release", hasFailedCheck(builder.Tabs().Body.Why.Refusal), true)

	work.Deck.Seek(100)
	want(t, "the refusal after the next press", builder.Tabs().Body.Why.Refusal, nil)

	work.Layout.ShowTab(layout.WireTab)
	work.Inspector.PickRefusal(30)
	want(t, "whether a click on it shows its check", hasFailedCheck(builder.Tabs().Body.Why.Refusal), true)
}

func TestTheScriptMarksALessonsMistakes(t *testing.T) {
	builder, work := opened(t, "0 down forward; #: step 0 stage Fine.; 1 end; #: stpe 1 why Typo.; #: step 5 why Late.", 0)
	work.Layout.ShowTab(layout.ScriptTab)
	work.Sync()
	tabs := builder.Tabs()
	want(t, "the tab's alert", tabs.Bar.ScriptAlert, true)
	faults := tabs.Body.Script.LessonFaults
	if len(faults) != 2 {
		t.Fatalf("the faults are %v, want two", faults)
	}
	want(t, "the first", faults[0], model.LessonFault{Line: 4, Text: `line 4: unknown word "stpe"; did you mean "step"?`})
	want(t, "the second's line", faults[1].Line, 5)
	want(t, "whether it names the end", strings.Contains(faults[1].Text, "after the run's end at 1.000 s"), true)
}

func TestProseLeavesStrayMarksAsTheyWereTyped(t *testing.T) {
	got := model.Prose("{x} `a}b` {jump} and a ` alone", steering.Keymaps[0])
	wanted := []model.Span{
		{Kind: model.PlainSpan, Text: "{x} "},
		{Kind: model.CodeSpan, Text: "a}b"},
		{Kind: model.PlainSpan, Text: " "},
		{Kind: model.KeySpan, Text: "Space"},
		{Kind: model.PlainSpan, Text: " and a ` alone"},
	}
	if !slices.Equal(got, wanted) {
		t.Errorf("the spans are %v, want %v", got, wanted)
	}
}
