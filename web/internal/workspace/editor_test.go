package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/web/internal/workspace"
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
	u.Layout.ShowTab(workspace.ScriptTab)
	u.Editor.Type("0 dwon forward")
	u.settle()
	u.wantRun("1 end")
	wantEqual(t, "the text", u.Editor.Text(), "0 dwon forward")
	wantContains(t, "the fault", fmt.Sprint(u.Editor.Fault()), `did you mean "down"`)

	u.DiscardDraft()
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
