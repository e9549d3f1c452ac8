package model_test

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// opened returns a builder for a run, paused at a tick.
func opened(t *testing.T, source string, tick sim.Tick) (*model.Builder, *workspace.Workspace) {
	t.Helper()
	browser := fakebrowser.New()
	work := workspace.New(browser, workspace.Options{})
	if err := work.OpenNow(strings.ReplaceAll(source, "; ", "\n")); err != nil {
		t.Fatal(err)
	}
	work.Deck.Seek(tick)
	work.Sync()
	browser.Finish()
	return model.NewBuilder(work), work
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

func TestThePipelineShowsARun(t *testing.T) {
	builder, _ := opened(t, "0 down forward; 3 end", 60)
	page := builder.Page()
	forward := page.States.Channels[0]
	want(t, "the raw command", forward.Raw.Command.Text, "WalkForward")
	want(t, "the interpreted command", forward.Interp.Command.Text, "RunForward")
	want(t, "the turn channel", page.States.Channels[2].Raw.Command.Text, "idle")
	want(t, "the run rate", page.HoldKey.RunRate.Text, "2.375")
	want(t, "the speed", page.Velocity.Rows[0].Speed.Text, "9.50")
	want(t, "the clock", page.Tracks.Clock, model.Clock{State: model.Paused, Time: "2.000 s · tick 60"})
}

func TestSteadyRunningChangesNoPanel(t *testing.T) {
	builder, work := opened(t, "0 down forward; 3 end", 60)
	before := builder.Page()
	work.Deck.Seek(61)
	after := builder.Page()
	after.Tracks.Clock = before.Tracks.Clock
	if !reflect.DeepEqual(before, after) {
		t.Errorf("more than the clock has changed:\n%+v\n%+v", before, after)
	}
}

func TestAValueShowsTheGhostsOnlyWhereItDiffers(t *testing.T) {
	builder, _ := opened(t, "compare retail +no-sidestep-clamp; set run-skill 700; 0 down strafe-right; 2 end", 30)
	sidestep := builder.Page().States.Channels[1].Interp
	want(t, "the ghost's command", sidestep.Command.Ghost, "")
	want(t, "our speed", sidestep.Speed.Text, "3.000")
	if sidestep.Speed.Ghost == "" {
		t.Error("the ghost's speed is not shown")
	}
}

func TestALongQueueIsCountedWhole(t *testing.T) {
	builder, work := opened(t, "0 do Wave; "+strings.Repeat("0.1 tap strafe-right; ", 20)+"1 end", 4)
	queue := builder.Page().Queue
	want(t, "the length", queue.Length, len(work.Deck.World().Frame().PendingMotions))
	want(t, "the head", queue.Nodes[0].Motion, motion.Wave)
	want(t, "the last place shown", queue.Nodes[model.ShownNodes-1].Place, queue.Length-1)
}

func TestWhyKeepsTheLastEventBeneathItsConsequence(t *testing.T) {
	builder, work := opened(t, "1 do Wave; 9 end", 200)
	work.Layout.ShowTab(layout.WhyTab)
	why := builder.Tabs().Body.Why
	want(t, "the cause's tick", why.Cause.Tick, 30)
	if why.Latest == nil || why.Latest.Tick <= 30 {
		t.Errorf("the latest thing is %+v, want the end of the wave", why.Latest)
	}
}

func TestFailuresAreListedFirst(t *testing.T) {
	builder, work := opened(t, "1 expect heading 0; 2 expect heading 90", 0)
	work.Layout.ShowTab(layout.ScriptTab)
	tabs := builder.Tabs()
	want(t, "the first result's tick", tabs.Body.Script.Results[0].Expect.Tick, 60)
	want(t, "the alert", tabs.Bar.ScriptAlert, true)
}

func TestAPacketsChunksAreItsBytes(t *testing.T) {
	builder, work := opened(t, "0 down forward; 0 down strafe-left; 1 end", 0)
	work.Layout.ShowTab(layout.WireTab)
	var joined strings.Builder
	for _, chunk := range builder.Tabs().Body.Wire.Packets[0].Chunks {
		joined.WriteString(chunk.Hex)
	}
	want(t, "the dump", joined.String(), hex.EncodeToString(work.Deck.Tape().Messages[0].Bytes))
}

func TestProseNamesTheReadersKeys(t *testing.T) {
	got := model.Prose("Hold {backward} for `WalkBackwards`.", steering.Keymaps[1])
	wanted := []model.Span{
		{Kind: model.PlainSpan, Text: "Hold "},
		{Kind: model.KeySpan, Text: "S"},
		{Kind: model.PlainSpan, Text: " for "},
		{Kind: model.CodeSpan, Text: "WalkBackwards"},
		{Kind: model.PlainSpan, Text: "."},
	}
	if !slices.Equal(got, wanted) {
		t.Errorf("the spans are %v, want %v", got, wanted)
	}
}

func TestEverySettingHasALabel(t *testing.T) {
	builder, work := opened(t, "1 end", 0)
	work.Layout.ToggleMenu(layout.CharacterMenu)
	rows := builder.Page().Menu.Settings
	want(t, "the number of rows", len(rows), len(sim.AllSettings()))
	for _, row := range rows {
		if row.Label == "" {
			t.Errorf("%v has no label", row.Setting)
		}
	}
}

func TestARefusalGivesWayToALaterJump(t *testing.T) {
	builder, work := opened(t, "0 do Crouch; 1 tap jump; 1.2 do Ready; 2.5 tap jump; 5 end", 31)
	want(t, "the refusal", builder.Page().Messages.Refusals[0].Code, motion.BadJumpPosition)
	work.Deck.Seek(80)
	want(t, "the refusals during the good jump", builder.Page().Messages.Refusals, [2]tape.Refusal{})
}

func TestTheHeaderShowsAnOverride(t *testing.T) {
	builder, _ := opened(t, "set run-skill 500; set run-rate 2.9709632", 0)
	want(t, "the character", builder.Page().Header.Changed, "rate fixed at 2.971")
}

func TestTheHeaderShowsWhatIsNotTheDefault(t *testing.T) {
	for source, wanted := range map[string]string{
		"0 down forward":                        "",
		"set jump-skill 300; 1 set burden 2":    "Jump 300",
		"0 set burden 2; set stance Magic":      "burden 2 · starts in Magic",
		"set observer on; set relay ace":        "watcher on · ace relay",
		"set terrain platforms; target a 1 1":   "platforms · 1 target",
		"rules ace; compare retail; set lag 50": "rules ace · compared with retail · lag 50 ms",
	} {
		builder, _ := opened(t, source, 0)
		want(t, source, builder.Page().Header.Changed, wanted)
	}
}

// linesThat lists the numbers of the script's lines that have some mark.
func linesThat(builder *model.Builder, isMarked func(model.ScriptLine) bool) string {
	var numbers []int
	for _, line := range builder.Tabs().Body.Script.Lines {
		if isMarked(line) {
			numbers = append(numbers, line.Number)
		}
	}
	return fmt.Sprint(numbers)
}

func TestLinesAfterTheEndAreMarked(t *testing.T) {
	builder, work := opened(t, "1 tap jump; 2 end; 3 down forward; 4 up forward; # later; 5 do Wave", 0)
	work.Layout.ShowTab(layout.ScriptTab)
	work.Sync()
	want(t, "the marked lines", linesThat(builder, func(l model.ScriptLine) bool { return l.IsUnplayed }), "[3 4 6]")

	work.RemoveEnd()
	work.Sync()
	want(t, "the remark once the end is removed", builder.Tabs().Body.Script.UnplayedRemark, "")
}

func TestPinningMarksItsLine(t *testing.T) {
	builder, work := opened(t, "# first; 1 tap jump; 3 tap jump; 5 end", 60)
	work.Inspector.PickValue("heading")
	work.Pin()
	work.Sync()
	want(t, "the marked line", linesThat(builder, func(l model.ScriptLine) bool { return l.IsPinned }), "[3]")
}
