package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// The words of a server's order.
const (
	asForwardWord = "as-forward"
	stickyWord    = "sticky"
	flagsWord     = "flags"
)

// orderVerbs has retail's names for the orders too, since those are what people know.
var orderVerbs = map[string]sim.Verb{
	"move-to": sim.MoveTo, "moveto": sim.MoveTo, "movetoobject": sim.MoveTo, "movetoposition": sim.MoveTo,
	"turn-to": sim.TurnTo, "turnto": sim.TurnTo, "turntoobject": sim.TurnTo, "turntoheading": sim.TurnTo,
}

// notEvents are words that people try, since the page and the docs use them, with what to write instead.
var notEvents = map[string]string{
	"use":    `write "server move-to NAME use"`,
	"attack": `write "request", and then the server's answer, such as "server move-to NAME charge"`,
	"cast":   `write "request", and then the server's answers, such as "server MagicBlast 2" and "server Ready"`,
	"charge": `write "server move-to NAME charge"`,
	"move":   `write "server move-to", with a hyphen, or press a key, as in "down forward"`,
	"turn":   `write "server turn-to", with a hyphen, or press a key, as in "down turn-left"`,
	"stick":  `it comes with a motion, as in "server SlashMed sticky NAME"`,
}

func refuseIfNotAnEvent(w *words, word string) {
	advice, found := notEvents[word]
	if found {
		w.failf("%q is not an event of its own; %s", word, advice)
	}
}

// readServerEvent reads what follows "server".
func readServerEvent(w *words, event *sim.Event) {
	verb, isOrder := orderVerbs[keyword(w.peek())]
	if isOrder {
		w.next()
		event.Verb = verb
		readGoal(w, event)
		event.Options = readOptions(w)
		return
	}

	if _, found := notEvents[keyword(w.peek())]; found {
		refuseIfNotAnEvent(w, keyword(w.next()))
	}
	readMotion(w, event)
	for {
		switch keyword(w.peek()) {
		case asForwardWord:
			w.next()
			event.AsForward = true
		case stickyWord:
			w.next()
			event.Target = w.need("the name of the target to stick to")
		default:
			return
		}
	}
}

// readGoal reads a target's name, or else a point or a heading.
func readGoal(w *words, event *sim.Event) {
	switch {
	case event.Verb == sim.MoveTo && startsWithPair(w):
		w.next()
		w.failf(`write a point as two numbers with a space between, as in "server move-to 3 4"`)
	case !startsWithTime(w.peek()):
		event.Target = w.need("what to move or turn to")
	case event.Verb == sim.TurnTo:
		event.Heading = w.number("the heading")
	default:
		event.X = w.number("x")
		event.Y = w.number("y")
	}
}

// startsWithPair reports whether a point comes next as "(3, 4)" or "3,4". Before another number, "3,4" is a decimal.
func startsWithPair(w *words) bool {
	ahead := *w
	first := ahead.next()
	if strings.HasPrefix(first, "(") {
		return true
	}
	hasInnerComma := strings.Contains(strings.Trim(first, ","), ",")
	return startsWithTime(first) && hasInnerComma && ahead.next() == ""
}

// readOptions reads the rest of an order's line.
func readOptions(w *words) sim.Options {
	var options sim.Options
	for typed := w.next(); typed != ""; typed = w.next() {
		word := keyword(typed)
		preset := slices.Index(names(sim.AllPresets()), word)
		option := slices.Index(names(sim.AllOptions()), word)
		switch {
		case preset >= 0 && options.Preset != sim.NoPreset:
			w.failf("the order already has the preset %v", options.Preset)
		case preset >= 0:
			options.Preset = sim.AllPresets()[preset]
		case option >= 0:
			options = options.With(sim.AllOptions()[option], w.number("the value of "+word))
		case word == flagsWord:
			options = options.WithFlags(readFlags(w))
		case strings.HasPrefix(word, "+") || strings.HasPrefix(word, "-"):
			options = options.Switched(readFlagName(w, word[1:]), word[0] == '+')
		case slices.Contains(sim.FlagNames(), word):
			w.failf("a flag needs a sign: +%s or -%[1]s", word)
		default:
			w.check(text.Unknown("option", word, slices.Concat(names(sim.AllPresets()), names(sim.AllOptions()), []string{flagsWord})))
		}
	}
	return options
}

func readFlags(w *words) motion.Flags {
	word := w.need("the value of flags")
	flags, err := strconv.ParseUint(word, 0, 32)
	if err != nil {
		w.failf("%s is not a set of flags, such as 0x1EE0F", text.Quote(word))
	}
	return motion.Flags(flags)
}

func readFlagName(w *words, name string) motion.Flags {
	bit := slices.Index(sim.FlagNames(), name)
	if bit < 0 {
		w.check(text.Unknown("flag", name, sim.FlagNames()))
		return 0
	}
	return 1 << bit
}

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
