package e2e

import (
	"strconv"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
)

// solutions is what a reader does for each lesson's last step. +KEY holds a key and -KEY releases it,
// a number waits that many ticks, =N types a run skill, LIST:OPTION chooses from a list,
// ?TEXT waits for the order's panel to say that, and any other word clicks a button.
var solutions = map[string]string{
	"start-here":         "+KeyW 20 -KeyW",
	"raw-to-interpreted": "+KeyW +KeyA",
	"hold-key":           "+KeyW +ShiftLeft",
	"backward":           "+KeyX",
	"sidestep":           "menu-character set-run-skill-slider +KeyC",
	"ground-and-launch":  "+KeyW +KeyC",
	"queue":              "+KeyW -KeyW +KeyW -KeyW +KeyW -KeyW +KeyW",
	"two-queues":         "+KeyW 15 +KeyX",
	"emotes":             "wave wave wave wave wave wave wave wave wave wave",
	"refused-jumps":      "+Space 20 -Space +Space -Space",
	"standing-long-jump": "+Space +KeyW 3 -Space",
	"ledges":             "+KeyW 90 +Space -Space",
	"combat-stance":      "stance wave",
	"run-rate":           "menu-character =800",
	"key-lists":          "+KeyQ +KeyC",
	"the-slide":          "+KeyW 15 +KeyC +KeyD -KeyW 15 -KeyC",
	"on-the-wire":        "+KeyW 10 +ShiftLeft",
	"remote-state":       "+KeyW",
	"as-others-see-it":   "+Space +KeyW",
	"a-cast":             "menu-spell spell-level:5 cast-spell",
	"moving-in-a-cast":   "cast 4 +KeyC +KeyA",
	"a-turn-waits":       "+KeyW 15 cast",
	"charge-and-stick":   "target:far attack ?0x3D attack",
	"three-views":        "+KeyC 10 +KeyA 10 +KeyW 10 +KeyX",
}

func TestWalkThroughEveryLesson(t *testing.T) {
	testkit.Long(t)
	p := openPage(t, "")
	p.click("start-course")
	lessons := course.Lessons()
	for n, lesson := range lessons {
		for i, step := range lesson.Steps {
			p.awaitStep(n, i)
			p.await(`motionlab.frame().tick == %d && $(".pointed#%s, .pointed #%[2]s")`, step.Tick, step.Panel)
			if i == 1 {
				p.seek(0)
				p.click("lesson-show")
				p.await(`motionlab.frame().tick == %d && $(".play")`, step.Tick)
			}
			p.click("lesson-next")
		}

		p.shows("#lesson", "Your turn")
		if ask[bool](p, `return !!$("#lesson .done")`) {
			t.Fatalf("%s is done before the reader has done anything", lesson.Name)
		}
		// A new lesson needs no entry: package workspace tries right and wrong attempts at each.
		if solution, ok := solutions[lesson.Name]; ok {
			p.click("lesson-show")
			p.shows("#lesson", "This is the lesson's run")
			p.solve(solution)
		}
		p.click("lesson-next")
	}
	p.await(`!$("#lesson")`)
}

func (t *tab) solve(solution string) {
	t.Helper()
	var held []string
	for word := range strings.FieldsSeq(solution) {
		ticks, err := strconv.Atoi(word)
		list, option, isChoice := strings.Cut(word, ":")
		switch {
		case err == nil:
			t.waitTicks(ticks)
		case word[0] == '+':
			held = append(held, word[1:])
			t.down(word[1:])
		case word[0] == '-':
			t.up(word[1:])
		case word[0] == '=':
			t.fill("set-run-skill", word[1:])
			t.press("Enter")
		case word[0] == '?':
			t.shows("#move-to", word[1:])
		case isChoice:
			t.choose(list, option)
		default:
			t.click(word)
		}
	}
	t.shows("#lesson", "That's it")
	t.up(held...)
	t.clickIfShown("close-menu")
}

func TestWhyExplains(t *testing.T) {
	p := openPage(t, "#lesson=refused-jumps")
	p.shows(".tree .failed", "not fallen, crouching, sitting or lying ✗ failed")
	p.hover(p.at(`.tree [data-term="charge_jump"]`, 0.1, 0.5))
	p.shows("#tip", "decompiled 0x005281c0")
	p.click("lesson-next", "node-0")
	p.shows(".picked", "Ready was pushed at tick 36 by “tap stop”, and popped at tick 51 by AnimationDone")
	p.shows(".picked", "It waits for the end of the clip Crouch→Ready")
	p.click("show-everything", "tab-inside")
	p.shows("#inside", "Crouch→Ready 15@-30.0 estimated")

	p.click("menu-lessons", "gallery-strafe-clamp")
	p.shows("#script", "pass tick 30: state_velocity.x is 3.75")
}
