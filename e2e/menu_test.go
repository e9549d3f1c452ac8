package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// wantClear fails the test for each element that is hidden, or that the open menu overlaps.
func (t *tab) wantClear(state string, selectors ...string) {
	t.Helper()
	for _, selector := range selectors {
		isClear := ask[bool](t, `
			const menu = $("#menu").getBoundingClientRect(), box = $(%s).getBoundingClientRect();
			const overlaps = menu.left < box.right && box.left < menu.right && menu.top < box.bottom && box.top < menu.bottom;
			return box.height > 0 && !overlaps`, quoted(selector))
		if !isClear {
			t.Errorf("%s: %s is covered", state, selector)
		}
	}
}

// openMenu opens a menu, whatever covers its button.
func (t *tab) openMenu(name string) {
	t.Helper()
	switch name {
	case "spell":
		t.openMenu("more")
		t.clickIfShown("choose-spell")
	case "motions":
		t.openMenu("more")
		t.clickIfShown("menu-motions")
	case "compare", "table":
		t.openMenu("rules")
		t.clickIfShown("menu-" + name)
	default:
		t.clickIfShown("menu-" + name)
	}
	t.await(`$(".menu-%s")`, name)
}

func TestNoMenuHidesTheQueueOrWhoseNumbersAreShown(t *testing.T) {
	playedUnder := []string{"character", "world", "motions", "spell", "more", "rules", "compare"}
	forReading := []string{"lessons", "help", "open", "share", "table"}
	p := openPage(t, "")
	p.load("set observer on\n0 down forward\n1 end")
	for name, size := range map[string][2]int64{"large": {1440, 900}, "small": {1280, 720}, "zoomed": {960, 480}, "phone": {390, 664}} {
		p.resize(size[0], size[1])
		for _, menu := range slices.Concat(playedUnder, forReading) {
			p.openMenu(menu)
			p.wantClear(name+", "+menu, "#pending-motions", control("role-observer"))
			if slices.Contains(playedUnder, menu) {
				p.wantClear(name+", "+menu, ".keypad")
			}
			p.click("close-menu")
			p.await(`!$("#menu")`)
		}
	}
}

func TestShareShowsTheLinkToThePresentMoment(t *testing.T) {
	showsTheLink := `$(` + quoted(control("link")) + `)?.value == motionlab.link()`
	p := openPage(t, "")
	p.press("KeyQ") // autorun keeps the clock going
	p.waitTicks(5)
	p.click("menu-share")
	p.await("%s", showsTheLink)
	p.fill("title", "Renamed")
	p.scriptHas("title Renamed")
	p.await("%s", showsTheLink)
	p.seek(2)
	p.await("%s", showsTheLink)
}

func TestASliderShowsItsValueWhileDragged(t *testing.T) {
	slider, field := control("set-run-skill-slider"), quoted(control("set-run-skill"))
	p := openPage(t, "")
	p.click("menu-character")
	from, to := p.at(slider, 0.2, 0.5), p.at(slider, 0.999, 0.5)
	p.await("$(%s).offsetWidth >= 180", quoted(slider))

	p.mouse(chromedp.MousePressed, from)
	p.mouse(chromedp.MouseMoved, to)
	p.await(`$(%s).value == "1000"`, field)
	p.wantCount("run-skill", 0)
	p.mouse(chromedp.MouseReleased, to)
	p.scriptHas("run-skill 1000")
	p.click("undo")
	p.await(`$(%s).value == "200"`, field)
}

func TestARefusedValueIsMarkedInItsField(t *testing.T) {
	p := openPage(t, "")
	for _, c := range []struct{ menu, field, text, button, reason string }{
		{"character", "set-run-skill", "-5", "set-burden", "between 0 and"},
		{"compare", "second-link", "0 dwon forward", "link-own", "dwon"},
		{"open", "pasted", "0 dwon forward", "open-pasted", "dwon"},
	} {
		field := quoted(control(c.field))
		p.openMenu(c.menu)
		p.fill(c.field, c.text)
		p.click(c.button)
		p.await(`$(%s).ariaInvalid == "true" && $(%[1]s).value == %s`, field, quoted(c.text))
		p.shows("#"+ask[string](p, `return $(%s).getAttribute("aria-describedby")`, field), c.reason)
	}

	p.openMenu("character")
	p.await(`!$("[aria-invalid]") && $(%s).value == "200"`, quoted(control("set-run-skill")))
	p.fill("set-burden", "heavy")
	p.down("Enter")
	p.shows(".fault", "heavy")
	p.up("Enter")
	p.awaitFocus(control("set-burden"))
	p.fill("set-burden", "2")
	p.press("Enter")
	p.await(`!$("[aria-invalid], .fault") && motionlab.text().includes("burden 2")`)
}

func TestLookingUpAWord(t *testing.T) {
	p := openPage(t, "")
	p.click("menu-help")
	p.shows("#menu", "hold to charge a jump")
	p.fill("search-terms", "motiondone")
	p.await(`text("#menu dt") == "MotionDone" && !$("#menu .keys")`)
	p.press("Escape")
	p.await(`$("#menu .keys")`)

	p.fill("search-terms", "motiondone")
	p.click("close-menu")
	p.await(`!$("#menu")`)
	p.press("Slash")
	p.await(`$("#menu .keys")`)
}
