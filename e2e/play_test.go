package e2e

import (
	"errors"
	"maps"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestPanelsFollowTheKeys(t *testing.T) {
	p := openPage(t, "")
	p.shows(".card", "Start lesson 1")
	p.down("KeyW")
	p.shows("#states", "forward WalkForward 1.000 → RunForward 2.375")
	p.shows("#hold-key .chip.on", "Run")
	p.shows("#velocity", "ground animation 0.00 9.50 0.00 9.50")
	p.shows("#pending-motions", "just done RunForward")
	p.down("KeyC")
	p.shows("#velocity", "launch state_velocity 3.45 8.85 0.00 9.50")
	p.shows("#why", "1.248 × 2.375 = 2.964")
	p.down("ShiftLeft")
	p.shows("#hold-key", "Shift is down")
	p.shows("#hold-key .chip.on", "None")
	p.shows("#states", "WalkForward 1.000 → WalkForward 1.000")
	p.up("KeyW", "KeyC", "ShiftLeft")

	p.click("wave")
	p.shows("#pending-motions", "Wave 1 clip · jump ok")
	p.shows("#pending-motions", "actions 1 of 6 Wave")
	p.press("KeyH")
	p.press("Space") // the clicked button has handed the focus back
	p.shows("#refusals", "0x48 cannot jump from this position")
	if n := strings.Count(p.script(), "do Wave"); n != 1 {
		t.Errorf("Space pressed the button again: %d waves", n)
	}
}

func TestAKeyShowsInTheNextPaint(t *testing.T) {
	p := openPage(t, "")
	// The observer fires after the frame's callbacks and before its paint.
	p.run(`await painted(); await painted(); window.seen = [];
		const probe = document.body.appendChild(document.createElement("div"));
		let waiting = false;
		new ResizeObserver(() => { if (waiting) seen.push(text("#states")); waiting = false; }).observe(probe);
		addEventListener("keydown", () => { waiting = true; probe.style.height = seen.length + 1 + "px"; })`)
	for i, step := range [][2]string{{"KeyW", "RunForward"}, {"KeyC", "SideStepRight"}, {"KeyA", "TurnLeft"}} {
		p.down(step[0]) // the first from rest, the others while the clock runs
		p.await("seen.length > %d", i)
		contains(t, ask[string](p, "return seen[%d]", i), step[1])
	}
}

func TestAnIdlePageAsksForNoFrames(t *testing.T) {
	_, address := serve(t)
	p := newTab(t)
	p.beforeLoad(`window.asked = 0; const ask = requestAnimationFrame; window.requestAnimationFrame = (f) => (asked++, ask(f))`)
	p.open(address).press("KeyW")
	p.await(`asked > 10 && motionlab.frame().tick >= 60`)
	for last := -1; last != ask[int](p, "return asked"); time.Sleep(time.Second) {
		if last = ask[int](p, "return asked"); p.tick() > 200 || last > 2000 {
			t.Fatalf("still asking for frames at tick %d", p.tick())
		}
	}
	contains(t, p.script(), " end\n")
}

func TestKeyboardManners(t *testing.T) {
	p := openPage(t, "")
	p.down("KeyW")
	p.key(input.DispatchKeyEventTypeKeyDown, "KeyW", true)
	p.down("ArrowUp")
	p.up("KeyW")
	p.shows("#states", "RunForward") // the second key still holds it
	p.run(`dispatchEvent(new Event("blur"))`)
	p.shows("#states", "forward Ready")
	p.key(input.DispatchKeyEventTypeKeyDown, "ArrowUp", true)
	p.press("ControlLeft", "KeyC")
	p.click("menu-share", "title")
	p.press("KeyD")
	if got := p.script(); strings.Count(got, "down") != 1 || !strings.Contains(got, "title d\n") || !strings.Contains(got, "blur") {
		t.Errorf("want one press, a blur and a typed title, got:\n%s", got)
	}

	p.press("Escape")
	p.press("Slash")
	p.click("keymap-WASD")
	p.reload()
	p.down("KeyA")
	p.shows("#states", "SideStepLeft")
	p.up("KeyA")

	key := p.at(`[data-key="0"]`, 0.5, 0.5)
	p.mouse(chromedp.MousePressed, key)
	p.await(`$('[data-key="0"]').ariaPressed == "true" && text("#states").includes("RunForward")`)
	p.mouse(chromedp.MouseReleased, point{700, 300})
	p.shows("#states", "forward Ready")
}

func TestTouchingAKey(t *testing.T) {
	p := openPage(t, "")
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch, chromedp.EmulateScale(3)))
	key := p.at(`[data-key="8"]`, 0.5, 0.5)
	p.do(chromedp.TapXY(key.X, key.Y))
	p.shows("#states", "autorun")
	p.await(`$("#stage").width == 3 * $("#stage").clientWidth && document.documentElement.scrollWidth <= 390`)
}

func TestCharacterChangesApplyLive(t *testing.T) {
	p := openPage(t, "")
	p.down("KeyW")
	p.click("menu-character")
	p.fill("set-run-skill", "800")
	p.press("Enter")
	p.shows("#states", "RunForward 4.500")
	p.await(`$('[data-do="set-run-skill-slider"]').value == 80`)
	p.fill("set-burden", "heavy")
	p.press("Enter")
	p.shows("#notice", `"heavy" is not a finite number`)
	p.up("KeyW")
	p.click("close-menu", "cast")
	p.await(`motionlab.frame().interp.forward == "MagicBlast"`)
	p.click("menu-more", "die")
	p.shows("#states", "Dead")
	p.click("new")
	p.await(`motionlab.frame().tick == 0 && motionlab.frame().interp.forward == "Ready"`)
}

func TestClicksThatOutrunThePaint(t *testing.T) {
	p := openPage(t, "")
	p.load("0 down forward\n1 end")
	p.click("interp.forward")
	p.await("$(%s)", quoted(action("pin")))
	p.run("const pin = $(%s); pin.click(); pin.click(); pin.click(); await painted()", quoted(action("pin")))
	p.click("undo")
	p.await(`!motionlab.text().includes("expect")`)

	p.click("menu-lessons", "lesson-hold-key", "lesson-next")
	p.shows("#lesson", "step 2 of")
	p.run("const back = $(%s); back.click(); back.click(); await painted()", quoted(action("lesson-back")))
	p.shows("#lesson", "step 1 of")
}

func TestAClickOutsideCommitsAField(t *testing.T) {
	p := openPage(t, "")
	p.click("menu-character")
	p.fill("set-run-skill", "800")
	outside := p.at("#timeline", 0.9, 0.9)
	p.drag(outside, outside)
	p.await(`!$(".menu") && motionlab.frame().run_rate == 4.5`)
}

func TestRebuildsReachThePage(t *testing.T) {
	s, address := serve(t)
	p := newTab(t).open(address)
	p.load("0 down forward\n2 end")
	p.seek(33)
	s.Publish(nil, errors.New("web/x.go:1: <b>undefined</b>: y"))
	p.shows("#build-error", "<b>undefined</b>")
	p.shows("#states", "RunForward")

	files := maps.Clone(must(built())(t))
	files["theme.css"] = append([]byte("h1::after { content: 'new' }"), files["theme.css"]...)
	p.run("window.old = true")
	s.Publish(files, nil)
	p.await(`!window.old && !$("#build-error") && motionlab.frame().tick == 33 && motionlab.text().includes("down forward")`)
}

func TestStaticSiteInASubfolder(t *testing.T) {
	dir := t.TempDir()
	check(t, must(built())(t).Write(dir+"/some/folder"))
	p := newTab(t).open(serveWith(t, http.FileServer(http.Dir(dir))) + "some/folder/")
	p.down("KeyW")
	p.shows("#states", "RunForward")
	contains(t, ask[string](p, "return motionlab.link()"), "/some/folder/#s=1.")

	p.noisy = true
	check(t, os.WriteFile(dir+"/some/folder/main.wasm", []byte("not a program"), 0o600))
	check(t, os.Chtimes(dir+"/some/folder/main.wasm", time.Time{}, time.Now().Add(time.Hour)))
	p.do(chromedp.Reload())
	p.shows("#failure", "could not start")
}

func TestAStoppedProgramSaysSo(t *testing.T) {
	p := openPage(t, "")
	p.noisy = true
	p.run(`CanvasRenderingContext2D.prototype.setTransform = () => { throw new Error("broken") }`)
	p.press("KeyW")
	p.shows("#failure", "has stopped")
}
