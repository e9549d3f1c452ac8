package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func wireTab(c *controls, m *model.Wire, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	packets := content{attribute("id", "message")}
	for _, described := range m.Packets {
		packets = append(packets, &packet{Model: described})
	}
	return stack(
		c.textArea("hex", m.Hex, work.Wire.PasteHex,
			attribute("rows", "1"),
			attribute("placeholder", "Paste hex, or drop a capture on the page"),
			ariaLabel("Hex to decode"),
		),
		sourceSwitch(c, m, work.Wire),
		shownIf(m.HexFault != "", elem.Paragraph(class("bad"), attribute("role", "alert"), vecty.Text(m.HexFault))),
		captureBox(c, m.Capture, work),
		shownIf(len(m.Sent) > 0, messageList(c, m.Sent, work.ChooseMessage)),
		shownIf(m.Remark != "", footnote(m.Remark)),
		stack(packets...),
	)
}

var sourceLabels = map[workspace.MessageSource]string{
	workspace.RunMessages:      "This run",
	workspace.PastedMessages:   "Pasted",
	workspace.CapturedMessages: "Capture",
}

// sourceSwitch chooses whose messages to show, when there are others beside the run's own.
func sourceSwitch(c *controls, m *model.Wire, tab *workspace.Wire) *vecty.HTML {
	if len(m.Sources) < 2 {
		return nil
	}
	var buttons content
	for _, from := range m.Sources {
		name := "messages-" + strconv.Itoa(int(from))
		buttons = append(buttons, c.button(name, sourceLabels[from], func() { tab.Show(from) }, pressed(from == m.Showing)))
	}
	return row(buttons...)
}

func messageList(c *controls, entries []model.MessageEntry, choose func(index int)) *vecty.HTML {
	list := content{class("results")}
	for _, entry := range entries {
		name := "message-" + strconv.Itoa(entry.Index)
		onClick := func() { choose(entry.Index) }
		list = append(list, c.button(name, entry.Text, onClick, class("entry", "cut"), pressed(entry.Chosen)))
	}
	return elem.Div(list...)
}

func captureBox(c *controls, m *model.Capture, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	box := content{
		attribute("id", "capture"),
		closableTitle(m.Name, c.iconButton("close-capture", "×", "Close the capture", work.Wire.CloseCapture)),
		mutedParagraph(m.Summary),
		row(
			labelled("from", secondsField(c, "import-from", m.From, work.Wire.SetImportFrom, work.Notices)),
			labelled("to", secondsField(c, "import-to", m.To, work.Wire.SetImportTo, work.Notices)),
			muted("s"),
			c.button("import", "Import as a scenario", work.ImportCapture, class("primary")),
		),
		messageList(c, m.Entries, work.Wire.ChooseRecord),
	}
	for _, warning := range m.Warnings {
		box = append(box, badParagraph("Warning: "+warning+"."))
	}
	return stack(box...)
}

func secondsField(c *controls, name string, seconds float64, set func(float64), notices *workspace.Notices) *vecty.HTML {
	onChange := func(typed string) {
		number, err := text.Number(typed)
		if err != nil {
			notices.Fail(err)
			return
		}
		set(number)
	}
	value := strconv.FormatFloat(seconds, 'f', -1, 64)
	return textField(name, value, c.change(onChange), attribute("type", "number"), attribute("step", "any"))
}
