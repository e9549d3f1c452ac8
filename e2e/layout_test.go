package e2e

import (
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
)

const bugReport = `title It slides on
note Strafe, and let go of forward first.
0 down strafe-right
1 expect ground_velocity.x 0
2 end`

// wholeInView waits until all of each element is on the screen, with nothing over its middle.
func (t *tab) wholeInView(selectors ...string) {
	t.Helper()
	for _, selector := range selectors {
		t.await(`((box) => box.top >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth + 1)
			($(%q).getBoundingClientRect())`, selector)
		t.inView(selector)
	}
}

// uncoveredShare is how much of the stage has nothing in front of it, from 0 to 1.
func (t *tab) uncoveredShare() float64 {
	t.Helper()
	return ask[float64](t, `
		await settled();
		const stage = $("#stage"), box = stage.getBoundingClientRect();
		let all = 0, uncovered = 0;
		for (let x = box.left + 4; x < box.right; x += 10) {
			for (let y = box.top + 4; y < box.bottom; y += 10) {
				all++;
				if (document.elementFromPoint(x, y) == stage) uncovered++;
			}
		}
		return uncovered / all`)
}

func TestTheStageIsClear(t *testing.T) {
	_, address := servePage(t)
	p := newTab(t)
	p.resize(1280, 720)
	wantClear := func(when string) {
		t.Helper()
		if share := p.uncoveredShare(); share < 0.95 {
			t.Errorf("%s, %.1f%% of the stage is uncovered, want 95%%", when, 100*share)
		}
	}

	p.open(address)
	wantClear("on a first visit")
	size := p.edgesInView("#stage")
	p.load("0 down forward\n0.2 tap jump\n0.3 tap jump\n2 end")
	p.seek(10)
	p.down("KeyC")
	p.press("KeyK")
	p.await(`$("#notice") && $(".refusal")`)
	wantClear("in play, with a notice and a refusal")
	if now := p.edgesInView("#stage"); now[3]-now[1] < 400 || now[2] != size[2] {
		t.Errorf("the stage has gone from %v to %v", size, now)
	}
	p.up("KeyC")

	p.open(address + "#lesson=a-cast")
	p.shows("#lesson", "step 1 of")
	wantClear("in a lesson")
	p.open(testkit.Scenario(t, bugReport).Link(address, 30))
	p.shows(".cards", "Strafe, and let go")
	wantClear("on a bug link")
}

func TestPlayShowsTheEssentialsTogether(t *testing.T) {
	for _, size := range [][2]int64{{1280, 720}, {390, 664}, {844, 340}} {
		p := openPage(t, "")
		p.resize(size[0], size[1])
		for _, source := range []string{"0 down forward\n0.1 do Wave\n1 end", "set observer on\ntarget dummy1 3 3\n0 do Wave"} {
			p.load(source)
			p.wholeInView("#stage", ".keypad", ".actions", "#hold-key", "#pending-motions")
			p.await(`$("#stage").offsetHeight >= 190`)
		}
	}
}

func TestOnAPhoneTheKeysStayPutAsTheWelcomeGoes(t *testing.T) {
	p := openPage(t, "")
	p.resize(390, 664)
	p.wholeInView(".welcome", "#stage", "#hold-key", "#pending-motions", ".keypad")
	before := p.edgesInView(".keypad")
	p.press("KeyW")
	p.hidden(".welcome")
	if after := p.edgesInView(".keypad"); after != before {
		t.Errorf("the keys have moved from %v to %v", before, after)
	}
}

func TestABugLinkLeadsWithItsCard(t *testing.T) {
	_, address := servePage(t)
	for _, view := range []struct {
		width, height int64
		flag          string
	}{{1280, 720, ""}, {390, 664, ""}, {844, 340, ""}, {720, 480, "&embed"}, {400, 590, "&embed"}} {
		p := newTab(t)
		p.resize(view.width, view.height)
		p.open(testkit.Scenario(t, bugReport).Link(address, 30) + view.flag)
		p.shows(".card", "Strafe, and let go")
		p.wholeInView(".card", "#stage")
		p.await(`$(".card").getBoundingClientRect().top <= $("header").offsetHeight + 1`)
		p.inView(".value.fails")
		p.click("point-take-over")
		p.wholeInView(".keypad")
	}
}

func TestOnAPhoneMessagesLeaveThePanelsInView(t *testing.T) {
	p := openPage(t, "")
	p.resize(390, 664)
	p.load("0 down forward\n0.2 tap jump\n0.3 tap jump\n2 end")
	p.seek(10)
	p.down("KeyC")
	p.press("Space")
	p.wholeInView("#notice", "#refusals .refusal", "#hold-key", "#pending-motions .heading", ".nodes")
	p.up("KeyC")
}

func TestWhatIsExplainedStaysInView(t *testing.T) {
	_, address := servePage(t)
	p := newTab(t)
	p.resize(1280, 720)
	p.open(testkit.Scenario(t, "set observer on\n"+bugReport).Link(address, 30))
	for _, button := range []string{"point-why", "tab-script"} {
		p.click(button)
		p.await(`$(".picked, .results")`)
		p.wholeInView(".value.fails", ".expected", "#roles")
	}
}

func TestAFailingCountFitsTheQueuesHeading(t *testing.T) {
	_, address := servePage(t)
	for _, size := range [][2]int64{{1280, 720}, {390, 664}, {844, 340}} {
		p := newTab(t)
		p.resize(size[0], size[1])
		p.open(testkit.Scenario(t, "0 server MarketplaceRecall\n1 expect pending_motions.count 0").Link(address, 30))
		p.wholeInView(".value.fails", "#pending-motions .flag")
		p.await(`[...document.querySelectorAll("#pending-motions .aside > *")].every((e) => e.scrollWidth <= e.offsetWidth + 1)`)
	}
}

func TestLessonOneHasFewThingsToClick(t *testing.T) {
	const most = 20
	const clickable = `
		await settled();
		return [...document.querySelectorAll("button, a[href], select, input, textarea, summary, [data-value], [data-click]")]
			.filter((e) => e.checkVisibility({visibilityProperty: true}))
			.map((e) => e.dataset.do ?? e.textContent)`
	p := openPage(t, "#lesson=start-here")
	p.resize(1280, 720)
	lesson := course.Lessons()[0]
	for step := range lesson.Length() {
		if step > 0 {
			p.click("lesson-next")
		}
		p.awaitStep(0, step)
		if things := ask[[]string](p, clickable); len(things) > most {
			t.Errorf("step %d has %d things to click, want at most %d: %q", step+1, len(things), most, things)
		}
	}

	p.click("show-everything")
	for _, part := range []string{"#hold-key", "#states", "#velocity", ".actions", `[data-do="tab-wire"]`} {
		p.await(`$(%q).checkVisibility()`, part)
	}
}

func TestTryItYourselfShowsTheKeys(t *testing.T) {
	_, address := servePage(t)
	for _, fragment := range []string{"#embed", "#lesson=queue&embed"} {
		p := newTab(t)
		p.resize(720, 480)
		p.open(address + fragment)
		p.hidden(".keypad")
		p.click("unlock")
		p.wholeInView(".keypad", "#stage")
	}
}

func TestOnAPhoneAnExerciseShowsWhatItSaysToWatch(t *testing.T) {
	p := openPage(t, "#lesson=raw-to-interpreted")
	p.resize(390, 664)
	for !ask[bool](p, `await settled(); return !!$("#lesson.exercise")`) {
		p.click("lesson-next")
	}
	p.inView(".keypad")
	p.inView(".states > div:last-child")
}

func TestTheFirstScreenNamesTheGameUntilTheUserPlays(t *testing.T) {
	p := openPage(t, "")
	p.shows(".welcome", "Asheron's Call")
	p.press("KeyW")
	p.hidden(".welcome")
	p.shows("header", "Asheron's Call")
}

func TestBordersAreDraggedAndRemembered(t *testing.T) {
	const sizes = `$(".column").offsetWidth == %d && $("#timeline").offsetHeight == %d`
	p := openPage(t, "")
	height := ask[int](p, `return $("#timeline").offsetHeight`)
	column := p.centre("#column-width")
	p.drag(column, point{X: column.X - 100, Y: column.Y})
	timeline := p.centre("#timeline-height")
	p.drag(timeline, point{X: timeline.X, Y: timeline.Y - 80})
	p.await(sizes, 540, height+80)

	p.reload()
	p.run(`$("#column-width").focus()`)
	p.press("ArrowLeft")
	p.await(sizes, 560, height+80)
	p.scriptLacks("turn-left")

	// However far they go, the stage keeps some room.
	p.drag(p.centre("#column-width"), point{X: 1, Y: 400})
	p.drag(p.centre("#timeline-height"), point{X: 200, Y: 1})
	p.await(`$("#stage").offsetWidth >= 400 && $("#stage").offsetHeight >= 200`)
}
