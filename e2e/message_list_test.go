package e2e

import (
	"strings"
	"testing"
)

// openLongList shows the Wire tab with some two hundred messages.
func openLongList(t *testing.T) *tab {
	t.Helper()
	p := openPage(t, "")
	p.load(strings.Repeat("0.1 tap forward\n", 100) + "1 end")
	p.click("tab-wire")
	p.awaitRow("message-0")
	return p
}

func TestChoosingAMessageLeavesTheRowsInPlace(t *testing.T) {
	p := openLongList(t)
	p.run(`
		window.moves = 0;
		new MutationObserver((records) => (moves += records.length))
			.observe($("#message-list"), {childList: true, subtree: true})`)

	p.click("message-2")
	p.await(`$(%s).ariaPressed == "true"`, quoted(control("message-2")))
	if moves := ask[int](p, "return moves"); moves != 0 {
		t.Errorf("rows were added or removed %d times", moves)
	}
}

func TestTheFocusStaysWithItsMessage(t *testing.T) {
	p := openLongList(t)
	p.run(`$(%s).focus({preventScroll: true})`, quoted(control("message-20")))

	p.run(`$("#message-list").scrollTop = 18 * 24`)
	p.await(`!$(%s) && document.activeElement.dataset.do == "message-20"`, quoted(control("message-0")))
	p.click("message-21")
	p.await(`$(%s).ariaPressed == "true"`, quoted(control("message-21")))

	p.run(`$("#message-list").scrollTop = 80 * 24`)
	p.awaitRow("message-81")
	p.await(`!$("#message-list :focus")`)
}

func TestAClickedMessageOpensInView(t *testing.T) {
	p := openLongList(t)
	p.resize(1280, 720)
	p.click("message-2")
	p.inView(control("message-2"))
	p.inView("#message .fields div")
}
