package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// longScript has 20,000 lines. Line n has the comment "# ü n".
func longScript() string {
	var script strings.Builder
	for n := 1; n <= 20_000; n++ {
		fmt.Fprintf(&script, "%.1f halt # ü %d\n", float64(n)/10, n)
	}
	return script.String()
}

func openEditor(t *testing.T, script string) *tab {
	t.Helper()
	p := openPage(t, "")
	p.load(script)
	p.click("tab-script", "tall-tab")
	p.clickText()
	return p
}

// clickText puts the caret at the end of the line in the middle of the editor.
func (t *tab) clickText() {
	t.Helper()
	at := t.at("#script-box", 0.9, 0.5)
	t.do(chromedp.MouseClickXY(at.X, at.Y))
}

// moveCaret presses one of the keys that move the caret, with some modifiers, and waits for the page.
func (t *tab) moveCaret(code string, modifiers ...string) {
	t.Helper()
	virtualKeys := map[string]int64{"PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowDown": 40}
	info := keyInfo{name: code, virtualKey: virtualKeys[code]}
	t.down(modifiers...)
	t.sendKeyAs(input.DispatchKeyEventTypeKeyDown, code, info, false)
	t.sendKeyAs(input.DispatchKeyEventTypeKeyUp, code, info, false)
	t.up(modifiers...)
	t.run("await settled()")
}

func (t *tab) insertText(text string) {
	t.Helper()
	must(chromedp.Call(t.ctx, input.InsertText, input.InsertTextParams{Text: text}))(t)
}

// copied is what Copy puts on the clipboard.
func (t *tab) copied() string {
	t.Helper()
	t.run(`window.copied = undefined;
		addEventListener("copy", (e) => {
			window.copied = e.defaultPrevented ? e.clipboardData.getData("text/plain") : getSelection().toString();
		}, {once: true})`)
	t.chooseInEditMenu("copy")
	t.await("window.copied !== undefined")
	return ask[string](t, "return copied")
}

// showsLine waits until a line that ends with some text is in the editor's box.
func (t *tab) showsLine(ending string) {
	t.Helper()
	t.await(`[...document.querySelectorAll(".script-line")].some((line) => {
		const [inner, outer] = [line.getBoundingClientRect(), $("#script-box").getBoundingClientRect()];
		return line.textContent.endsWith(%s) && inner.bottom > outer.top + 9 && inner.top < outer.bottom - 9;
	})`, quoted(ending))
}

func (t *tab) scrollToLine(number int) {
	t.Helper()
	t.run(`$("#script-box").scrollTop = %d * 18; await settled()`, number-1)
}

func TestTheEditorRoundsAFailingValue(t *testing.T) {
	p := openEditor(t, "set run-by-default off\n0 down strafe-right\n1 expect ground_velocity.x 0\n2 end\n")
	p.shows(`.fails[data-failure="is 1.498"]`, "ground_velocity.x")
}

func TestTheEditorMarksItsLines(t *testing.T) {
	p := openEditor(t, "0 down forward # go\n1 expect grounded true\n1.5 expect heading 90\n2 end\n3 halt\n")
	p.shows(".script-line .time", "0")
	p.shows(".script-line .verb", "down")
	p.shows(".script-line .comment", "# go")
	p.shows(".passes", "grounded")
	p.shows(`.fails[data-failure="is 0"]`, "heading")
	p.shows(".unplayed", "3 halt")

	number := p.centre(`[data-line="3"]`)
	p.do(chromedp.MouseClickXY(number.X, number.Y))
	p.await("motionlab.frame().tick == 45")
	p.shows(".at-playhead", "1.5 expect")

	p.clickText()
	p.moveCaret("Home", "ControlLeft")
	p.moveCaret("ArrowDown")
	p.press("ControlLeft", "Enter")
	p.await("motionlab.frame().tick == 30")

	p.insertText("1 dwon forward\n")
	p.await(`$('.faulty [data-before="1 "][data-underlined="dwon"]')`)
	p.fill("script", "0 teleport 1,000 0\n")
	p.shows("#script-warnings", `line 1: the comma in "1,000"`)
}

func TestALongScriptIsEditedAsAWhole(t *testing.T) {
	script := longScript()
	p := openEditor(t, script)
	wantText := func(want string) {
		t.Helper()
		p.press("ControlLeft", "KeyA")
		if got := p.copied(); got != want {
			t.Fatalf("the script has %d bytes and starts %.60q, want %d and %.60q", len(got), got, len(want), want)
		}
		if held := ask[int](p, `return $("#script-text").value.split("\n").length`); held > 1000 {
			t.Errorf("the text area holds %d lines", held)
		}
	}
	wantText(script)

	p.moveCaret("End", "ControlLeft")
	p.showsLine("ü 20000")
	p.insertText("# last")
	p.moveCaret("Home", "ControlLeft")
	p.showsLine("ü 1")
	p.scrollToLine(9000) // typing comes back to the caret
	p.showsLine("ü 9000")
	p.insertText("# first\n")
	p.showsLine("# first")
	wantText("# first\n" + script + "# last")

	p.insertText(script) // over all of it
	p.showsLine("ü 20000")
	wantText(script)

	// A selection from the second line to far past the window.
	p.moveCaret("Home", "ControlLeft")
	p.moveCaret("ArrowDown")
	p.scrollToLine(15_000)
	p.down("ShiftLeft")
	at := p.at("#script-box", 0.9, 0.5)
	p.mouse(input.DispatchMouseEventTypeMousePressed, at)
	p.mouse(input.DispatchMouseEventTypeMouseReleased, at)
	p.up("ShiftLeft")
	selected := p.copied()
	if !strings.HasPrefix(script, "0.1 halt # ü 1\n"+selected) || !strings.Contains(selected, "ü 15000\n") {
		t.Fatalf("the selection has %d bytes, and starts %.40q", len(selected), selected)
	}
	p.insertText("# gone")
	p.showsLine("# gone")
	wantText(strings.Replace(script, selected, "# gone", 1))

	p.await(`!motionlab.text().includes("\n1000.000 halt")`)
	p.press("ControlLeft", "KeyZ")
	p.scriptHas("\n1000.000 halt")
	wantText(script)
}

func TestPageDownMovesByTheLinesInView(t *testing.T) {
	p := openEditor(t, longScript())
	p.moveCaret("Home", "ControlLeft")
	page := ask[int](p, `return Math.floor($("#script-box").clientHeight / 18) - 1`)
	for range 20 {
		p.moveCaret("PageDown", "ShiftLeft")
	}
	if lines := strings.Count(p.copied(), "\n"); lines != 20*page {
		t.Errorf("%d lines are selected, want 20 pages of %d", lines, page)
	}
	p.showsLine(fmt.Sprint("ü ", 20*page+1))
	p.moveCaret("ArrowLeft")
	p.showsLine("ü 1")
}

func TestAnInputMethodComposesInALongScript(t *testing.T) {
	p := openEditor(t, longScript())
	p.scrollToLine(9000)
	p.clickText()
	for _, text := range []string{"に", "にほ", "にほん"} {
		params := input.ImeSetCompositionParams{Text: text, SelectionStart: 1, SelectionEnd: 1}
		must(chromedp.Call(p.ctx, input.ImeSetComposition, params))(t)
		p.showsLine(text)
		p.await(`$(".script-line [data-line]")`) // the text has been played
	}
	p.insertText("日本")
	p.showsLine("日本")
	p.await(`!$("#script-text").value.includes("に")`)
}

func TestAStepMarksALineOfTheScript(t *testing.T) {
	p := openPage(t, "")
	p.chooseFile("lesson.motion", []byte("#: step 0 script This one.\n#: line ü 12345\n"+longScript()))
	p.shows(".script-line[data-marked]", "1234.5 halt")
	p.showsLine("ü 12345")
}
