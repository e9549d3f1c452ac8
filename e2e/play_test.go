package e2e

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestPanelsFollowTheKeys(t *testing.T) {
	p := openPage(t, "")
	p.shows(".card", "Start lesson 1")
	p.down("KeyW")
	p.shows("#states", "forward WalkForward → RunForward 2.375 sidestep idle")
	p.shows("#hold-key .chip.on", "Run")
	p.shows("#velocity", "ground animation 0.00 9.50 9.50 at launch state_velocity same")
	p.shows("#pending-motions", "just done RunForward")
	p.down("KeyC")
	p.shows("#velocity", "launch state_velocity 3.45 8.85 9.50")
	p.click("tab-why")
	p.shows("#why", "1.248 × 2.375 = 2.964")
	p.down("ShiftLeft")
	p.shows("#hold-key", "Shift is down")
	p.shows("#hold-key .chip.on", "None")
	p.shows("#states", "WalkForward → WalkForward 1.000")
	p.up("KeyW", "KeyC", "ShiftLeft")

	p.click("wave")
	p.shows("#pending-motions", "Wave 1 clip · estimated")
	p.shows("#pending-motions", "actions 1 of 6")
	p.press("KeyH")
	p.press("Space") // the clicked button has handed the focus back
	p.shows("#refusals", "0x48 cannot jump from this position")
	waves := strings.Count(p.script(), "do Wave")
	if waves != 1 {
		t.Errorf("Space pressed the button again: got %d waves, want 1", waves)
	}
}

func TestAKeyShowsInTheNextPaint(t *testing.T) {
	p := openPage(t, "")
	// The observer fires after the frame's callbacks and before its paint.
	p.run(`
		window.seen = [];
		let waiting = false;
		const probe = document.body.appendChild(document.createElement("div"));
		new ResizeObserver(() => {
			if (waiting) seen.push(text("#states"));
			waiting = false;
		}).observe(probe);
		addEventListener("keydown", () => {
			waiting = true;
			probe.style.height = seen.length + 1 + "px";
		})`)

	// The first key comes at rest, and the others while the clock runs.
	steps := []struct{ key, want string }{
		{"KeyW", "RunForward"},
		{"KeyC", "SideStepRight"},
		{"KeyA", "TurnLeft"},
	}
	for i, step := range steps {
		p.down(step.key)
		p.await("seen.length > %d", i)
		contains(t, ask[string](p, "return seen[%d]", i), step.want)
	}
}

func TestAnIdlePageAsksForNoFrames(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.beforeLoad(`
		window.asked = 0;
		window.uncounted = requestAnimationFrame.bind(window);
		window.requestAnimationFrame = (callback) => {
			asked++;
			return uncounted(callback);
		}`)
	p.open(address)
	p.press("KeyW")
	p.await(`asked > 10 && motionlab.frame().tick >= 60`)

	// Wait for 60 frames in a row in which the page asks for none. The save that follows a change comes within that.
	const mostFrames = 1000
	frames := ask[int](p, `
		let frames = 0;
		for (let quiet = 0; quiet < 60 && frames < %d; frames++) {
			const before = asked;
			await new Promise(uncounted);
			quiet = asked == before ? quiet + 1 : 0;
		}
		return frames`, mostFrames)
	if frames == mostFrames || p.tick() > 200 {
		t.Fatalf("still asking for frames at tick %d, after %d of them", p.tick(), frames)
	}
	p.scriptHas(" end\n")
}

func TestKeyboardManners(t *testing.T) {
	p := openPage(t, "")
	p.down("KeyW")
	p.autoRepeat("KeyW")
	p.down("ArrowUp")
	p.up("KeyW")
	p.shows("#states", "RunForward") // the second key still holds it
	p.run(`dispatchEvent(new Event("blur"))`)
	p.shows("#states", "forward Ready")
	p.autoRepeat("ArrowUp")
	p.press("ControlLeft", "KeyC")
	p.click("menu-share", "title")
	p.press("KeyD")
	p.scriptHas("title d\n", "blur")
	script := p.script()
	if presses := strings.Count(script, "down"); presses != 1 {
		t.Errorf("got %d presses, want 1, in:\n%s", presses, script)
	}

	p.press("Escape")
	p.press("Slash")
	p.click("keymap-WASD")
	p.reload()
	p.down("KeyA")
	p.shows("#states", "SideStepLeft")
	p.up("KeyA")

	key := p.centre(`[data-key="0"]`)
	p.mouse(chromedp.MousePressed, key)
	p.await(`$('[data-key="0"]').ariaPressed == "true" && text("#states").includes("RunForward")`)
	p.mouse(chromedp.MouseReleased, point{700, 300})
	p.shows("#states", "forward Ready")
}

func TestTouchingAKey(t *testing.T) {
	p := openPage(t, "")
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch, chromedp.EmulateScale(3)))
	key := p.centre(`[data-key="8"]`)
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
	p.shows("#set-burden-fault", `"heavy" is not a finite number`)
	p.up("KeyW")
	p.click("close-menu", "cast")
	p.await(`motionlab.frame().interp.forward == "MagicBlast"`)
	p.click("menu-more", "die")
	p.shows("#states", "Dead")
	p.click("menu-open", "new")
	p.await(`motionlab.frame().tick == 0 && motionlab.frame().interp.forward == "Ready"`)
}

func TestClicksThatOutrunThePaint(t *testing.T) {
	p := openPage(t, "")
	p.load("0 down forward\n1 end")
	p.click("interp.forward")
	p.await("$(%s)", quoted(control("pin")))
	p.run("const pin = $(%s); pin.click(); pin.click(); pin.click(); await painted()", quoted(control("pin")))
	p.click("undo")
	p.scriptLacks("expect")

	p.click("menu-lessons", "lesson-hold-key", "lesson-next")
	p.shows("#lesson", "step 2 of")
	p.run("const back = $(%s); back.click(); back.click(); await painted()", quoted(control("lesson-back")))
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
	p := newTab(t)
	server, address := servePage(t)
	p.open(address)
	p.load("0 down forward\n2 end")
	p.seek(33)
	server.Publish(nil, errors.New("web/x.go:1: <b>undefined</b>: y"))
	p.shows("#build-error", "<b>undefined</b>")
	p.shows("#states", "RunForward")

	files := maps.Clone(builtPage(t))
	files["index.html"] = append(slices.Clip(files["index.html"]), "<!-- changed -->"...)
	p.run("window.old = true")
	server.Publish(files, nil)
	p.await(`!window.old && !$("#build-error") && motionlab.frame().tick == 33`)
	p.scriptHas("down forward")
}

func TestStaticSiteInASubfolder(t *testing.T) {
	p := newTab(t)
	root := t.TempDir()
	folder := filepath.Join(root, "some", "folder")
	check(t, builtPage(t).Write(folder))
	p.open(serveFolder(t, root) + "some/folder/")
	p.down("KeyW")
	p.shows("#states", "RunForward")
	contains(t, ask[string](p, "return motionlab.link()"), "/some/folder/#s=1.")
	p.up("KeyW")
	p.checkALog()

	p.expectErrors = true
	program := filepath.Join(folder, builtPage(t).Named("main.wasm"))
	check(t, os.WriteFile(program, []byte("not a program"), 0o600))
	check(t, os.Chtimes(program, time.Time{}, time.Now().Add(time.Hour))) // so that the browser's copy is stale
	p.do(chromedp.Reload())
	p.shows("#failure", "could not start")
}

func TestAStoppedProgramSaysSo(t *testing.T) {
	p := openPage(t, "")
	p.expectErrors = true
	p.run(`CanvasRenderingContext2D.prototype.setTransform = () => { throw new Error("broken") }`)
	p.press("KeyW")
	p.shows("#failure", "has stopped")
}
