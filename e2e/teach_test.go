package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/testkit"
)

const ownLesson = `title Strafing
note Seen <b>here</b>.
0.5 down strafe-right
#: step 0.5 why The <i>scale</i> of {strafe-right}.
#: line sidestep scale
#: step 1.5 velocity Its speed.
2 up strafe-right
3 end`

// inView waits until the middle of an element is on the screen, with nothing over it.
func (t *tab) inView(selector string) {
	t.Helper()
	t.await(`((element) => {
		const box = element?.getBoundingClientRect();
		return box && element.contains(document.elementFromPoint(box.x + box.width/2, box.y + box.height/2));
	})($(%s))`, quoted(selector))
}

func (t *tab) hidden(selectors ...string) {
	t.Helper()
	for _, selector := range selectors {
		t.await("!$(%s)?.checkVisibility()", quoted(selector))
	}
}

func TestALessonIsWrittenInThePageAndOpensFromItsLink(t *testing.T) {
	p := openPage(t, "")
	p.resize(1280, 720)
	p.load("0.5 down strafe-right\n2 up strafe-right\n3 end")
	p.seek(15)
	p.click("menu-lessons", "add-step")
	p.await(`document.activeElement.id == "step-text"`)
	p.press("KeyW", "Space", "KeyA") // these type, and do not steer
	p.choose("step-panel", "why")
	p.fill("step-line", "no such words")
	p.shows("#step-form", "No line of the panel has the words")
	p.fill("step-line", "add_to_queue")
	p.shows("[data-marked]", "add_to_queue(SideStepRight)")
	p.seek(30)
	p.click("menu-lessons", "add-step") // without Done
	p.await(`document.activeElement.id == "step-text" && text("#step-form").includes("Step 2")`)
	p.click("step-done", "edit-step")
	p.await(`document.activeElement.id == "step-text"`)
	p.press("KeyD")
	p.click("step-done")
	p.seek(15)
	p.scriptHas("#: step 0.500 why w ad\n#: line add_to_queue\n")
	p.scriptLacks("forward")

	reader := newTab(t)
	reader.resize(1280, 720)
	reader.open(ask[string](p, "return motionlab.link()"))
	reader.shows("#lesson", "Step 1 of 1")
	reader.inView("[data-marked]")

	p.click("tab-script")
	p.fill("script", "0 down forward\n#: step 0 velocty Look.")
	p.shows("#lesson-faults", `line 2: unknown panel "velocty"; did you mean "velocity"?`)
}

func TestAClickerMovesBetweenStepsAndNeverSteers(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.resize(853, 480) // 1280×720 at 150%
	p.open(testkit.Scenario(t, ownLesson).Link(address, 0) + "&present")
	original := p.script()
	p.shows("#lesson", "The <i>scale</i> of C.")
	p.inView("[data-marked]")
	p.await(`parseFloat(getComputedStyle($("#lesson .card-text p")).fontSize) >= 17`)
	p.hidden("nav", ".keypad", "#timeline", "#states", "#velocity")

	for _, keys := range [][2]string{{"PageDown", "PageUp"}, {"ArrowRight", "ArrowLeft"}, {"ArrowDown", "ArrowUp"}} {
		p.press(keys[0], keys[0]) // one too many stays on the last step
		p.shows("#lesson", "Its speed.")
		p.inView("#velocity")
		p.press(keys[1], keys[1])
		p.shows("#lesson", "Step 1 of 2")
	}
	if got := p.script(); got != original {
		t.Errorf("the clicker changed the run to\n%s", got)
	}

	p.press("PageDown")
	p.shows("#lesson", "Step 2 of 2")
	p.reload()
	p.await(`$(".presenting") && text("#lesson").includes("Step 2 of 2")`)
	p.await("document.documentElement.scrollHeight <= 480 && document.documentElement.scrollWidth <= 853")
	p.press("Escape")
	p.inView(`[data-do="menu-lessons"]`)
}

func TestAnEmbedShowsTheLessonOrTheNote(t *testing.T) {
	_, address := servePage(t)
	p := newTab(t)
	p.resize(720, 590)
	p.open(testkit.Scenario(t, ownLesson).Link(address, 0) + "&embed")
	p.inView("#lesson .card-text p")
	p.inView("[data-marked]")
	p.click("lesson-next")
	p.inView("#velocity")
	p.click("ground_velocity.length")
	p.shows(".picked", "ground_velocity.length is")

	noted := newTab(t)
	noted.resize(400, 590)
	noted.open(testkit.Scenario(t, "note Seen <b>here</b>.\n0 do Wave").Link(address, 0) + "&embed")
	noted.shows(".note", "Seen <b>here</b>.")
	noted.inView(".note")
}

func TestAnEmbedLeavesTheArticleWhereItIs(t *testing.T) {
	p := openPage(t, "")
	p.run(`document.body.insertAdjacentHTML("beforeend", '<iframe height=400 width=720 style="margin-top: 900px"></iframe>');
		$("iframe").src = %s`, quoted(testkit.Scenario(t, ownLesson).Link("index.html", 0)+"&embed"))
	p.await(`$("iframe").contentDocument.querySelector("[data-marked]")`)
	if scrolled := ask[int](p, "await settled(); return scrollY"); scrolled != 0 {
		t.Errorf("the article has scrolled by %d px", scrolled)
	}
}

func TestAScriptsMarkScrollsWithItsLine(t *testing.T) {
	p := openPage(t, "")
	p.load("#: nonsense" + strings.Repeat("\n0 halt", 100))
	p.click("tab-script")
	p.await(`$("#lesson-faults")`)
	p.shows(".script-line.faulty", "#: nonsense")
	p.run(`$("#script-box").scrollTop = 90`)
	p.await(`$("#script-box").getBoundingClientRect().top - $(".faulty").getBoundingClientRect().top == 89`) // less the border
}

// The header puts a whole page in the sandbox that an iframe's attribute of the same name does.
func TestWhatASandboxNeeds(t *testing.T) {
	dir := t.TempDir()
	check(t, builtPage(t).Write(dir))
	for _, c := range []struct {
		name, sandbox, allowedOrigin, want string
	}{
		{"its own origin", "allow-scripts allow-same-origin", "", "Lesson"},
		{"a host that allows any origin", "allow-scripts", "*", "Lesson"},
		{"neither", "allow-scripts", "", "allow-same-origin"},
	} {
		t.Run(c.name, func(t *testing.T) {
			address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Security-Policy", "sandbox "+c.sandbox)
				if c.allowedOrigin != "" {
					w.Header().Set("Access-Control-Allow-Origin", c.allowedOrigin)
				}
				http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
			}))
			p := newTab(t)
			p.expectErrors = c.want != "Lesson"
			p.do(chromedp.Navigate(address + "#lesson=queue&embed"))
			p.shows("body", c.want)
		})
	}
}

func TestWhyKeepsARefusalsCheckInView(t *testing.T) {
	p := openPage(t, "")
	p.resize(1280, 720)
	p.down("KeyW", "Space")
	p.waitTicks(15)
	p.up("Space")
	p.waitTicks(2)
	p.press("Space")
	p.up("KeyW")
	p.press("KeyK")
	p.click("tab-wire", "refusal-0")
	p.shows("#refused .failed", "on the ground")
	p.inView("#refused .failed")
}
