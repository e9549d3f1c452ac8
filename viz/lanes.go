package viz

import (
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/wire"
)

// bar draws a stretch of the lane, with its name if that fits.
func (t *Timeline) bar(style Style, from, to sim.Tick, top, bottom float64, nameInk Ink, name string) box {
	start := max(t.x(from), Gutter-8)
	b := box{start, top, max(min(t.x(to), t.picture.Width+8), start+2.5), bottom}
	radius := 0.0
	if b.right-b.left > 6 {
		radius = 2.5
	}
	t.picture.rect(style, b.left, top, b.right-b.left, bottom-top, radius)
	if x := max(b.left, Gutter) + 4; bottom-top > 9 && name != "" && x+small.width(name) < b.right {
		t.picture.text(nameInk, small, left, x, (top+bottom)/2, name)
	}
	return b
}

func (t *Timeline) spans(spans []tape.Span, visit func(tape.Span)) {
	t.sweep(len(spans), func(i int) (from, to sim.Tick) { return spans[i].From, spans[i].To }, func(i int) { visit(spans[i]) })
}

func instants[T any](t *Timeline, items []T, tickOf func(*T) sim.Tick, visit func(*T)) {
	t.sweep(len(items), func(i int) (from, to sim.Tick) { return tickOf(&items[i]), tickOf(&items[i]) }, func(i int) { visit(&items[i]) })
}

// presses draws the lane's controls. The second of a pair is lower, so that both show when both are held.
func (t *Timeline) presses() {
	for i, c := range t.lane.controls {
		t.spans(t.Tape.Presses[c], func(s tape.Span) {
			style := fill(InkOf(c))
			if i == 1 {
				style.Alpha = 0.8
			}
			t.editable(Hit{Kind: HitPress, Span: s, Control: c}, func(s tape.Span) box {
				return t.bar(style, s.From, s.To, t.top+float64(min(i, 1))*2, t.bottom, Panel, c.String())
			})
		})
	}
}

// editable draws something that can be selected and dragged.
func (t *Timeline) editable(hit Hit, draw func(tape.Span) box) {
	s := hit.Span
	selected := s.First+1 == t.SelectedEvent
	if selected {
		s.From, s.To = t.Selected.From, t.Selected.To
	}
	b := draw(s)
	if selected {
		t.picture.rect(stroke(Text, 1.5), b.left-1.5, b.top-1.5, b.right-b.left+3, b.bottom-b.top+3, 3)
	}
	hit.Span = s
	hit.Tick = s.From
	if t.offer(b, hit) {
		const grip = 5
		if wide := b.right-b.left > 2*grip; wide && t.probe.x < b.left+grip {
			t.probe.hit.Edge = StartEdge
		} else if s.First != s.Last && t.probe.x > b.right-grip && (wide || t.probe.x > b.right) {
			t.probe.hit.Edge = EndEdge
		}
	}
}

func (t *Timeline) air() {
	t.spans(t.Tape.Air, func(s tape.Span) {
		b := t.bar(fill(Launch).faded(0.25), s.From, s.To, t.top, t.bottom, Text, "in the air")
		t.offer(b, Hit{Kind: HitAir, Tick: s.From, Span: s})
	})
}

func (t *Timeline) holdKey() {
	t.spans(t.Tape.Running, func(s tape.Span) {
		b := t.bar(fill(Rule), s.From, s.To, t.top, t.bottom, Text, "Run")
		t.offer(b, Hit{Kind: HitRunning, Tick: s.From, Span: s})
	})
}

// lives visits the nodes in the window, with each one's place in the whole run.
func (t *Timeline) lives(visit func(serial int, life *sim.Life, popped sim.Tick)) {
	done, queued := t.Tape.Nodes[sim.Mover], t.Tape.Queued
	t.sweep(len(done), func(i int) (from, to sim.Tick) { return done[i].Pushed, done[i].Popped }, func(i int) { visit(i, &done[i], done[i].Popped) })
	for i := range queued {
		visit(len(done)+i, &queued[i], t.Tape.End)
	}
}

// InkOfMotion is the colour of the channel that a motion belongs to.
func InkOfMotion(c motion.Command) Ink {
	switch c {
	case motion.WalkForward, motion.WalkBackwards, motion.RunForward:
		return Forward
	case motion.SideStepRight, motion.SideStepLeft:
		return Sidestep
	case motion.TurnRight, motion.TurnLeft:
		return Turn
	case motion.Falling:
		return Launch
	}
	return Muted
}

func (t *Timeline) nodes() {
	const rows = 3
	height := (t.bottom - t.top + 1) / rows
	t.lives(func(serial int, life *sim.Life, popped sim.Tick) {
		top, ink := t.top+height*float64(serial%rows), InkOfMotion(life.Motion)
		if life.JumpError != motion.OK {
			ink = Bad
		}
		t.offer(t.bar(fill(ink), life.Pushed, popped, top, top+height-1, Panel, ""), Hit{Kind: HitNode, Tick: life.Pushed, Life: *life})
	})
}

func (t *Timeline) actions() {
	var turn sim.Tick // an action's bar starts when the one before it ends
	t.lives(func(_ int, life *sim.Life, popped sim.Tick) {
		if life.Motion.IsAction() && (turn < popped || life.Pushed == popped) {
			b := t.bar(fill(Muted).faded(0.3), max(life.Pushed, turn), popped, t.top, t.bottom, Text, "")
			if name := life.Motion.String(); b.right-b.left > small.width(name)+12 {
				t.picture.text(Text, small, right, min(b.right, t.picture.Width)-4, t.middle(), name)
			}
			turn = popped
			t.offer(b, Hit{Kind: HitNode, Tick: life.Pushed, Life: *life})
		}
	})
	t.spans(t.Tape.Commands, func(s tape.Span) {
		t.editable(Hit{Kind: HitCommand, Span: s}, func(s tape.Span) box {
			x, y := t.x(s.From), t.middle()
			t.picture.add(opPolygon, fill(Text), x-4.5, y, x, y-4.5, x+4.5, y, x, y+4.5)
			return box{x - 4, t.top, x + 4, t.bottom}
		})
	})
}

func (t *Timeline) checks() {
	sign := func(ink Ink, tick sim.Tick, text string) box {
		x := t.x(tick) - 4
		t.picture.text(ink, -small, left, x, t.middle(), text)
		return box{x, t.top, x + small.width(text) + 3, t.bottom}
	}
	instants(t, t.Tape.Results, func(r *scenario.Result) sim.Tick { return r.Tick }, func(r *scenario.Result) {
		ink, mark := Launch, "✓"
		if !r.Passed {
			ink, mark = Bad, "≠"
		}
		t.offer(sign(ink, r.Tick, mark), Hit{Kind: HitResult, Tick: r.Tick, Result: *r})
	})
	if at := t.Divergence; at != nil {
		x := t.x(*at)
		t.picture.add(opPolygon, fill(Ghost), x-5, t.top+1, x+5, t.top+1, x, t.bottom)
		t.offer(box{x - 5, t.top, x + 5, t.bottom}, Hit{Kind: HitDivergence, Tick: *at})
	}
	free := 0.0 // where the last code ends
	instants(t, t.Tape.Refusals, func(r *tape.Refusal) sim.Tick { return r.Tick }, func(r *tape.Refusal) {
		if t.x(r.Tick) > free {
			b := sign(Bad, r.Tick, "✕ "+strings.Replace(r.Code.String(), "x", "\u200Cx", 1)) // a non-joiner, or some fonts set a times sign
			free = b.right + 4
			t.offer(b, Hit{Kind: HitRefusal, Tick: r.Tick, Refusal: r.Refusal})
		}
	})
}

func (t *Timeline) messages() {
	instants(t, t.Tape.Messages, func(m *tape.Message) sim.Tick { return m.Tick }, func(m *tape.Message) {
		ink, top, bottom := Observer, t.middle()+0.5, t.bottom
		if kind, _ := wire.KindOf(m.Bytes); kind.FromClient() {
			ink, top, bottom = Muted, t.top, t.middle()+1
		}
		t.offer(t.bar(fill(ink), m.Tick, m.Tick, top, bottom, Panel, ""), Hit{Kind: HitMessage, Tick: m.Tick, Message: m.Message})
	})
}
