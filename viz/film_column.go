package viz

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// The column's layout, in pixels.
const (
	filmColumnLeft  = filmStageWidth + filmMargin
	filmColumnRight = filmWidth - filmMargin
	filmColumnWidth = filmColumnRight - filmColumnLeft
	filmKeysTop     = 32
	filmHoldKeyTop  = 134
	filmQueueTop    = 182
	filmRowHeight   = 22
)

// filmNodes is how many nodes are named.
const filmNodes = 12

// filmKeys lays the controls out as the page's keypad does. They have no letters, which depend on the keyboard.
var filmKeys = [][]sim.Control{
	{sim.Autorun, sim.Forward},
	{sim.TurnLeft, sim.Stop, sim.TurnRight, sim.Shift},
	{sim.StrafeLeft, sim.Backward, sim.StrafeRight, sim.Jump},
}

var filmKeyNames = map[sim.Control]string{
	sim.Backward:    "back",
	sim.TurnLeft:    "← turn",
	sim.TurnRight:   "turn →",
	sim.StrafeLeft:  "← strafe",
	sim.StrafeRight: "strafe →",
}

// filmColumn draws the keys, the hold key and the queue of one frame.
type filmColumn struct {
	*Picture
	run    *tape.Tape
	frame  *sim.Frame
	detail *sim.Detail
}

func (c filmColumn) draw() {
	c.keys()
	c.holdKey()
	c.queue()
	c.justDone()
}

func (c filmColumn) keys() {
	const (
		gap    = 4
		width  = (filmColumnWidth - 3*gap) / 4
		height = 28
	)
	c.text(Text, bold, alignLeft, filmColumnLeft, filmKeysTop-14, "Keys")
	if c.detail.Charging {
		c.text(Launch, normal, alignRight, filmColumnRight, filmKeysTop+height/2, "charge "+Fixed(c.frame.JumpCharge, 2))
	}
	for row, controls := range filmKeys {
		for place, control := range controls {
			left := float64(filmColumnLeft + place*(width+gap))
			top := float64(filmKeysTop + row*(height+gap))
			name := cmp.Or(filmKeyNames[control], control.String())
			room := box{left: left, top: top, right: left + width, bottom: top + height}
			c.keycap(room, name, InkOf(control), c.isLit(control))
		}
	}
}

// isLit reports whether a control is held. A tap shows for its one tick.
func (c filmColumn) isLit(control sim.Control) bool {
	if control == sim.Autorun && c.frame.Autorun {
		return true
	}
	tick := c.frame.Tick
	presses := tape.UpTo(c.run.Presses[control], tick, func(press *tape.Span) sim.Tick { return press.From })
	if len(presses) == 0 {
		return false
	}
	last := presses[len(presses)-1]
	return tick < last.To || tick == last.From
}

func (c filmColumn) keycap(b box, name string, ink Ink, isLit bool) {
	x := (b.left + b.right) / 2
	y := (b.top + b.bottom) / 2
	c.rect(stroke(Rule, 1), b.left+0.5, b.top+0.5, b.width()-1, b.bottom-b.top-1, 5)
	if isLit {
		c.rect(fill(ink), b.left, b.top, b.width(), b.bottom-b.top, 5)
		c.text(Panel, bold, alignCentre, x, y, name)
	} else {
		c.text(Muted, normal, alignCentre, x, y, name)
	}
}

func (c filmColumn) holdKey() {
	const (
		width  = 66
		height = 24
	)
	c.text(Text, bold, alignLeft, filmColumnLeft, filmHoldKeyTop+height/2, "Hold key")
	for i, key := range []motion.HoldKey{motion.KeyNone, motion.KeyRun} {
		left := float64(filmColumnLeft + (i+2)*(width+4))
		room := box{left: left, top: filmHoldKeyTop, right: left + width, bottom: filmHoldKeyTop + height}
		c.keycap(room, key.String(), Text, c.frame.Raw.HoldKey == key)
	}
}

// queue lists the nodes, head first. Of too many it shows the head, which is playing, and the newest.
func (c filmColumn) queue() {
	length := len(c.frame.PendingMotions)
	c.text(Text, bold, alignLeft, filmColumnLeft, filmQueueTop-4, "pending_motions")
	if length == 0 {
		c.text(Muted, normal, alignRight, filmColumnRight, filmQueueTop-4, "empty")
		return
	}
	c.text(Muted, normal, alignRight, filmColumnRight, filmQueueTop-4, fmt.Sprintf("%d, head first", length))

	top := float64(filmQueueTop + 8)
	c.node(0, top)
	top += filmRowHeight
	hidden := max(length-filmNodes, 0)
	if hidden > 0 {
		c.text(Muted, small, alignCentre, filmColumnLeft+filmColumnWidth/2, top+7, fmt.Sprintf("%d more", hidden))
		top += 16
	}
	for place := 1 + hidden; place < length; place++ {
		c.node(place, top)
		top += filmRowHeight
	}
}

// node draws one row. The head's fills up as its clips play.
func (c filmColumn) node(place int, top float64) {
	const height = filmRowHeight - 3
	node := c.frame.PendingMotions[place]
	clips := c.frame.PendingAnimations[place].Count
	ink := InkOfMotion(node.Motion)
	if node.JumpError != motion.OK {
		ink = Bad
	}

	c.rect(fill(ink).faded(0.08), filmColumnLeft, top, filmColumnWidth, height, 3)
	if place == 0 && clips > 0 {
		played := (float64(c.detail.ClipsEnded) + float64(c.detail.Progress)) / float64(clips)
		c.rect(fill(ink), filmColumnLeft, top+height-2, filmColumnWidth*min(played, 1), 2, 0)
	}

	facts := c.describeNode(place)
	room := filmColumnWidth - small.width(facts) - 16
	name := shorten(node.Motion.String(), int(room/bold.width("n")))
	c.text(ink, bold, alignLeft, filmColumnLeft+6, top+height/2, name)
	c.text(Muted, small, alignRight, filmColumnRight-6, top+height/2, facts)
}

// describeNode says whether a node refuses a jump, how many clips it waits for, and how their length is known.
func (c filmColumn) describeNode(place int) string {
	var facts []string
	if c.frame.PendingMotions[place].JumpError != motion.OK {
		facts = append(facts, "no jump")
	}
	clips := c.frame.PendingAnimations[place].Count
	if clips == 1 {
		facts = append(facts, "1 clip")
	} else {
		facts = append(facts, fmt.Sprintf("%d clips", clips))
	}

	if place >= len(c.detail.Nodes) { // the detail of a very long queue is cut short
		if clips > 0 {
			facts = append(facts, "may be estimated")
		}
		return strings.Join(facts, " · ")
	}
	basis := c.detail.Nodes[place].Basis
	if basis == sim.BasisEstimated || (clips > 0 && basis != "") {
		facts = append(facts, basis)
	}
	return strings.Join(facts, " · ")
}

// justDone names the nodes that have lately left. Many come and go within one tick, and show only here.
func (c filmColumn) justDone() {
	const (
		lately = sim.Second / 2
		most   = 3
	)
	done := tape.UpTo(c.run.Nodes[sim.Mover], c.frame.Tick, func(n *tape.Node) sim.Tick { return n.Popped })
	var names []string
	for _, node := range slices.Backward(done) {
		if c.frame.Tick-node.Popped >= lately || len(names) == most {
			break
		}
		names = append(names, node.Motion.String())
	}
	if len(names) > 0 {
		words := shorten("just done: "+strings.Join(names, ", "), 46)
		c.text(Muted, small, alignLeft, filmColumnLeft, filmStageHeight-15, words)
	}
}
