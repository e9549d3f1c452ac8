package e2e

import "testing"

func TestAPhoneShowsTheEssentialsTogether(t *testing.T) {
	p := openPage(t, "")
	p.resize(390, 664)
	for _, source := range []string{"", "0 down forward\n0.1 do Wave\n1 end", "target chest 3 3\n0 do Wave"} {
		if source != "" {
			p.load(source)
		}
		for _, part := range []string{"#stage", ".keypad", ".actions", "#hold-key", "#pending-motions"} {
			p.await(`((box) => box.top >= 0 && box.bottom <= 664 && box.right <= 390)($(%q).getBoundingClientRect())`, part)
			p.inView(part)
		}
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
