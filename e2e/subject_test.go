package e2e

import (
	"fmt"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
)

// sightScript starts a list of what keeps a reader from seeing things, with the card's text.
const sightScript = `
	await settled();
	const faults = [];
	const slack = 1.5; // pixels, for rounding

	// shownPart is what is left of an element's box by the viewport and by each ancestor that scrolls or clips.
	const shownPart = (element) => {
		let {left, top, right, bottom} = element.getBoundingClientRect();
		const clips = [new DOMRect(0, 0, innerWidth, innerHeight)];
		for (let outer = element.parentElement; outer != document.body; outer = outer.parentElement) {
			const style = getComputedStyle(outer);
			if (style.overflow != "visible" && style.display != "contents") clips.push(outer.getBoundingClientRect());
		}
		for (const clip of clips) {
			left = Math.max(left, clip.left);
			top = Math.max(top, clip.top);
			right = Math.min(right, clip.right);
			bottom = Math.min(bottom, clip.bottom);
		}
		return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
	};

	const checkUncovered = (name, element, box, heights) => {
		for (const down of heights) {
			const front = document.elementFromPoint(box.left + box.width / 2, box.top + box.height * down);
			if (!element.contains(front)) return faults.push(name + " is covered by " + front?.outerHTML.slice(0, 80));
		}
	};

	const checkWhole = (name, element) => {
		const box = element.getBoundingClientRect();
		const shown = shownPart(element);
		if (box.height == 0) return faults.push(name + " is hidden");
		if (shown.height < box.height - slack || shown.width < box.width - slack) {
			const size = (b) => Math.round(b.width) + "x" + Math.round(b.height);
			return faults.push(name + " shows " + size(shown) + " of " + size(box));
		}
		checkUncovered(name, element, box, [0.2, 0.5, 0.8]);
	};

	const words = $("#lesson .card-text");
	if (words.scrollHeight > words.clientHeight + slack) faults.push("the card's text is cut off");
	checkWhole("the card's text", words);
`

// subjectScript goes on with a step's subject. It takes the panel's id and the number of marked lines.
const subjectScript = `
	const [id, lineCount] = [%s, %d];

	// A tab may be longer than the screen, and then its marked lines are what must show.
	const panel = document.getElementById(id);
	if (!panel.closest(".pointed")) faults.push("the panel is not pointed at");
	if (!panel.matches(".tabbed, #stage")) checkWhole("the panel", panel);
	else if (shownPart(panel).height < 100) faults.push("the panel is out of view");
	else if (id == "stage") checkUncovered("the character", panel, panel.getBoundingClientRect(), [0.5]);

	if (!panel.matches("#stage, #timeline") && !$(".presenting")) {
		const gap = panel.getBoundingClientRect().top - $("#lesson").getBoundingClientRect().bottom;
		if (gap > slack) faults.push("the panel is not directly under the text");
	}

	const marked = document.querySelectorAll("[data-marked]");
	if ($("[data-line-missing]") || marked.length != lineCount) {
		faults.push(marked.length + " lines are marked, want " + lineCount);
	}
	for (const line of marked) checkWhole("the line “" + line.textContent.slice(0, 40) + "”", line);
	return faults;
`

// sightFaults lists what keeps a reader from seeing the step that is open.
func (t *tab) sightFaults(step course.Step) []string {
	t.Helper()
	return ask[[]string](t, sightScript+subjectScript, quoted(string(step.Panel)), len(step.Lines))
}

// exerciseFaults is the same for an exercise, which needs the character and the keys on the screen.
func (t *tab) exerciseFaults() []string {
	t.Helper()
	return ask[[]string](t, sightScript+`
		checkWhole("the keys and actions", $(".dock"));
		checkUncovered("the character", $("#stage"), $("#stage").getBoundingClientRect(), [0.5]);
		return faults;`)
}

// awaitStep waits for a step of the course. Both count from 0.
func (t *tab) awaitStep(lesson, step int) {
	t.Helper()
	t.shows("#lesson", fmt.Sprintf("Lesson %d · step %d of", lesson+1, step+1))
}

func TestEveryStepsSubjectIsInView(t *testing.T) {
	testkit.Long(t)
	clickNext := func(p *tab) { p.clickIfShown("lesson-next") } // a script's click scrolls nothing
	screens := []struct {
		name          string
		width, height int64
		flag          string
		next          func(p *tab)
	}{
		{"laptop", 1280, 720, "", clickNext},
		{"phone", 390, 664, "", clickNext},
		{"phone on its side", 844, 340, "", clickNext},
		{"projector", 853, 480, "&present", func(p *tab) { p.press("PageDown") }}, // 1280x720 at 150% zoom
	}
	for _, screen := range screens {
		t.Run(screen.name, func(t *testing.T) {
			p := newTab(t)
			p.resize(screen.width, screen.height)
			_, address := servePage(t)
			p.open(address + "#lesson=" + course.Lessons()[0].Name + screen.flag)

			for n, lesson := range course.Lessons() {
				for i, step := range lesson.Steps {
					p.awaitStep(n, i)
					for _, fault := range p.sightFaults(step) {
						t.Errorf("%s, step %d: %s", lesson.Name, i+1, fault)
					}
					screen.next(p)
				}

				p.awaitStep(n, len(lesson.Steps))
				for _, fault := range p.exerciseFaults() {
					t.Errorf("%s, the exercise: %s", lesson.Name, fault)
				}
				screen.next(p)
			}
		})
	}
}

func TestASubjectOutOfViewIsNoticed(t *testing.T) {
	p := openPage(t, "#lesson=sidestep")
	step := course.Lessons()[course.Find(course.Lessons(), "sidestep")].Steps[0]

	for _, c := range []struct{ want, spoil string }{
		{"is covered by", `.scene { position: fixed; inset: 0; z-index: 9 }`},
		{"shows", `.tab > * { translate: 0 500px }`},
		{"is hidden", `[data-marked] { display: none !important }`},
		{"text is cut off", `.card-text { max-height: 30px }`},
	} {
		p.run(`document.head.insertAdjacentHTML("beforeend", %s)`, quoted(`<style id="spoil">`+c.spoil+`</style>`))
		contains(t, fmt.Sprint(p.sightFaults(step)), c.want)
		p.run(`$("#spoil").remove()`)
	}
	p.seek(0)
	contains(t, fmt.Sprint(p.sightFaults(step)), "0 lines are marked")
}
