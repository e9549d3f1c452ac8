package model_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// monkey does anything that a user can, at any time, with background work cutting in.
type monkey struct {
	*rand.Rand
	work    *workspace.Workspace
	browser *fakebrowser.Browser
}

func oneOf[T any](m *monkey, options ...T) T { return options[m.IntN(len(options))] }

func (m *monkey) key() steering.Code {
	const keys = "KeyW KeyX KeyA KeyD KeyZ KeyC KeyQ KeyS Space ShiftLeft KeyH " +
		"KeyK Comma Period BracketLeft BracketRight Home End Minus Equal KeyI KeyO KeyL KeyT Delete Escape"
	return steering.Code(oneOf(m, strings.Fields(keys)...))
}

func (m *monkey) scenarioText() string {
	return randomplay.Everything(m.Uint64N(50), 1+m.IntN(30)).String()
}

func (m *monkey) typed() string {
	return oneOf(m, "", "5", "on", "off", "0 do Wave", "0 dwon", "1 halt\n#: step 1 why A.\n#: try B.", m.scenarioText())
}

func (m *monkey) actions() []func() {
	w := m.work
	x := func() float64 { return m.Float64() * 800 }
	y := func() float64 { return m.Float64() * 200 }
	rules := func() motion.Rules { return oneOf(m, motion.Retail, motion.ACE, motion.Acdream) }
	menus := []layout.Menu{
		layout.LessonsMenu, layout.CharacterMenu, layout.WorldMenu, layout.RulesMenu, layout.CompareMenu,
		layout.OpenMenu, layout.ShareMenu, layout.HelpMenu, layout.MoreMenu, layout.PressMenu, layout.LanesMenu,
	}
	return []func(){
		func() { w.KeyDown(m.key(), false) },
		func() { w.KeyDown(m.key(), false) },
		func() { w.KeyDown(m.key(), false) },
		func() { w.Keyboard.LetGo(m.key()) },
		func() { w.Deck.Advance(0.2) },
		func() { w.Deck.Advance(0.2) },
		func() { w.Timeline.Grab(x(), y(), m.IntN(4) == 0) },
		func() { w.Timeline.Drag(x()) },
		func() { w.Timeline.AddPressAt(x(), y()) },
		func() { w.Timeline.ZoomAt(x(), m.Float64()*2+0.1) },
		func() { w.Timeline.SetSelectedControl(oneOf(m, sim.AllControls()...)) },
		func() { w.Layout.ShowTab(oneOf(m, layout.Tabs...)) },
		func() { w.Layout.ToggleMenu(oneOf(m, menus...)) },
		func() { w.Layout.ShowRole(oneOf(m, sim.Mover, sim.Remote)) },
		func() { w.ChangeSetting(oneOf(m, sim.AllSettings()...), m.typed()) },
		func() { w.SetRules(rules()) },
		func() { w.Comparison.CompareWith(rules()) },
		func() { w.Comparison.CompareWithLink(m.typed(), m.IntN(2) == 0) },
		func() { w.OpenPasted(m.typed()) },
		func() { w.Lesson.Open(oneOf(m, course.Lessons()...)) },
		func() { w.Lesson.Open(oneOf(m, course.Gallery()...)) },
		func() { w.Lesson.GoToStep(m.IntN(6) - 1) },
		func() { w.Lesson.Click(oneOf(m, deck.Forward, deck.Backward)) },
		func() { w.Lesson.TypeStepText(m.typed()) },
		func() { w.Lesson.TypeStepLine(m.typed()) },
		func() { w.Lesson.PointStepAt(oneOf(m, course.Panels...)) },
		func() { w.Inspector.PickRefusal(sim.Tick(m.IntN(90))) },
		func() { w.Editor.Type(m.typed()) },
		func() { w.Inspector.PickValue(oneOf(m, "heading", "interp.forward", "pending_motions.count")) },
		func() { w.Inspector.PickNode(m.IntN(20)) },
		func() { w.Wire.ChooseMessage(m.IntN(20)) },
		func() { w.Comparison.ChooseDifference(m.IntN(4)) },
		func() { w.Jobs.Cancel(oneOf(m, jobs.Load, jobs.Search)) },
		func() { m.browser.FirstTurn = oneOf(m, 0, 1000, 1000) },
		func() { w.Wire.PasteHex(m.typed()) },
		func() { w.Feed.Receive(files.FeedLines{IsFirst: m.IntN(3) == 0, Lines: `{"tick":9,"heading":3}`}) },
		w.Timeline.Drop, w.Deck.Undo, w.Deck.Redo, w.Keyboard.Blur, w.Avatar.Cast, w.Avatar.ToggleStance,
		w.Opener.NewRun, w.Lesson.ShowMe, w.Lesson.Close, w.Editor.Discard, w.Pin, w.Comparison.Stop, w.Feed.Dismiss,
		w.Comparison.ShrinkToDifference, w.Comparison.ShrinkToFailure, w.Comparison.Explore, w.Wire.ImportCapture, w.Sharing.CopyReport, w.Sharing.ExportSVG,
		w.Lesson.AddStep, w.Lesson.EditStep, w.Lesson.FinishStep, w.Lesson.CancelStep, w.Lesson.DeleteStep, w.Lesson.MoveStepToPlayhead, w.Lesson.StartOwn, w.CopyLessonSource,
		w.Lesson.StartPresenting, w.Lesson.StopPresenting, w.Lesson.ContinueCourse, w.Sharing.CopyPresentLink, w.Trim,
		w.History.Save, w.Feed.Watch, w.RemoveEnd, w.Deck.TakeBackShift,
	}
}

func draw(work *workspace.Workspace) {
	work.PlaceFigures()
	for _, drawInto := range []func(*viz.Picture){work.Stage.Draw, work.Stage.DrawSide, work.Timeline.Draw} {
		var picture viz.Picture
		picture.Reset(800, 200)
		drawInto(&picture)
	}
}

// Nothing may panic, and a builder that has been in use must give what a new one would.
func TestAMonkey(t *testing.T) {
	for seed := range uint64(testkit.Count(8, 60)) {
		browser := fakebrowser.New()
		work := workspace.New(browser, workspace.Options{})
		m := &monkey{Rand: rand.New(rand.NewPCG(seed, 0)), work: work, browser: browser}
		actions := m.actions()
		used := model.NewBuilder(work)

		for step := range 500 {
			// A user can do several things before the page is drawn again.
			for range 1 + m.IntN(2) {
				oneOf(m, actions...)()
			}
			for range m.IntN(4) {
				browser.Turn()
			}
			work.Sync()
			draw(work)

			fresh := model.NewBuilder(work)
			if !reflect.DeepEqual(used.Page(), fresh.Page()) || !reflect.DeepEqual(used.Tabs(), fresh.Tabs()) {
				t.Fatalf("seed %d, step %d: the builder shows something stale", seed, step)
			}
		}
	}
}
