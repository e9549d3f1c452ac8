package viz

import (
	"slices"
	"sync"
)

// A name beside a bar is nearer to it than to anything else. These are in pixels.
const (
	nearGap = 3
	farGap  = 8
)

// nodeNames finds room for the names of the queue's bars. A name is written whole or not at all.
type nodeNames struct {
	*chart
	bars  []nodeBar
	taken [mostRows][rowCells]bool // by a bar, a name or a line that leads to one
}

// rowCells is how many pieces a row is cut into, to note where it is taken.
const rowCells = 1024

// spareNames saves each frame from allocating.
var spareNames = sync.Pool{New: func() any { return new(nodeNames) }}

func (c *chart) newNodeNames() *nodeNames {
	n := spareNames.Get().(*nodeNames)
	n.chart = c
	n.bars = n.bars[:0]
	clear(n.taken[:c.rows])
	return n
}

func (n *nodeNames) release() {
	n.chart = nil
	spareNames.Put(n)
}

func (n *nodeNames) add(bar nodeBar) {
	n.take(bar.depth, bar.left, bar.right)

	// From far out, a sliver stands for many nodes, and one name would mislead.
	const farOut, sliver = 10, 3 // ticks to a pixel; pixels
	isCrowd := n.To-n.From > farOut*n.Width && bar.width() < sliver
	if !isCrowd && bar.right >= Gutter-nearGap && bar.left <= n.Width {
		n.bars = append(n.bars, bar)
	}
}

// write puts each name on its bar, or else beside it, or else in a free row below.
func (n *nodeNames) write() {
	n.bars = slices.DeleteFunc(n.bars, n.writeOn)
	n.bars = slices.DeleteFunc(n.bars, func(bar nodeBar) bool { return !bar.isInstant && n.writeBeside(bar) })
	n.bars = slices.DeleteFunc(n.bars, func(bar nodeBar) bool { return bar.isInstant && n.writeBeside(bar) })

	// From the right, so that the names form steps and no line has to cross one.
	for _, bar := range slices.Backward(n.bars) {
		n.writeBelow(bar)
	}
}

func (n *nodeNames) writeOn(bar nodeBar) bool {
	left := max(bar.left, Gutter) + nearGap
	right := min(bar.right, n.Width) - nearGap
	for _, f := range [...]font{fontFor(bar.bottom - bar.top), small} {
		if left+nameWidth(f, bar.name) <= right {
			n.text(bar.innerInk, f, alignLeft, left+1, (bar.top+bar.bottom)/2, bar.name)
			return true
		}
	}
	return false
}

func (n *nodeNames) writeBeside(bar nodeBar) bool {
	return n.writeAround(bar, bar.depth, bar.left, bar.right)
}

// writeBelow draws a line from a bar down to its name.
func (n *nodeNames) writeBelow(bar nodeBar) {
	const farthest = 3 // rows
	x := (max(bar.left, Gutter) + min(bar.right, n.Width)) / 2
	last := min(n.rows-1, bar.depth+farthest)
	if bar.isInstant {
		last-- // leaves a row for the name of a node that lasts
	}
	for depth := bar.depth + 1; depth <= last; depth++ {
		if !n.isFree(depth, x-nearGap, x+nearGap) {
			return
		}
		if !n.writeAround(bar, depth, x, x) {
			continue
		}
		top, bottom := n.row(depth)
		n.line(stroke(bar.ink, 1).faded(0.7), x, bar.bottom, x, (top+bottom)/2+3)
		for crossed := bar.depth + 1; crossed <= depth; crossed++ {
			n.take(crossed, x, x)
		}
		return
	}
}

// writeAround writes a bar's name in a row, just after a stretch or else just before it, if either is free.
func (n *nodeNames) writeAround(bar nodeBar, depth int, left, right float64) bool {
	top, bottom := n.row(depth)
	f := fontFor(bottom - top)
	width := nameWidth(f, bar.name)
	after := box{left: right + nearGap, top: top, right: right + nearGap + width, bottom: bottom}
	before := box{left: left - nearGap - width, top: top, right: left - nearGap, bottom: bottom}

	// The bar may have taken a cell that reaches into the gap.
	cell := n.Width / rowCells
	// Below its bar, an instant's name would stand in the way of the line from a node that lasts.
	mayGoBefore := !bar.isInstant || depth == bar.depth
	var room box
	switch {
	case after.right <= n.Width && n.isFree(depth, max(after.left, right+cell), after.right+farGap):
		room = after
		n.text(bar.ink, f, alignLeft, room.left, (top+bottom)/2, bar.name)
	case mayGoBefore && before.left >= Gutter && n.isFree(depth, before.left-farGap, min(before.right, left-cell)):
		room = before
		n.text(bar.ink, f, alignRight, room.right, (top+bottom)/2, bar.name)
	default:
		return false
	}

	n.take(depth, room.left, room.right)
	if n.probed(room) && n.probe.hit.Kind == HitNothing {
		n.hitBar(bar)
	}
	return true
}

// cells is the pieces of a row that a stretch touches.
func (n *nodeNames) cells(depth int, left, right float64) []bool {
	first := n.cellAt(left)
	return n.taken[depth][first : max(n.cellAt(right), first)+1]
}

func (n *nodeNames) cellAt(x float64) int {
	return min(max(int(x/n.Width*rowCells), 0), rowCells-1)
}

func (n *nodeNames) isFree(depth int, left, right float64) bool {
	return !slices.Contains(n.cells(depth, left, right), true)
}

func (n *nodeNames) take(depth int, left, right float64) {
	cells := n.cells(depth, left, right)
	for i := range cells {
		cells[i] = true
	}
}
