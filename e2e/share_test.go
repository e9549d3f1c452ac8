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

// frames is every frame up to the last tick, as decoded JSON.
func (t *tab) frames(last int) []any {
	t.Helper()
	return ask[[]any](t, `
		const frames = [];
		for (let tick = 0; tick <= %d; tick++) {
			motionlab.seek(tick);
			frames.push(motionlab.frame());
		}
		return frames`, last)
}

func TestALinkGivesTheSameFramesEverywhere(t *testing.T) {
	p := openPage(t, "")
	p.run(spyOnClipboard)
	for _, code := range []string{"KeyW", "KeyC", "KeyA", "Space", "ShiftLeft"} {
		p.down(code)
		p.waitTicks(4)
	}
	for _, code := range []string{"Space", "KeyW", "ShiftLeft", "KeyC", "KeyA"} {
		p.up(code)
		p.waitTicks(5)
	}
	p.press("KeyK")
	last := p.tick()
	live := ask[any](p, "return motionlab.frame()")
	p.click("menu-share", "share-link")
	p.shows("#notice", "points at this machine")
	link := ask[string](p, "return copied")
	played := p.frames(last)

	other := p.sibling()
	other.open(link)
	if diff := cmp.Diff(live, ask[any](other, "return motionlab.frame()")); diff != "" {
		t.Errorf("the link opens on another frame (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(played, other.frames(last)); diff != "" {
		t.Errorf("a new page gives other frames (-want +got):\n%s", diff)
	}

	var stdout, stderr bytes.Buffer
	status := cli.Main(t.Context(), []string{"run", "--json", link}, nil, &stdout, &stderr)
	if status != 0 || stderr.Len() > 0 {
		t.Fatalf("motionlab run ended with status %d: %s", status, &stderr)
	}
	if diff := cmp.Diff(played, testkit.Lines[any](t, stdout.Bytes())); diff != "" {
		t.Errorf("the command line gives other frames (-want +got):\n%s", diff)
	}
}

func TestAddressBarBackForwardAndBadLinks(t *testing.T) {
	p := openPage(t, "")
	p.load("title Mine\n0 down backward\n2 end")
	p.seek(20)
	p.await(`history.state?.includes('"Tick":20')`)
	link := testkit.Scenario(t, "title Theirs\n0 down forward\n3 end").Link("", 45)
	isAt := func(title string, tick int) {
		t.Helper()
		p.await(`text(".title") == %q && motionlab.frame().tick == %d`, title, tick)
	}
	p.run("location.hash = %q", link)
	isAt("Theirs", 45)
	p.run("history.back()")
	isAt("Mine", 20)
	p.run("history.forward()")
	isAt("Theirs", 45)

	badLinks := []struct{ link, cause string }{
		{link[:30], "cut off"},
		{strings.Replace(link, "s=1.", "s=4.", 1), "newer"},
		{link[:20] + "x" + link[20:], "damaged"},
	}
	for _, bad := range badLinks {
		p.run("location.hash = %q", bad.link)
		p.shows("#notice", bad.cause)
		isAt("Theirs", 45)
	}
	p.down("KeyC")
	p.shows("#states", "SideStepRight")
}

func TestWorkSurvivesAReloadWithoutStorage(t *testing.T) {
	storages := []struct{ name, script string }{
		{"working", ""},
		{"full", `Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") }`},
		{"disabled", `
			for (const name of ["localStorage", "sessionStorage"]) {
				Object.defineProperty(window, name, {get() { throw new DOMException("no", "SecurityError") }});
			}`},
	}
	for _, storage := range storages {
		t.Run(storage.name, func(t *testing.T) {
			p := newTab(t)
			_, address := servePage(t)
			p.beforeLoad(storage.script)
			p.open(address)
			p.down("KeyW")
			p.waitTicks(12)
			p.up("KeyW")
			p.seek(7)
			want := p.script()

			other := p.sibling()
			other.open(address)
			other.load("0 down backward")
			other.await("history.state?.includes('backward')")

			p.reload()
			if got := p.script(); got != want {
				t.Errorf("after a reload the scenario is\n%s\nwant\n%s", got, want)
			}
			if got := p.tick(); got != 7 {
				t.Errorf("after a reload the tick is %d, want 7", got)
			}
		})
	}
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror="window.pwned=1"></textarea>`
	p := openPage(t, testkit.Scenario(t, "title "+markup+"\nnote "+markup+"\n0 down forward").Link("", 3))
	p.click("menu-rules", "menu-compare")
	p.fill("second-link", "title "+markup+"\n0 down backward")
	p.click("link-own")
	p.shows("#diff", "Calls in "+markup)
	p.click("tab-script", "menu-share")
	p.shows(".title", markup)
	p.shows(".card", markup)
	p.run(`navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))`)
	p.click("copy-report")
	p.await(`document.activeElement.id == "to-copy" && $("#to-copy").selectionEnd == $("#to-copy").value.length`)
	report := ask[string](p, `return $("#to-copy").value`)
	contains(t, report, `## \<img`, "1. At 0.00 s, press and hold forward.", "set the share base")
	if ask[bool](p, `return !!(window.pwned || $("img"))`) {
		t.Error("the title became an element")
	}
}

// lane is the point of the timeline at a tick, when it shows the whole of a run of six seconds.
func (t *tab) lane(tick, down float64) point {
	t.Helper()
	const (
		ticksShown  = 180 * 1.02
		rightMargin = 10 // pixels
	)
	left := t.at("#timeline", 0, down)
	right := t.at("#timeline", 1, down)
	width := right.X - left.X - viz.Gutter - rightMargin
	return point{X: left.X + viz.Gutter + width*tick/ticksShown, Y: left.Y}
}

func TestRewindEditAndUndo(t *testing.T) {
	// How far down the timeline each lane is, as a share of its height.
	const (
		ruler   = 0.03
		forward = 0.45
	)
	p := openPage(t, "")
	p.load("1 down forward\n2 up forward\n6 end")
	p.hover(p.lane(45, forward))
	p.shows("#tip", "forward, ticks 30 to 60")
	p.drag(p.lane(45, forward), p.lane(75, forward))
	p.drag(p.lane(89.6, forward), p.lane(119.6, forward))
	p.scriptHas("2.000 down forward\n4.000 up forward")
	p.press("Delete")
	p.scriptLacks("forward")
	p.press("ControlLeft", "KeyZ")

	p.drag(p.lane(10, ruler), p.lane(100, ruler))
	p.shows(".clock", "tick 100")
	p.click("interp.forward_speed")
	p.click("tab-why")
	p.shows("#why", "tick 60")
	p.shows(".clock", "tick 100")
	p.click("pin")
	p.shows("#script", "pass tick 100: interp.forward_speed is 2.375")
	p.press("Escape")

	p.press("ShiftLeft")
	p.scriptHas("4.000 up forward")
	p.down("KeyC")
	p.scriptHas("3.333 up forward\n3.333 down strafe-right")
	p.up("KeyC")
	p.click("undo")
	p.scriptHas("4.000 up forward", "6.000 end")

	p.seek(90)
	p.press("KeyI")
	p.press("KeyT")
	p.shows("#notice", "the result has changed")
	p.scriptHas("0.000 down forward", "1.000 up forward")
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
	p.run(`
		const transfer = new DataTransfer();
		transfer.items.add(new File(["title Dropped\r\n0 down forward\r\n1 end"], "x.motion"));
		dispatchEvent(new DragEvent("drop", {dataTransfer: transfer}))`)
	p.shows(".title", "Dropped")
	p.chooseFile("bad.motion", []byte("0 down sideways"))
	p.shows("#notice", "bad.motion: line 1, column 8")

	// Keep each download in window.saved, by its file name.
	p.run(`
		window.saved = {};
		let latest;
		URL.createObjectURL = (blob) => {
			latest = blob;
			return "#";
		};
		HTMLAnchorElement.prototype.click = async function () {
			saved[this.download] = await latest.text();
		}`)
	downloads := []struct{ button, file, want string }{
		{"save", "dropped.motion", "0 down forward"},
		{"export-svg", "dropped.svg", "<title>Dropped"},
		{"export-json", "dropped.jsonl", `{"tick":30,`},
		{"export-csv", "dropped.csv", "tick,time,position.x"},
	}
	for _, download := range downloads {
		p.click("menu-share", download.button)
		p.await("saved[%q]?.includes(%q)", download.file, download.want)
	}
}

func TestEmbeddedView(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.resize(720, 520)
	p.open(testkit.Scenario(t, "0 down forward\n2 end").Link(address, 30) + "&embed")
	p.shows("#velocity", "9.50")
	p.click("play")
	p.await(`motionlab.frame().tick == 60 && !$("nav") && document.documentElement.scrollHeight <= 520`)
}

func TestAnEmbedChangesOnlyWhenTheReaderAsks(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.resize(720, 520)
	p.open(testkit.Scenario(t, "0 down forward\n2 end").Link(address, 30) + "&embed")
	original := p.script()

	stage := p.centre("#stage")
	p.drag(stage, stage)
	for _, code := range []string{"Space", "ArrowUp", "ArrowLeft", "KeyW"} {
		p.press(code)
	}
	p.drag(p.at("#timeline", 0.4, 0.2), p.at("#timeline", 0.7, 0.2))
	if got := p.script(); got != original {
		t.Fatalf("a locked embed became\n%s", got)
	}

	p.click("unlock")
	p.press("Space")
	p.scriptHas("down jump")
	p.click("reset")
	p.await("motionlab.text() == %s && motionlab.frame().tick == 30", quoted(original))
	if stored := ask[int](p, "return localStorage.length"); stored != 0 {
		t.Errorf("the embed stored %d values", stored)
	}
}

// The page's tests elsewhere parse addresses with net/url, and the real page with the browser.
func TestTheBrowserJudgesTheShareBase(t *testing.T) {
	p := openPage(t, "")
	p.click("menu-share")
	p.fill("share-base", "https://example.org:65536/")
	p.press("Enter")
	p.shows("#share-base-fault", "must be an http or https address")
	p.fill("share-base", "http://[0:0::1]:8080/")
	p.press("Enter")
	p.shows("body", "It points at this machine")
}
