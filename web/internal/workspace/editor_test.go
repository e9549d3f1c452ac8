package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/web/internal/layout"
)

func TestABurstOfTypingIsOneStep(t *testing.T) {
	u := newUser(t)
	u.open("1 end")
	u.Editor.Type("2 end")
	u.Editor.Type("23 end")
	u.wantRun("23 end")
	u.Deck.Undo()
	u.wantRun("1 end")
}

func TestAScriptWithAnErrorLeavesTheLastGoodRun(t *testing.T) {
	u := newUser(t)
	u.open("1 end")
	u.Layout.ShowTab(layout.ScriptTab)
	u.Editor.Type("0 dwon forward")
	u.settle()
	u.wantRun("1 end")
	wantEqual(t, "the text", u.Editor.Text(), "0 dwon forward")
	wantContains(t, "the fault", fmt.Sprint(u.Editor.Fault()), `did you mean "down"`)

	u.Editor.Discard()
	u.settle()
	wantContains(t, "the text", u.Editor.Text(), "1 end")
}

func TestALongScriptWaitsForALull(t *testing.T) {
	u := newUser(t)
	padding := strings.Repeat("# padding\n", 3000)
	u.Editor.Type(padding + "2 end")
	u.Editor.Type(padding + "3 end")
	u.wantRun("0 end")
	u.settle()
	u.wantRun("3 end")
}

func TestUndoAndRedoPassThroughScriptsWithErrors(t *testing.T) {
	versions := []string{"1 end", "0 dwon forward\n1 end", "x", "2 end", "2 end\n3 dwon"}
	u := newUser(t)
	u.open(versions[0])
	u.Layout.ShowTab(layout.ScriptTab)
	for _, typed := range versions[1:] {
		u.Deck.SplitTyping()
		u.Editor.Type(typed)
	}
	wantText := func(want string) {
		t.Helper()
		u.settle()
		wantEqual(t, "the text", u.Editor.Text(), want)
		wantEqual(t, "whether it has an error", u.Editor.Fault() != nil, want != "1 end" && want != "2 end")
	}
	for i := len(versions) - 2; i >= 0; i-- {
		u.Deck.Undo()
		wantText(versions[i])
	}
	for _, typed := range versions[1:] {
		u.Deck.Redo()
		wantText(typed)
	}
}

func TestUndoTakesBackALongScriptThatHasYetToPlay(t *testing.T) {
	u := newUser(t)
	u.open("1 end")
	u.Editor.Type(strings.Repeat("# padding\n", 3000) + "2 end")
	u.Deck.Undo()
	u.settle()
	wantEqual(t, "the script", u.script(), "1 end")
	u.Deck.Redo()
	u.settle()
	u.wantRun("2 end")
}

func TestUndoBringsBackADraftThatAFirstRunWasPastedOver(t *testing.T) {
	u := newUser(t)
	u.Editor.Type("0 dwon forward")
	u.Deck.SplitTyping()
	u.Editor.Type("1 tap jump")
	u.Deck.Undo()
	u.settle()
	wantEqual(t, "the draft", u.Editor.Draft(), "0 dwon forward")
}
