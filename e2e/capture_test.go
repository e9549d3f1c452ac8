package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/testkit"
)

const twoRecordings = `[2026-03-14 09:00:00,000] CurrentHoldKey: Run | ForwardCommand: WalkForward
[2026-03-14 09:00:00,010] CurPos: 0xA9B40001 [12.000000 12.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
[2026-03-14 09:00:00,800] CurrentHoldKey: Run
[2026-03-14 09:00:00,810] CurPos: 0xA9B40001 [12.000000 18.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
[2026-03-15 10:00:00,000] CurrentHoldKey: Run | TurnCommand: TurnLeft
[2026-03-15 10:00:00,010] CurPos: 0xA9B40001 [50.000000 50.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
`

// wheel turns the mouse's wheel over an element, by so many pixels down.
func (t *tab) wheel(selector string, pixels float64) {
	t.Helper()
	at := t.centre(selector)
	turn := input.DispatchMouseEventParams{Type: "mouseWheel", X: at.X, Y: at.Y, DeltaX: 1, DeltaY: pixels} // a 0 is not sent
	must(chromedp.Call(t.ctx, input.DispatchMouseEvent, turn))(t)
}

// awaitRow waits until the list of messages has a row in view.
func (t *tab) awaitRow(name string) {
	t.Helper()
	t.await(`((row, list) => row.top >= list.top && row.bottom <= list.bottom + 1)(
		$(%s).getBoundingClientRect(), $("#message-list").getBoundingClientRect())`, quoted(control(name)))
}

func TestImportingACapture(t *testing.T) {
	sample := testkit.Captured(t, "sample.pcap")
	p := openPage(t, "")
	p.chooseFile("sample.pcap", sample)
	p.shows("#capture", "928 motion messages")
	p.click("import")
	p.shows("#note .note", "The model followed")
	p.inView("#states")
	p.shows(".card", "Not reproduced: walls")
	p.scriptHas("set stance Magic", "set run-rate 2.97", "down turn-right", " mark ")
	p.await(ghostPixels + " > 20")
	p.click("point-check")
	p.shows("#diagnosis", "Inconclusive")
	p.scriptHas(" place ")
}

func TestOnAPhoneAnImportScrollsBackToItsNote(t *testing.T) {
	sample := testkit.Captured(t, "sample.pcap")
	p := openPage(t, "")
	p.resize(390, 664)
	p.chooseFile("sample.pcap", sample)
	p.click("import")
	p.wholeInView("#note h2")
}

func TestTheListOfMessagesScrolls(t *testing.T) {
	sample := testkit.Captured(t, "sample.pcap")
	p := openPage(t, "")
	p.chooseFile("sample.pcap", sample)
	p.wheel("#message-list", 1e6)
	p.awaitRow("message-927")
	p.click("message-927")

	p.click("tab-why", "tab-wire")
	p.awaitRow("message-927")
	p.fill("import-from", "0.1")
	p.press("Enter")
	p.awaitRow("message-1")

	// The rows are built as the focus nears them.
	p.run(`$(%s).focus()`, quoted(control("message-1")))
	for range 60 {
		p.press("Tab")
		p.run("await settled()")
	}
	p.await(`document.activeElement.dataset.do == "message-61"`)
}

func TestChoosingACapturesClientAndPorts(t *testing.T) {
	twoClients := testkit.Captured(t, "variants/two-clients.pcap")
	p := openPage(t, "")
	p.chooseFile("two.pcap", twoClients)
	p.shows("#capture", "of 2 clients")
	p.choose("capture-client", "2: 127.0.0.1:50999")
	p.click("import")
	p.scriptHas("title Captured play, 7.2 s")

	p.chooseFile("other.pcap", testkit.Captured(t, "variants/port-19000.pcap"))
	p.shows("#capture", "UDP on port 19000")
	p.fill("capture-ports", "many")
	p.press("Enter")
	p.shows("#notice", "is not a port")
	p.click("try-ports")
	p.shows("#capture", "928 motion messages")
}

func TestEveryPastedMessageCanBeSeen(t *testing.T) {
	p := openPage(t, "")
	p.click("tab-wire")
	p.fill("hex", strings.Repeat("4cf7000001000050010002000100010000003d0000000000\n", 6)+"0102")
	p.shows("#wire", "Warning: the 2 bytes after")
	p.click("message-5")
	p.shows("#message", "unread_bytes")
}

func TestOpeningACastLog(t *testing.T) {
	p := openPage(t, "")
	p.chooseFile("AliceCast.log", []byte(twoRecordings))
	p.shows(".card", "followed 1 of 1 legs")
	p.scriptHas("0.800 up forward", "0.800 mark 0 6")
	p.click("tab-wire", "recording-2")
	p.scriptHas("down turn-left")
}
