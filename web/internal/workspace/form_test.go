package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/layout"
)

func TestARefusedValueStaysInItsFieldWithTheReason(t *testing.T) {
	u := newUser(t)
	u.Layout.ToggleMenu(layout.CharacterMenu)
	form := layout.NewForm(u.Layout, u.Notices)
	enter := func(text string) {
		form.Type("burden", text)
		form.Submit("burden", func() { u.ChangeSetting(sim.Burden, text) })
	}

	enter("heavy")
	wantEqual(t, "the text", form.Entry("burden").Text, "heavy")
	wantContains(t, "the fault", form.Entry("burden").Fault, `"heavy" is not a finite number`)
	wantEqual(t, "the notice", u.Notices.Current().Text, "")

	enter("2")
	wantEqual(t, "the entry", form.Entry("burden"), layout.Entry{})
	wantContains(t, "the run", u.run(), "set burden 2")
}

func TestAFieldIsNotBlamedForTheScriptsError(t *testing.T) {
	u := newUser(t)
	u.Editor.Type("0 dwon forward")
	u.settle()
	u.Layout.ToggleMenu(layout.CharacterMenu)
	form := layout.NewForm(u.Layout, u.Notices)
	form.Submit("burden", func() { u.ChangeSetting(sim.Burden, "2") })
	wantEqual(t, "the fault", form.Entry("burden").Fault, "")
	u.wantNotice("script")
}
