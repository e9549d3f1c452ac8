package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

const targetWord = "target"

var targetVerbs = []sim.Verb{sim.TargetMoves, sim.TargetTeleports, sim.TargetLeaves}

// targetUse is an event that names a target, which may be declared further down.
type targetUse struct {
	event, line int
}

// readTarget reads the line that declares a target.
func (p *parser) readTarget(w *words) {
	name := w.need("the target's name")
	w.check(sim.NewTarget(name, 0, 0).Validate())
	if p.indexOfTarget(name) >= 0 {
		w.failf("there is already a target called %s", text.Quote(name))
	}
	if slices.Contains(names(targetVerbs), keyword(w.peek())) {
		w.failf("this needs a time before it, as in \"1.5 target %s %s\"", name, keyword(w.peek()))
	}

	x := w.number("x")
	y := w.number("y")
	target := sim.NewTarget(name, x, y)
	for size := w.accept("radius", "height"); size != ""; size = w.accept("radius", "height") {
		if size == "radius" {
			target.Radius = w.number("the radius")
		} else {
			target.Height = w.number("the height")
		}
	}
	w.check(target.Validate())
	if len(p.Targets) == sim.MaxTargets {
		w.failf("the scenario has more than the limit of %d targets", sim.MaxTargets)
	}
	p.Targets = append(p.Targets, target)
}

func (p *parser) indexOfTarget(name string) int {
	return slices.IndexFunc(p.Targets, func(t sim.Target) bool { return strings.EqualFold(t.Name, name) })
}

// readTargetEvent reads what a target does.
func readTargetEvent(w *words, tick sim.Tick) sim.Event {
	event := sim.Event{Tick: tick, Target: w.need("the target's name")}
	if startsWithTime(w.peek()) {
		w.failf("a target is declared on a line that has no time; with one, it moves, teleports or leaves")
	}
	event.Verb = oneOf(w, "target's event", targetVerbs)
	if event.Verb != sim.TargetLeaves {
		event.X = w.number("x")
		event.Y = w.number("y")
	}
	w.check(event.Validate())
	return event
}

// finishTargets checks that each event's target is declared, and spells its name as the declaration does.
func (p *parser) finishTargets() error {
	for _, use := range p.targetUses {
		event := &p.Events[use.event]
		index := p.indexOfTarget(event.Target)
		if index < 0 {
			const format = "there is no target called %s; declare it with a line like \"target %s 3 4\""
			cause := fmt.Sprintf(format, text.Quote(event.Target), p.nameToSuggest(event.Target))
			if nearest := text.Nearest(event.Target, p.targetNames()); nearest != "" {
				cause = fmt.Sprintf("there is no target called %s; did you mean %q?", text.Quote(event.Target), nearest)
			}
			return &Error{Line: use.line, Column: 1, Cause: cause}
		}
		event.Target = p.Targets[index].Name
	}
	return nil
}

func (p *parser) nameToSuggest(name string) string {
	if sim.NewTarget(name, 0, 0).Validate() != nil {
		return "guard"
	}
	return name
}

func (p *parser) targetNames() []string {
	var all []string
	for _, target := range p.Targets {
		all = append(all, target.Name)
	}
	return all
}
