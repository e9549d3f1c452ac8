package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/testkit"
)

func (t *tab) prefer(feature, value string) {
	must(chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}}))(t)
}

const busyRun = "title Busy\nnote A note.\ncompare acdream\nset observer on\nset stamina 50\n0 down forward\n0.2 down strafe-left\n0.3 tap jump\n0.4 tap jump\n0.4 expect run_rate 1\n2 end"

func TestAxeFindsNothingSerious(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(testkit.Root(t), "bin", "axe.min.js"))
	if err != nil {
		testkit.Missing(t, `bin/axe.min.js is not there; "make tools" fetches it`)
	}
	p := openPage(t, "")
	p.run("(0, eval)(%s)", quoted(string(axe)))
	audit := func(state string) {
		t.Helper()
		for _, problem := range ask[[]string](p, `await painted(); return (await axe.run()).violations.filter((v) => ["serious", "critical"].includes(v.impact))
			.flatMap((v) => v.nodes.map((n) => v.id + ": " + n.html.slice(0, 120) + " " + n.failureSummary))`) {
			t.Errorf("%s: %s", state, problem)
		}
	}
	for _, theme := range []string{"light", "dark"} {
		p.prefer("prefers-color-scheme", theme)
		audit(theme)
		p.load(busyRun)
		p.seek(12)
		for name := range strings.FieldsSeq("tab-why run_rate tab-inside tab-script tab-diff tab-wire event-back menu-more menu-lessons menu-character menu-rules menu-compare menu-open menu-share menu-help menu-lessons lesson-queue") {
			p.click(name)
			audit(theme + ", after " + name)
		}
	}
}

func TestEveryControlIsReachedByTab(t *testing.T) {
	p := openPage(t, "")
	p.load(busyRun)
	p.run(`window.unseen = new Set(document.querySelectorAll("button:enabled, select, input:not([hidden]), textarea, summary"));
		addEventListener("focusin", (e) => getComputedStyle(e.target).outlineStyle != "none" && unseen.delete(e.target))`)
	for range ask[int](p, "return unseen.size") + 8 {
		p.press("Tab")
	}
	if left := ask[[]string](p, "return [...unseen].map((e) => e.outerHTML)"); len(left) > 0 {
		t.Errorf("never focused with an outline: %v", left)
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
	p.await(`["stage", "hold-key", "states", "pending-motions", "velocity", "timeline"].every((id) => {
		const b = $("#" + id).getBoundingClientRect(); return b.top >= 0 && b.bottom <= 720 && b.right <= 1280 && b.height > 50 })`)
}
