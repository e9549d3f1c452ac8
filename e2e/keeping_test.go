package e2e

import (
	"encoding/json"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

// playALittle records a short run, pauses it, and returns its text.
func (t *tab) playALittle(code string) string {
	t.Helper()
	t.down(code)
	t.waitTicks(8)
	t.up(code)
	t.press("KeyK")
	t.run("await settled()")
	return t.script()
}

func (t *tab) awaitScript(want string) {
	t.Helper()
	t.await("motionlab.text() == %s", quoted(want))
}

func (t *tab) awaitKeptRuns(count int) {
	t.Helper()
	t.await(`Object.keys(localStorage).filter((key) => key.startsWith("motionlab.run-")).length == %d`, count)
}

func TestBackReturnsToTheRunAfterOpeningAnything(t *testing.T) {
	link := testkit.Scenario(t, "title Theirs\n0 down backward\n3 end").Link("", 45)
	p := openPage(t, "")
	mine := p.playALittle("KeyW")

	ways := []func(){
		func() { p.run("location.hash = %q", link) },
		func() { p.click("menu-open"); p.fill("pasted", link); p.click("open-pasted") },
		func() { p.click("menu-lessons", "lesson-on-the-wire") },
		func() { p.click("menu-open", "new") },
	}
	for _, openSomething := range ways {
		openSomething()
		p.await("motionlab.text() != %s", quoted(mine))
		p.run("history.back()")
		p.awaitScript(mine)
	}
	p.awaitKeptRuns(1)

	p.reload()
	p.awaitScript(mine)
	p.press("ControlLeft", "KeyZ")
	p.run("await settled()")
	p.awaitScript(mine)
}

func TestAnotherTabListsRenamesAndDeletesARun(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.open(address)
	other := p.sibling()
	other.open(address)
	other.click("menu-open")

	p.playALittle("KeyW")
	other.shows("#runs", "Untitled run")
	other.click("rename-0")
	other.fill("new-title", "A rare bug")
	other.press("Enter")
	other.click("duplicate-0")
	other.shows("#runs", "A rare bug (copy)")
	other.click("delete-1")
	other.awaitKeptRuns(1)
	other.click("restore-1")
	other.awaitKeptRuns(2)
	other.click("run-1")
	other.scriptHas("title A rare bug\n", "down forward")
}

func TestWorkFromTheFirstReleaseIsListed(t *testing.T) {
	var sample struct {
		Local map[string]string
		Texts []string
	}
	check(t, json.Unmarshal(testkit.Read(t, "testdata/storage/v1.json"), &sample))
	p := openPage(t, "")
	p.run("Object.assign(localStorage, %s)", testkit.JSON(t, sample.Local))
	p.reload()
	p.click("menu-open", "run-1")
	p.awaitScript(sample.Texts[0])
	p.click("menu-open", "run-0")
	p.awaitScript(sample.Texts[1])
}

func TestFullStorageIsReportedUntilThereIsRoom(t *testing.T) {
	p := openPage(t, "")
	p.playALittle("KeyW")
	p.click("menu-open", "new")
	p.awaitKeptRuns(1)
	p.run(`
		for (let size = 1 << 22, key = 0; size >= 1; key++) {
			try { localStorage[key] = "x".repeat(size) } catch { size >>= 1 }
		}`)

	p.playALittle("KeyA")
	p.shows("#unsaved", "full")
	p.run("localStorage.removeItem(0)")
	p.click("menu-open", "delete-1")
	p.await(`!$("#unsaved")`)
	p.awaitKeptRuns(1)
}

func TestCommentsSurviveADragAndAReload(t *testing.T) {
	const forwardLane = 0.45
	p := openPage(t, "")
	p.click("tab-script")
	p.fill("script", "# why\n1 down forward # here\n\n# 1.5 tap jump\n2 up forward\n6 end\n")
	p.drag(p.lane(45, forwardLane), p.lane(75, forwardLane))
	p.scriptHas("2.000 down forward")
	p.reload()
	p.click("tab-script")
	p.await(`/^# why\n2\S* down forward # here\n\n# 1.5 tap jump\n3\S* up forward\n6 end\n$/.test($(%s).value)`,
		quoted(control("script")))
}

func TestShiftForThePageIsNotRecorded(t *testing.T) {
	const ruler = 0.03
	p := openPage(t, "")
	p.down("KeyW")
	p.waitTicks(20)

	p.press("ShiftLeft", "Slash")
	p.press("Escape")
	p.press("ShiftLeft", "ControlLeft", "KeyZ")
	p.down("ShiftLeft")
	p.drag(p.at("#timeline", 0.2, ruler), p.at("#timeline", 0.3, ruler))
	p.up("ShiftLeft", "KeyW")
	p.scriptHas("down forward")
	p.scriptLacks("shift")
}

func TestTheArrowsScrollAMenuAndLeaveTheRunAlone(t *testing.T) {
	p := openPage(t, "")
	p.resize(1280, 480)
	p.load("0 down forward\n2 up forward\n3 end")
	before := p.script()
	p.click("menu-help")
	p.await(`$("#menu")`)
	p.press("Space")
	p.await(`$("#menu").scrollTop > 0`)
	p.press("ArrowDown")
	p.run("await settled()")
	p.awaitScript(before)
}

func TestARepeatingKeyDoesNotTypeIntoAField(t *testing.T) {
	p := openPage(t, "")
	p.down("KeyW")
	p.click("menu-share", "title")
	p.autoRepeat("KeyW")
	p.up("KeyW")
	p.press("KeyA")
	p.scriptHas("title a\n")
}

func TestASecondTabFollowsAnEditAndAllRunsAreSaved(t *testing.T) {
	p := openPage(t, "")
	p.playALittle("KeyW")
	p.awaitKeptRuns(1)
	other := p.sibling()
	other.open(ask[string](p, "return location.href"))
	other.click("menu-open", "run-0")
	other.awaitScript(p.script())

	p.awaitScript(other.playALittle("KeyC"))
	p.awaitKeptRuns(1)

	p.run(`window.saved = []; const create = URL.createObjectURL; URL.createObjectURL = (blob) => (saved.push(blob), create(blob))`)
	p.click("menu-open", "save-runs")
	p.await("saved.length == 1")
	p.run(`const chosen = new DataTransfer(); chosen.items.add(new File(saved, "runs.jsonl")); localStorage.clear();
		dispatchEvent(new DragEvent("drop", {dataTransfer: chosen}))`)
	p.awaitKeptRuns(1)
}

func TestANewVisitOffersTheLastRun(t *testing.T) {
	p := newTab(t)
	_, address := servePage(t)
	p.open(address)
	p.await(`!$(%s)`, quoted(control("last-run")))
	mine := p.playALittle("KeyW")
	p.awaitKeptRuns(1)
	p.await(`Object.values(localStorage).some((kept) => kept.endsWith(%s))`, quoted(mine))

	later := p.sibling()
	later.open(address)
	later.await(`$(".card .run path").getTotalLength() > 0`)
	later.click("last-run")
	later.awaitScript(mine)
	later.click("menu-open", "new")
	later.await(`motionlab.frame().tick == 0 && !$(%s)`, quoted(control("last-run")))
}
