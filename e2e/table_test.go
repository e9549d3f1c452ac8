package e2e

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/acmotion/motionlab/internal/testkit"
)

// choose picks an option of a drop-down list by the start of its text.
func (t *tab) choose(name, option string) {
	t.Helper()
	t.await("$(%s)", quoted(control(name)))
	t.run(`
		const list = $(%s);
		list.value = [...list.options].find((option) => option.text.startsWith(%s)).value;
		list.dispatchEvent(new Event("change", {bubbles: true}));
		await settled()`, quoted(control(name)), quoted(option))
}

func TestALinkMadeWithAGameFilePlaysInAFreshProfile(t *testing.T) {
	for _, id := range []string{"0x09000001", "0x0900F001"} {
		t.Run(id, func(t *testing.T) {
			p := openPage(t, "")
			p.chooseFile("client_portal.dat", testkit.GameFile(t, "sample.dat"))
			p.shows("#file-checks", "published facts")
			p.choose("choose-table", id)
			p.shows("#table-status", id)
			p.reload()
			p.await(`$("#pending-motions")`)

			p.down("ShiftLeft", "KeyW")
			p.waitTicks(15)
			p.up("ShiftLeft")
			p.waitTicks(15)
			p.press("Space")
			p.waitTicks(25)
			p.up("KeyW")
			p.shows("#pending-motions", "game file")
			p.waitTicks(20)
			p.press("KeyK")
			last := p.tick()
			link := ask[string](p, "return motionlab.link()")
			if len(link) > 2000 {
				t.Errorf("the link has %d characters", len(link))
			}

			reader := newTab(t)
			reader.open(link)
			if diff := cmp.Diff(p.frames(last), reader.frames(last)); diff != "" {
				t.Errorf("the reader gets other frames (-want +got):\n%s", diff)
			}
			reader.await(`!$("#take-over") && !$("#notice")`)
			reader.click("wave")
			reader.shows("#take-over", "built-in table")
		})
	}
}

func TestPickingAStanceAndAMotion(t *testing.T) {
	p := openPage(t, "")
	p.click("menu-more", "menu-motions")
	p.fill("search-motions", "slash high")
	p.click("go-SwordCombat", "play-SlashHigh")
	p.scriptHas("server SwordCombat", "server SlashHigh")
	p.shows("#pending-motions", "estimated")

	p.load("set stance AtlatlCombat\n0 server AimLevel")
	p.shows("#refusals", "not modelled")
	p.click("tab-why")
	p.shows("#why", "opening the game file settles it")
}

func BenchmarkLoadingAGameFile(b *testing.B) {
	const size, sizeOffset = 900 << 20, 0x148
	padded := append([]byte{}, testkit.GameFile(b, "sample.dat")...)
	binary.LittleEndian.PutUint32(padded[sizeOffset:], size)
	path := filepath.Join(b.TempDir(), "client_portal.dat")
	check(b, os.WriteFile(path, padded, 0o600))
	check(b, os.Truncate(path, size))

	p := openPage(b, "")
	p.run(`
		addEventListener("change", () => { window.start = performance.now() }, true);
		new MutationObserver(() => {
			if ($("#file-checks")) window.took ??= performance.now() - start;
		}).observe(document.body, {subtree: true, childList: true})`)
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	p.await("window.took")
	b.ReportMetric(ask[float64](p, "return took"), "load-ms")
}
