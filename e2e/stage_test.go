package e2e

import "testing"

// noteStageTexts keeps, in window.stageTexts, each text of the stage's last painting with its true place in the page.
const noteStageTexts = `
	const { setTransform, fillText } = CanvasRenderingContext2D.prototype;
	CanvasRenderingContext2D.prototype.setTransform = function (...args) {
		if (this.canvas.id === "stage") window.stageTexts = [];
		setTransform.apply(this, args);
	};
	CanvasRenderingContext2D.prototype.fillText = function (words, x, y) {
		if (this.canvas.id === "stage") {
			const ink = this.measureText(words), own = this.canvas.getBoundingClientRect();
			const view = this.getTransform();
			[own.x, own.y] = [own.x + view.e / view.a, own.y + view.f / view.d];
			window.stageTexts.push({
				words,
				left: own.left + x - ink.actualBoundingBoxLeft, right: own.left + x + ink.actualBoundingBoxRight,
				top: own.top + y - ink.actualBoundingBoxAscent, bottom: own.top + y + ink.actualBoundingBoxDescent,
			});
		}
		fillText.call(this, words, x, y);
	};`

// stageTextsAreApart holds if no text of the stage lies over another, or under its buttons.
const stageTextsAreApart = `window.stageTexts.every((a, i) => [$(".zoom").getBoundingClientRect(), ...window.stageTexts.slice(0, i)]
	.every((b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top))`

func TestPointersKeepClearOfEachOtherAndTheZoom(t *testing.T) {
	p := openPage(t, "")
	p.beforeLoad(noteStageTexts)
	p.reload()
	p.resize(1280, 720)

	p.load(`set terrain platforms
target guard 0 55
target friend 80 15
0 place 40 35 0
0 down forward
1 end`)
	p.seek(10)
	p.await(`["guard", "friend", "step", "terrace", "platform"].every((name) =>
		window.stageTexts.some((text) => text.words.startsWith(name) && text.words.endsWith("m away")))`)
	p.await(stageTextsAreApart)
}

func TestThreeViewsStandSideBySideUntilOverlaid(t *testing.T) {
	p := openPage(t, "")
	p.beforeLoad(noteStageTexts)
	p.reload()
	p.load("set server-copy whole-state\nset observer on\n0 down forward\n2 end")
	p.seek(30)

	for _, size := range [][2]int64{{1280, 720}, {390, 664}} {
		p.resize(size[0], size[1])
		p.await(`["The player", "The server's copy", "Another player sees"].every((name, i) => window.stageTexts.some((text) =>
			text.words === name && Math.floor(3 * text.left / $("#stage").clientWidth) === i))`)
		p.await(stageTextsAreApart)
	}
	p.click("overlay")
	p.await(`["server", "observer"].every((name) => window.stageTexts.some((text) => text.words === name))`)
}
