package workspace_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/notice"
)

const commented = `# Why does it drift?
title Drift

1.0 down forward   # the start
#1.5 tap jump
2.0 up forward

3   tap stop  # and rest
6 end
`

func TestCommentsSurviveEveryEdit(t *testing.T) {
	u := newUser(t)
	u.Editor.Type(commented)
	u.Sync()
	u.drag(60, 75, forwardY, false)
	wantEqual(t, "the text after a drag", u.script(), strings.Replace(commented, "2.0 up", "2.5 up", 1))

	u.Inspector.PickValue("heading")
	u.Pin()
	u.Deck.SetTitle("Renamed")
	u.reload()
	u.Sharing.DownloadText()
	saved := u.browser.Downloads["renamed.motion"]
	u.OpenFile("renamed.motion", len(saved), strings.NewReader(saved))
	u.settle()
	for _, part := range []string{"# Why does it drift?\ntitle Renamed\n\n", "# the start\n" +
		"#1.5 tap jump\n", "3   tap stop  # and rest", "expect heading"} {
		wantContains(t, "the text", u.script(), part)
	}
	if strings.Contains(u.run(), "#") {
		t.Errorf("the canonical text has comments:\n%s", u.run())
	}
}

func TestAScriptWithAnErrorIsKeptAndHoldsEditsBack(t *testing.T) {
	const broken = "1 down forward\n2 expect heading nine"
	u := newUser(t)
	u.open("1 down forward; 2 expect heading 0; 6 end")
	good := u.run()
	u.Editor.Type(broken)
	u.reload()
	wantEqual(t, "the draft after a reload", u.Editor.Draft(), broken)

	attempts := map[string]func(){
		"a key":       func() { u.hold("KeyC", 1) },
		"a drag":      func() { u.drag(45, 75, forwardY, false) },
		"a new press": func() { u.Timeline.AddPress(sim.Jump) },
		"a setting":   func() { u.ChangeSetting(sim.RunSkill, "10") },
		"a trim":      u.Trim,
		"the report":  u.Sharing.CopyReport,
	}
	for name, attempt := range attempts {
		u.Notices.Dismiss()
		attempt()
		wantContains(t, "the notice after "+name, u.Notices.Current().Text, "the script has an error: line 2")
		wantEqual(t, "the run after "+name, u.run(), good)
	}
	wantEqual(t, "the clipboard", u.browser.Clipboard, "")

	u.Accept(notice.OfferDiscardDraft)
	wantEqual(t, "the draft once discarded", u.Editor.Draft(), "")
	u.Accept(notice.OfferUndo)
	wantEqual(t, "the draft once brought back", u.Editor.Draft(), broken)
}

func TestTitleNoteAndRangeAreStepsOfTheirOwn(t *testing.T) {
	u := newUser(t)
	u.open("1 down forward; 2 up forward; 6 end")
	u.drag(45, 75, forwardY, false)
	u.Deck.SetTitle("A")
	u.Deck.SetTitle("Ab")
	u.Deck.SetNote("N")
	u.drag(30, 90, rulerY, true)

	u.Deck.Undo()
	wantEqual(t, "whether there is a range", u.Deck.HasRange(), false)
	u.wantRun("title Ab; note N; 2 down forward; 3 up forward; 6 end")
	u.Deck.Undo()
	u.wantRun("title Ab; 2 down forward; 3 up forward; 6 end")
	u.Deck.Undo()
	u.wantRun("2 down forward; 3 up forward; 6 end")
	u.Deck.Undo()
	u.wantRun("1 down forward; 2 up forward; 6 end")

	for range 4 {
		u.Deck.Redo()
	}
	u.wantRun("title Ab; note N; 2 down forward; 3 up forward; 6 end")
	wantEqual(t, "the range", u.Deck.Range(), tape.Span{From: 30, To: 90})
}

func TestLinesTypedOnAFirstVisitPlay(t *testing.T) {
	u := newUser(t)
	u.Editor.Refresh()
	u.Editor.Type(u.Editor.Text() + "1 down forward\n2 up forward\n")
	if u.Deck.End() < 2*sim.Second {
		t.Errorf("the run ends at tick %d:\n%s", u.Deck.End(), u.Editor.Text())
	}
}

func TestPastingOverAScriptKeepsTheOldOne(t *testing.T) {
	u := newUser(t)
	u.Editor.Type(randomplay.Keys(1, 20).String())
	old := u.script()
	u.Editor.Type("1 tap jump")
	u.wantKept(old)
}

func TestUndoNeverEmptiesATypedRun(t *testing.T) {
	const first = "title Rare\n1 down forward\n"
	u := newUser(t)
	u.Editor.Type("title Rare\n")
	u.Editor.Type(first)
	u.Deck.EndGesture() // the field has lost the keyboard
	u.Editor.Type(first + "3 tap jump\n")
	for range 3 {
		u.Deck.Undo()
	}
	wantEqual(t, "the script", u.script(), first)
}

func TestAScriptThatIsDeletedByDegreesIsKeptOnce(t *testing.T) {
	u := newUser(t)
	for range 10 {
		u.hold("KeyW", 3)
	}
	whole := u.script()
	for length := len(whole); length >= 0; length-- {
		u.Editor.Type(whole[:length])
	}
	u.wantKept(whole)
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 2)
}

func TestTypingOverAShortScriptKeepsItButTinkeringDoesNot(t *testing.T) {
	u := newUser(t)
	u.Editor.Type(lines("title Mine; 0 down forward; 1 up forward; 1 expect heading 0"))
	u.Editor.Type(lines("title Mine; 0 down backward; 1 up forward; 1 expect heading 0"))
	u.Editor.Type(lines("title Mine; 0 down backward; 2 up backward; 1 expect heading 0"))
	mine := lines("title Mine; 0 down backward; 2 up backward; 2 expect heading 0")
	u.Editor.Type(mine)
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 1)

	u.Editor.Type(lines("title Other; 0 down jump; 1 up jump; 1 expect grounded no"))
	u.wantKept(mine)
}
