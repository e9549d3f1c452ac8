package viz

import (
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

func hasChecks(t *Timeline) bool {
	return len(t.Tape.Results) > 0 || len(t.Tape.Refusals) > 0 || t.Divergence != nil
}

func (c *chart) checks() {
	c.results()
	c.divergence()
	c.refusals()
}

// sign writes a short text whose first letter is over a tick, and returns where it is.
func (c *chart) sign(ink Ink, tick sim.Tick, text string) box {
	x := c.x(tick) - 4
	c.text(ink, smallBold, alignLeft, x, c.middle(), text)
	return box{left: x, top: c.top, right: x + small.width(text) + 3, bottom: c.bottom}
}

func (c *chart) results() {
	tickOf := func(r *scenario.Result) sim.Tick { return r.Tick }
	eachInstant(c, c.Tape.Results, tickOf, func(r *scenario.Result) {
		var sign box
		if r.Passed {
			sign = c.sign(Launch, r.Tick, "✓")
		} else {
			sign = c.sign(Bad, r.Tick, "≠")
		}
		if c.probed(sign) {
			c.probe.hit = Hit{Kind: HitResult, Tick: r.Tick, Result: *r}
		}
	})
}

// failureBadge is where the ruler marks the failing expectation. It is empty if there is none in the window.
func (c *chart) failureBadge() box {
	const radius = 8 // pixels
	if c.Failure == nil || c.x(c.Failure.Tick) < Gutter-1 {
		return box{}
	}
	x := c.x(c.Failure.Tick)
	return box{left: x - radius, top: 1, right: x + radius, bottom: 1 + 2*radius}
}

// failure draws a cross on the ruler, and a line from it through the lanes.
func (c *chart) failure() {
	const arm = 3 // pixels
	badge := c.failureBadge()
	radius := badge.width() / 2
	if radius == 0 {
		return
	}
	x, y := badge.left+radius, badge.top+radius
	c.rect(fill(Panel), badge.left, 0, badge.width(), y, 0) // hides the playhead's tip
	c.line(stroke(Bad, 1.5), x, y, x, c.Height)
	c.circle(fill(Bad), x, y, radius)
	c.line(stroke(Panel, 1.5), x-arm, y-arm, x+arm, y+arm)
	c.line(stroke(Panel, 1.5), x-arm, y+arm, x+arm, y-arm)
	if c.probed(badge) {
		c.probe.hit = Hit{Kind: HitResult, Tick: c.Failure.Tick, Result: *c.Failure}
	}
}

func (c *chart) divergence() {
	if c.Divergence == nil {
		return
	}
	x := c.x(*c.Divergence)
	c.polygon(fill(Ghost), x-5, c.top+1, x+5, c.top+1, x, c.bottom)
	room := box{left: x - 5, top: c.top, right: x + 5, bottom: c.bottom}
	if c.probed(room) {
		c.probe.hit = Hit{Kind: HitDivergence, Tick: *c.Divergence}
	}
}

// refusals writes each refusal's label, unless the one before is in the way.
// Where the game's refusal and a gap in the table are close, the first loses its label so that both marks show.
func (c *chart) refusals() {
	const markWidth = 12   // pixels
	var last *tape.Refusal // it is drawn once the next has shown how much room it has
	tickOf := func(r *tape.Refusal) sim.Tick { return r.Tick }
	eachInstant(c, c.Tape.Refusals, tickOf, func(r *tape.Refusal) {
		if last != nil {
			room := c.x(r.Tick) - c.x(last.Tick)
			isAlike := r.NotModelled == last.NotModelled
			if room < markWidth || isAlike && room < refusalWidth(last) {
				return
			}
			c.refusal(last, room)
		}
		last = r
	})
	if last != nil {
		c.refusal(last, c.Width-c.x(last.Tick)+markWidth)
	}
}

// refusalWidth is the room that a refusal needs for its mark and its label.
func refusalWidth(r *tape.Refusal) float64 {
	if r.NotModelled {
		return small.width(gapSign) + 6
	}
	return small.width("✕ 0x00") + 9
}

const gapSign = "? " + motion.NotModelled

// refusal draws a red cross for the game's own answer, and a question in a dashed frame for a gap in the table.
// Short of room, it leaves out the label.
func (c *chart) refusal(r *tape.Refusal, room float64) {
	hasRoom := room >= refusalWidth(r)
	var sign box
	switch {
	case r.NotModelled && hasRoom:
		sign = c.gap(r.Tick, gapSign)
	case r.NotModelled:
		sign = c.gap(r.Tick, "?")
	case hasRoom:
		sign = c.sign(Bad, r.Tick, crossAnd(r.Code))
	default:
		sign = c.sign(Bad, r.Tick, "✕")
	}
	if c.probed(sign) {
		c.probe.hit = Hit{Kind: HitRefusal, Tick: r.Tick, Refusal: r.Refusal}
	}
}

// crossAnd writes a code after a cross.
func crossAnd(code motion.Code) string {
	// Without a zero-width non-joiner, some fonts turn the x of 0x48 into a times sign.
	return "✕ " + strings.Replace(code.String(), "x", "\u200Cx", 1)
}

// gap is a sign in a dashed frame.
func (c *chart) gap(tick sim.Tick, text string) box {
	width := small.width(text) + 5
	left := c.x(tick) - 6
	frame := box{left: left, top: c.top - 0.5, right: left + width, bottom: c.bottom + 0.5}
	c.rect(stroke(Muted, 1).dashed(2), frame.left, frame.top, width, frame.bottom-frame.top, 3)
	c.text(Text, small, alignLeft, left+3, c.middle(), text)
	return frame
}

// probedTick is the tick of the run that is nearest to the probe.
func (c *chart) probedTick() sim.Tick {
	nearest := sim.Tick(c.tickAt(c.probe.x, c.Width) + 0.5)
	return min(max(nearest, 0), c.Tape.End)
}
