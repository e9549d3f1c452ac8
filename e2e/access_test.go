package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

// busyRun gives every panel something to show.
const busyRun = `title Busy
note A note.
compare acdream
set observer on
set stamina 50
0 down forward
0.2 down strafe-left
0.3 tap jump
0.4 tap jump
0.4 expect run_rate 1
2 end`

// audit fails the test for each serious problem that axe-core finds in the page as it is now.
func (t *tab) audit(state string) {
	t.Helper()
	problems := ask[[]string](t, `
		await settled();
		const {violations} = await axe.run();
		return violations
			.filter((v) => ["serious", "critical"].includes(v.impact))
			.flatMap((v) => v.nodes.map((n) => v.id + ": " + n.html.slice(0, 120) + " " + n.failureSummary))`)
	for _, problem := range problems {
		t.Errorf("%s: %s", state, problem)
	}
}

func TestAxeFindsNothingSerious(t *testing.T) {
	testkit.Long(t)
	axe, err := os.ReadFile(filepath.Join(testkit.Root(t), "bin", "axe.min.js"))
	if err != nil {
		testkit.Missing(t, `bin/axe.min.js is not there; "make tools" fetches it`)
	}
	p := openPage(t, "")
	p.run("(0, eval)(%s)", quoted(string(axe))) // an indirect eval runs in the global scope

	tour := []string{
		"tab-why", "run_rate", "tab-inside", "tab-script", "tab-diff", "tab-wire", "event-back",
		"menu-more", "menu-lessons", "menu-character", "menu-world", "menu-rules", "menu-compare", "menu-open", "menu-share",
		"menu-help", "menu-lessons", "lesson-queue",
	}
	for _, theme := range []string{"light", "dark"} {
		p.prefer("prefers-color-scheme", theme)
		p.audit(theme)
		p.load(busyRun)
		p.seek(12)
		for _, name := range tour {
			p.click(name)
			p.audit(theme + ", after " + name)
		}
		p.click("unfold", "menu-character")
		p.fill("set-burden", "heavy")
		p.press("Enter")
		p.shows(".fault", "heavy")
		p.audit(theme + ", with a refused value")
		p.click("unfold", "menu-help")
		p.fill("search-terms", "jump")
		p.audit(theme + ", with a word looked up")
		p.click("close-menu")
		p.auditTeaching(theme)
	}
}

// auditTeaching goes through writing and presenting a lesson, and ends on a phone.
func (t *tab) auditTeaching(theme string) {
	t.Helper()
	t.load(ownLesson + "\n#: nonsense")
	t.seek(15)
	for _, name := range []string{"tab-script", "menu-lessons", "add-step", "step-done", "lesson-present", "stop-presenting"} {
		t.click(name)
		t.audit(theme + ", after " + name)
	}
	t.resize(390, 664)
	t.click("unfold")
	t.audit(theme + ", on a phone")
	t.click("unfold")
	t.resize(1440, 900)
}

func TestEveryControlIsReachedByTab(t *testing.T) {
	p := openPage(t, "")
	p.load(busyRun)
	controls := ask[int](p, `
		const all = document.querySelectorAll("button:enabled, select, input:not([hidden]), textarea, summary");
		window.unseen = new Set([...all].filter((e) => e.checkVisibility()));
		addEventListener("focusin", (e) => {
			if (getComputedStyle(e.target).outlineStyle != "none") unseen.delete(e.target);
		});
		return unseen.size`)
	if controls == 0 {
		t.Fatal("the page has no controls")
	}

	const otherStops = 8 // links and scrolling boxes take the focus too
	for range controls + otherStops {
		p.press("Tab")
	}
	unseen := ask[[]string](p, "return [...unseen].map((e) => e.outerHTML)")
	if len(unseen) > 0 {
		t.Errorf("never focused with an outline: %v", unseen)
	}

	p.run(`$('[data-do="menu-character"]').focus()`)
	p.press("Space")
	p.await(`document.activeElement.id == "menu"`)

	p.run(`$('[data-key="0"]').focus()`)
	p.down("Enter")
	p.shows("#states", "RunForward")
}

func TestTheEssentialsFitASmallLaptop(t *testing.T) {
	p := openPage(t, "")
	p.resize(1280, 720)
	p.load(busyRun)
	for _, panel := range []string{"#stage", "#hold-key", "#states", "#pending-motions", "#velocity", "#timeline"} {
		p.await(`((box) => box.top >= 0 && box.bottom <= 720 && box.right <= 1280 && box.height > 50)
			($(%q).getBoundingClientRect())`, panel)
	}
}
