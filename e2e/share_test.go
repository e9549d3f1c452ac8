package e2e

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/viz"
)

const spyOnClipboard = `navigator.clipboard.writeText = async (text) => { window.copied = text }`

func (t *tab) frames(last int) []any {
	return ask[[]any](t, "return Array.from({length: %d + 1}, (_, tick) => (motionlab.seek(tick), motionlab.frame()))", last)
}

func TestALinkGivesTheSameFramesEverywhere(t *testing.T) {
	p := openPage(t, "")
	p.run(spyOnClipboard)
	for _, code := range []string{"KeyW", "KeyC", "KeyA", "Space", "ShiftLeft"} {
		p.down(code)
		p.wait(4)
	}
	for _, code := range []string{"Space", "KeyW", "ShiftLeft", "KeyC", "KeyA"} {
		p.up(code)
		p.wait(5)
	}
	p.press("KeyK")
	last, live := p.tick(), ask[any](p, "return motionlab.frame()")
	p.click("copy-link")
	p.shows("#notice", "points at this machine")
	link, played := ask[string](p, "return copied"), p.frames(last)

	q := p.sibling().open(link)
	if diff := cmp.Diff(live, ask[any](q, "return motionlab.frame()")); diff != "" {
		t.Errorf("the link opens on another frame:\n%s", diff)
	}
	var out, complaints bytes.Buffer
	if status := cli.Main(t.Context(), []string{"run", "--json", link}, nil, &out, &complaints); status != 0 || complaints.Len() > 0 {
		t.Fatal(status, complaints.String())
	}
	for name, frames := range map[string][]any{"a new page": q.frames(last), "the command line": testkit.Lines[any](t, out.Bytes())} {
		if diff := cmp.Diff(played, frames); diff != "" {
			t.Errorf("%s differs:\n%s", name, diff)
		}
	}
}

func TestAddressBarBackForwardAndBadLinks(t *testing.T) {
	p := openPage(t, "")
	p.load("title Mine\n0 down backward\n2 end")
	p.seek(20)
	p.await(`history.state?.includes('"Tick":20')`)
	link := testkit.Scenario(t, "title Theirs\n0 down forward\n3 end").Link("", 45)
	is := func(title string, tick int) {
		t.Helper()
		p.await(`text(".title") == %q && motionlab.frame().tick == %d`, title, tick)
	}
	p.run("location.hash = %q", link)
	is("Theirs", 45)
	p.run("history.back()")
	is("Mine", 20)
	p.run("history.forward()")
	is("Theirs", 45)
	for bad, cause := range map[string]string{link[:30]: "cut off", strings.Replace(link, "s=1.", "s=2.", 1): "newer", link[:20] + "x" + link[20:]: "damaged"} {
		p.run("location.hash = %q", bad)
		p.shows("#notice", cause)
		is("Theirs", 45)
	}
	p.down("KeyC")
	p.shows("#states", "SideStepRight")
}

func TestWorkSurvivesAReloadWithoutStorage(t *testing.T) {
	for name, sabotage := range map[string]string{
		"working":  "",
		"full":     `Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") }`,
		"disabled": `for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {get() { throw new DOMException("no", "SecurityError") }})`,
	} {
		t.Run(name, func(t *testing.T) {
			_, address := serve(t)
			p := newTab(t)
			p.beforeLoad(sabotage)
			p.open(address).down("KeyW")
			p.wait(12)
			p.up("KeyW")
			p.seek(7)
			want := p.script()
			other := p.sibling().open(address)
			other.load("0 down backward")
			other.await("history.state?.includes('backward')")
			if p.reload(); p.script() != want || p.tick() != 7 {
				t.Errorf("at tick %d with\n%s\nwant tick 7 with\n%s", p.tick(), p.script(), want)
			}
		})
	}
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror="window.pwned=1"></textarea>`
	p := openPage(t, testkit.Scenario(t, "title "+markup+"\nnote "+markup+"\n0 down forward").Link("", 3))
	p.click("menu-compare")
	p.fill("second-link", "title "+markup+"\n0 down backward")
	p.click("link-own")
	p.shows("#diff", "Calls in "+markup)
	p.click("tab-script", "menu-share")
	p.shows(".title", markup)
	p.shows(".card", markup)
	p.run(`navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))`)
	p.click("copy-report")
	p.await(`document.activeElement.id == "to-copy" && $("#to-copy").selectionEnd == $("#to-copy").value.length`)
	contains(t, ask[string](p, `return $("#to-copy").value`), `## \<img`, "1. At 0.00 s, press and hold forward.", "--share-base")
	if ask[bool](p, `return !!(window.pwned || $("img"))`) {
		t.Error("the title became an element")
	}
}

// lane is the point of the timeline at a tick, when it shows the whole of a run of six seconds.
func (t *tab) lane(tick, down float64) point {
	const end = 180
	left, right := t.at("#timeline", 0, down), t.at("#timeline", 1, down)
	return point{left.X + viz.Gutter + (right.X-left.X-viz.Gutter-10)*tick/(end*1.02), left.Y}
}

func TestRewindEditAndUndo(t *testing.T) {
	const ruler, forward = 0.03, 0.125
	p := openPage(t, "")
	p.load("1 down forward\n2 up forward\n6 end")
	p.hover(p.lane(45, forward))
	p.shows("#tip", "forward, ticks 30 to 60")
	p.drag(p.lane(45, forward), p.lane(75, forward))
	p.drag(p.lane(89.6, forward), p.lane(119.6, forward))
	contains(t, p.script(), "2.000 down forward\n4.000 up forward")
	p.press("Delete")
	p.await(`!motionlab.text().includes("forward")`)
	p.press("ControlLeft", "KeyZ")

	p.drag(p.lane(10, ruler), p.lane(100, ruler))
	p.shows(".clock", "tick 100")
	p.click("interp.forward_speed")
	p.shows(".clock", "tick 60")
	p.click("pin")
	p.shows("#script", "pass tick 100: interp.forward_speed is 2.375")

	p.press("ShiftLeft")
	contains(t, p.script(), "4.000 up forward")
	p.down("KeyC")
	contains(t, p.script(), "3.333 up forward\n3.333 down strafe-right")
	p.up("KeyC")
	p.click("undo")
	contains(t, p.script(), "4.000 up forward", "6.000 end")

	p.seek(90)
	p.press("KeyI")
	p.press("KeyT")
	p.shows("#notice", "the result has changed")
	contains(t, p.script(), "0.000 down forward", "1.000 up forward")
}

func TestTypingAScript(t *testing.T) {
	p := openPage(t, "")
	p.click("tab-script")
	p.fill("script", "set run-skill 300\n0 down forward\n1 expect run_rate 3")
	p.shows("#script", "FAIL tick 30: run_rate is 2.65, expected 3")
	p.fill("script", "set run-skill 100\n0 dwon forward")
	p.shows("#script-error", `line 2, column 3: unknown event "dwon"; did you mean "down"?`)
	p.shows("#hold-key", "2.650")
	p.reload()
	p.shows("#script-error", "line 2")
}

func TestFilesInAndOut(t *testing.T) {
	p := openPage(t, "")
	p.run(`const files = new DataTransfer(); files.items.add(new File(["title Dropped\r\n0 down forward\r\n1 end"], "x.motion"));
		dispatchEvent(new DragEvent("drop", {dataTransfer: files}))`)
	p.shows(".title", "Dropped")
	p.choose("bad.motion", []byte("0 down sideways"))
	p.shows("#notice", "bad.motion: line 1, column 8")

	p.run(`window.saved = {}; let blob; URL.createObjectURL = (b) => (blob = b, "#");
		HTMLAnchorElement.prototype.click = async function () { saved[this.download] = await blob.text() }`)
	for button, want := range map[string][2]string{"save": {".motion", "0.000 down forward"}, "export-svg": {".svg", "<title>Dropped"}, "export-json": {".jsonl", `{"tick":30,`}, "export-csv": {".csv", "tick,time,position.x"}} {
		p.click("menu-share", button)
		p.await("saved[%q]?.includes(%q)", "dropped"+want[0], want[1])
	}
}

func TestEmbeddedView(t *testing.T) {
	_, address := serve(t)
	p := newTab(t)
	p.resize(720, 520)
	p.open(testkit.Scenario(t, "0 down forward\n2 end").Link(address, 30) + "&embed")
	p.shows("#velocity", "9.50")
	p.click("play")
	p.await(`motionlab.frame().tick == 60 && !$("nav") && document.documentElement.scrollHeight <= 520`)
}
