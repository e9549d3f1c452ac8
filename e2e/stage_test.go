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
			window.stageTexts.push({
				words,
				left: own.left + x - ink.actualBoundingBoxLeft, right: own.left + x + ink.actualBoundingBoxRight,
				top: own.top + y - ink.actualBoundingBoxAscent, bottom: own.top + y + ink.actualBoundingBoxDescent,
			});
		}
		fillText.call(this, words, x, y);
	};`

func TestPointersKeepClearOfWhatLiesOverTheStage(t *testing.T) {
	p := openPage(t, "")
	p.beforeLoad(noteStageTexts)
	p.reload()
	p.resize(1280, 720)

	// The terrain lies beyond the keypad, and the targets beyond the card and the side view.
	p.load(`note This card covers a corner.
set terrain platforms
target guard 0 55
target friend 80 15
0 place 40 35 0
0 down forward
1 end`)
	p.seek(10)
	p.await(`["guard", "friend", "step", "terrace", "platform"].every((name) =>
		window.stageTexts.some((text) => text.words.startsWith(name) && text.words.endsWith("m away")))`)
	p.await(`((covers) => window.stageTexts.every((a, i) => [...covers, ...window.stageTexts.slice(0, i)].every((b) =>
		a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top)))(
		[".card", ".keypad", ".actions", "#side", ".zoom"].map((selector) => $(selector).getBoundingClientRect()))`)
}
