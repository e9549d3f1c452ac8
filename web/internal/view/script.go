package view

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

type scriptKey struct {
	text          string
	edition, line int
	fault         error
}

func (v *View) scriptTab() *ui.Node {
	const most = 50
	s, results := &v.Script, v.Deck.Tape.Results
	return v.script.Get(scriptKey{s.Text, v.Deck.Edition, s.Line, s.Fault}, func() *ui.Node {
		editor := textArea("script", s.Text, v.Type).With("id", "script-text").With("aria-label", "The scenario as text").With("wrap", "off").
			With("aria-invalid", strconv.FormatBool(s.Fault != nil)).With("style", "--line:"+strconv.Itoa(either(s.Fault != nil, s.Line, 0)))
		list := whole(ui.El("div.results"))
		failuresFirst := slices.SortedStableFunc(slices.Values(results), func(a, b scenario.Result) int { return either(a.Passed, 1, 0) - either(b.Passed, 1, 0) })
		for i, r := range failuresFirst[:min(len(results), most)] {
			list.Add(ui.El("button.entry", ui.Say("b."+either(r.Passed, "launch", "bad"), report.Outcome(r.Passed)), ui.Text(fmt.Sprintf(" tick %d: %s", r.Tick, report.Result(r)))).
				On("result-"+strconv.Itoa(i), func(string) { v.Deck.Seek(r.Tick) }))
		}
		return ui.El("div.script", editor,
			when(s.Fault != nil, func() *ui.Node {
				discard := linkButton("discard-script", "Discard the edit", func() { *s = app.Script{} })
				return ui.El("p.bad", ui.Text(s.Fault.Error()+" · The last good run stays. "), discard).With("role", "alert").With("id", "script-error")
			}),
			list, when(v.failing(), func() *ui.Node { return button("shrink", "Shrink to the fewest events that still fail", v.Shrink) }))
	})
}
