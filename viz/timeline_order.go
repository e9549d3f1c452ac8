package viz

import (
	"sort"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// textGap is the room around a text in the lane of orders, in pixels.
const textGap = 4

func hasOrders(t *Timeline) bool {
	return len(t.Tape.Orders) > 0 || len(t.Tape.Sticks) > 0
}

// orders draws orders and sticks. One lane holds both, since either ends the other.
func (c *chart) orders() {
	orders := c.Tape.Orders
	orderSpan := func(i int) (from, to sim.Tick) { return orders[i].From, orders[i].To }
	c.sweep(len(orders), orderSpan, c.order)

	sticks := c.Tape.Sticks
	stickSpan := func(i int) (from, to sim.Tick) { return sticks[i].From, sticks[i].To }
	c.sweep(len(sticks), stickSpan, func(i int) { c.stick(sticks[i]) })
}

// orderBar is where the parts of an order are drawn.
type orderBar struct {
	box
	openingWait box     // before its first turn, if it has to wait then
	laterWait   box     // the last of any others
	limit       float64 // where the next thing in the lane begins
}

// order draws a bar that is filled while the order moves the body, and hollow while it waits for pending_motions.
func (c *chart) order(index int) {
	order := c.Tape.Orders[index]
	ink := Turn
	if isMove(order.Type) {
		ink = Forward
	}
	height := c.bottom - c.top
	bar := orderBar{box: c.stretch(order.From, order.To, c.top, c.bottom), limit: c.nextInLane(index)}
	c.rect(fill(ink).faded(0.35), bar.left, c.top, bar.width(), height, 0)

	isOnWait := false
	c.eachSpan(waitsIn(c.Tape.Waits, order.Span), func(wait tape.Span) {
		hollow := c.stretch(max(wait.From, order.From), min(wait.To, order.To), c.top, c.bottom)
		c.rect(fill(Panel), hollow.left, c.top, hollow.width(), height, 0)
		c.rect(stroke(ink, 1).faded(0.7), hollow.left, c.top, hollow.width(), height, 0)
		isOnWait = isOnWait || c.probed(hollow)
		if wait.From <= order.From {
			bar.openingWait = hollow
		} else {
			bar.laterWait = hollow
		}
	})
	c.rect(fill(ink), bar.left, c.top, 2, height, 0) // separates it from an order that it replaces

	described := bar.box
	described.right = max(bar.right, c.describeOrder(order, bar))
	if c.probed(described) {
		c.probe.hit = Hit{Kind: HitOrder, Tick: order.From, Span: order.Span, Order: order, IsWaiting: isOnWait}
	}
}

// waitKey explains the hollow part of an order's bar, if the run has one.
func (c *chart) waitKey() {
	const sample = 20 // pixels
	if len(c.Tape.Waits) > 0 {
		c.rect(stroke(Turn, 1).faded(0.7), Gutter, c.middle()-5, sample, 10, 0)
		c.text(Muted, small, alignLeft, Gutter+sample+textGap, c.middle(), "an order waits for pending_motions")
	}
}

// waitsIn is the waits that take up some of a span.
func waitsIn(waits []tape.Span, span tape.Span) []tape.Span {
	first := sort.Search(len(waits), func(i int) bool { return waits[i].To > span.From })
	rest := waits[first:]
	count := sort.Search(len(rest), func(i int) bool { return rest[i].From >= span.To })
	return rest[:count]
}

// nextInLane is the pixel at which the order or stick after an order begins, or else the right edge.
func (c *chart) nextInLane(index int) float64 {
	orders, sticks := c.Tape.Orders, c.Tape.Sticks
	next := c.Width
	if index+1 < len(orders) {
		next = min(next, c.x(orders[index+1].From))
	}
	stick := sort.Search(len(sticks), func(i int) bool { return sticks[i].From >= orders[index].To })
	if stick < len(sticks) {
		next = min(next, c.x(sticks[stick].From))
	}
	return next
}

// describeOrder writes an order's name and how it ended, and returns where its words end.
// A turn is often shorter than its name, so the words may run on past the bar. The ending matters most.
func (c *chart) describeOrder(order tape.Order, bar orderBar) (right float64) {
	ending, ink := endingOf(order)
	lastEndingX := bar.limit - small.width(ending) - textGap

	nameEnd := c.nameOrder(order, bar, lastEndingX)
	if bar.laterWait.left > nameEnd {
		c.nameWait(bar.laterWait, lastEndingX)
	}

	if ending == "" || nameEnd > lastEndingX {
		return nameEnd
	}
	x := min(max(nameEnd, bar.right)+textGap, lastEndingX)
	c.text(ink, smallBold, alignLeft, x, c.middle(), ending)
	return x + small.width(ending)
}

// nameOrder writes the longest name that fits before a limit, after the opening wait if it can, and returns its end.
func (c *chart) nameOrder(order tape.Order, bar orderBar, limit float64) (right float64) {
	start := max(bar.left, Gutter)
	for _, name := range namesOf(order) {
		width := textGap + small.width(name)
		if start+width+textGap > limit {
			continue
		}
		afterWait := max(bar.openingWait.right, start)
		if afterWait+width+textGap <= limit {
			c.nameWait(bar.openingWait, limit)
			start = afterWait
		}
		c.text(Text, small, alignLeft, start+textGap, c.middle(), name)
		return start + width
	}
	return start
}

func (c *chart) nameWait(wait box, limit float64) {
	wait.right = min(wait.right, limit)
	c.nameBar(wait, Muted, "waits")
}

// namesOf gives an order's name, and a shorter one for where that does not fit.
func namesOf(order tape.Order) [2]string {
	verb := "turn"
	if isMove(order.Type) {
		verb = "move"
	}
	switch order.Type {
	case sim.MoveToPosition:
		return [2]string{"move to a point", verb}
	case sim.TurnToHeading:
		return [2]string{"turn to a heading", verb}
	default:
		return [2]string{verb + " to " + shorten(order.Target, 24), verb}
	}
}

// endingOf is a tick for success, a cross and the code for anything else, and nothing while the order runs.
func endingOf(order tape.Order) (string, Ink) {
	switch {
	case order.To == tape.Open:
		return "", Text
	case order.Code == motion.OK:
		return "✓", Launch
	default:
		return crossAnd(order.Code), Bad
	}
}

func (c *chart) stick(stick tape.NamedSpan) {
	bar := c.bar(fill(Muted), stick.From, stick.To, c.top, c.bottom)
	name := "stuck to " + stick.Name
	if max(bar.left, Gutter)+textGap+small.width(name) >= bar.right {
		name = "stuck"
	}
	c.nameBar(bar, Panel, name)
	if c.probed(bar) {
		c.probe.hit = Hit{Kind: HitStick, Tick: stick.From, Span: stick.Span, StuckTo: stick.Name}
	}
}
