package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func wireTab(c *controls, m *model.Wire, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	packets := content{attribute("id", "message")}
	for _, described := range m.Packets {
		packets = append(packets, packet(described))
	}
	var warnings content
	for _, warning := range m.Warnings {
		warnings = append(warnings, badParagraph("Warning: "+warning+"."))
	}
	choose := map[files.MessageSource]func(index int){
		files.RunMessages:      work.Wire.ChooseMessage,
		files.PastedMessages:   work.Wire.ChoosePasted,
		files.CapturedMessages: work.Wire.ChooseRecord,
	}
	return stack(
		c.textArea("hex", m.Hex, work.Wire.PasteHex,
			attribute("rows", "1"),
			attribute("placeholder", "Paste hex, or drop a capture on the page"),
			ariaLabel("Hex to decode"),
		),
		sourceSwitch(c, m, work.Wire),
		shownIf(m.HexFault != "", elem.Paragraph(class("bad"), attribute("role", "alert"), vecty.Text(m.HexFault))),
		castLogBox(c, m.CastLog, work),
		stack(warnings...),
		captureBox(c, m.Capture, work),
		messageList(c, m.List, choose[m.Showing]),
		shownIf(m.Remark != "", footnote(m.Remark)),
		stack(packets...),
	)
}

var sourceLabels = map[files.MessageSource]string{
	files.RunMessages:      "This run",
	files.PastedMessages:   "Pasted",
	files.CapturedMessages: "Capture",
}

// sourceSwitch chooses whose messages to show, when there are others beside the run's own.
func sourceSwitch(c *controls, m *model.Wire, tab *files.Wire) *vecty.HTML {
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

func captureBox(c *controls, m *model.Capture, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	afterRender(func() { revealCapture(m.Name) })
	title := closableTitle(m.Name, c.iconButton("close-capture", "×", "Close the capture", work.Wire.CloseCapture))
	ports := labelled("ports", c.committedField("capture-ports", m.Ports, work.Wire.SetCapturePorts,
		hint("The server's UDP ports, such as 19000 or 19000-19010")))
	if m.IsEmpty {
		tryGamePorts := c.button("try-ports", "Try "+m.GamePorts, func() { work.Wire.SetCapturePorts(m.GamePorts) }, class("primary"))
		return stack(attribute("id", "capture"), title, badParagraph(m.Summary), row(ports, shownIf(m.GamePorts != "", tryGamePorts)))
	}

	var chooser *vecty.HTML
	if len(m.Clients) > 0 {
		chooser = labelled("client", c.choice("capture-client", m.Clients[m.Client], m.Clients, work.Wire.ChooseClient))
	}
	return stack(
		attribute("id", "capture"),
		title,
		mutedParagraph(m.Summary),
		row(
			chooser,
			labelled("from", secondsField(c, "import-from", m.From, work.Wire.SetImportFrom, work.Notices)),
			labelled("to", secondsField(c, "import-to", m.To, work.Wire.SetImportTo, work.Notices)),
			muted("s"),
			c.button("import", "Import as a scenario", work.Wire.ImportCapture, class("primary")),
			ports,
		),
	)
}

// revealCapture scrolls to a capture that has just been opened. On a phone, the tab is far down the page.
func revealCapture(name string) {
	if box := find("#capture"); isNewTo(box, name) {
		find(".tab").Call("scrollIntoView", false)
	}
}

func castLogBox(c *controls, m *model.CastLog, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	var buttons content
	for i, recording := range m.Recordings {
		buttons = append(buttons, c.button("recording-"+strconv.Itoa(i+1), recording, func() { work.Wire.ImportRecording(i) }))
	}
	return stack(
		attribute("id", "cast-log"),
		closableTitle(m.Name, c.iconButton("close-cast-log", "×", "Close the log", work.Wire.CloseCastLog)),
		mutedParagraph("The log holds several recordings. Each opens as a run of its own."),
		row(buttons...),
	)
}

func secondsField(c *controls, name string, seconds float64, set func(float64), notices *notice.Notices) *vecty.HTML {
	onChange := func(typed string) {
		number, err := text.Number(typed)
		if err != nil {
			notices.Fail(err)
			return
		}
		set(number)
	}
	value := strconv.FormatFloat(seconds, 'f', -1, 64)
	return c.committedField(name, value, onChange, attribute("type", "number"), attribute("step", "any"))
}
