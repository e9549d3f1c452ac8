package scenario

import (
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

func readTime(w *words, word string) sim.Tick {
	digits := strings.TrimRight(keyword(word), "ms")
	unit := keyword(word)[len(digits):]
	if ahead := *w; unit == "" {
		if unit = ahead.accept("s", "ms"); unit != "" {
			w.end = ahead.end
		}
	}
	seconds, err := text.Number(digits)
	if unit == "ms" {
		seconds, err = text.Count(digits)
		seconds /= 1000
	}
	switch {
	case err != nil && unit == "ms":
		w.check(err)
	case err != nil || unit != "" && unit != "s" && unit != "ms":
		w.failf("%s is not a time; write it like 1.5, 1.5s or 1500ms", text.Quote(word))
	case seconds < 0:
		w.failf("a time cannot be negative")
	case seconds > MaxTick.Seconds():
		w.failf("the time is past the limit of 4 hours (%v s)", MaxTick.Seconds())
	default:
		return sim.TickAt(seconds)
	}
	return 0
}

// readRules parses a word at a time, so that a fault is reported at its word.
func readRules(w *words) (rules motion.Rules) {
	soFar := ""
	for word := w.need("the name of the rules"); word != ""; word = w.next() {
		var err error
		rules, err = motion.ParseRules(soFar + word)
		w.check(err)
		soFar = rules.String() + " "
	}
	return rules
}

func readChange(w *words) sim.Change {
	setting := oneOf(w, "setting", sim.AllSettings())
	word := w.need("the value")
	if on, known := text.Bool(strings.ToLower(word)); known && !setting.Numeric() && setting.Words()[0] == "off" {
		word = map[bool]string{false: "off", true: "on"}[on]
	}
	for _, option := range setting.Words() {
		if strings.EqualFold(option, word) {
			return setting.ToWord(option)
		}
	}
	if setting == sim.Lag {
		word = strings.TrimSuffix(strings.ToLower(word), "ms")
	}
	x, err := text.Count(word)
	if setting == sim.RunRate || setting == sim.Burden {
		x, err = text.Number(word)
	}
	if _, notNumber := text.Number(word); len(setting.Words()) > 0 && (notNumber != nil || !setting.Numeric()) {
		err = text.Unknown("value for "+setting.String(), word, setting.Words())
	} else if x < 0 {
		x = -2 // out of range, where -1 would stand for the setting's word
	}
	w.check(err)
	change := setting.To(float32(x))
	if w.check(change.Validate()); setting == sim.Lag {
		w.accept("ms")
	}
	return change
}

func readEvent(w *words, tick sim.Tick) sim.Event {
	word := keyword(w.need("the event"))
	verb := slices.Index(timedWords[:len(verbs)], word)
	if verb < 0 {
		w.check(text.Unknown("event", word, timedWords))
		return sim.Event{}
	}
	e := sim.Event{Tick: tick, Verb: verbs[verb]}
	switch e.Verb {
	case sim.Down, sim.Up, sim.Tap:
		e.Control = oneOf(w, "control", controls)
	case sim.Do, sim.Server:
		var err error
		e.Command, err = motion.ParseCommand(w.need("the command"))
		w.check(err)
		if e.Speed = 1; w.more() {
			e.Speed = w.number("the speed")
		}
	case sim.Set:
		e.Change = readChange(w)
	case sim.Teleport:
		e.X, e.Y = w.number("x"), w.number("y")
	default:
	}
	w.check(e.Validate())
	return e
}

func readExpect(w *words, tick sim.Tick) Expect {
	f, err := field.Parse(w.need("the field"))
	if w.check(err); err != nil {
		return Expect{}
	}
	word := w.need("the expected value")
	value, err := f.Read(word)
	w.check(err)
	e := Expect{Tick: tick, Field: f.Path, Value: value.String()}
	if value.Numeric() {
		// Keep the decimals as written: they set the tolerance.
		places := -1
		if point := strings.IndexAny(word, ".,"); point >= 0 && !strings.ContainsAny(word, "eE") {
			places = min(len(word)-point-1, 20)
		}
		e.Value = strconv.FormatFloat(value.Number, 'f', places, 64)
	}
	if w.accept("within") != "" {
		within := w.number("the tolerance")
		if e.Within = decimal(float64(within)); within < 0 {
			w.failf("a tolerance cannot be negative")
		} else if !value.Numeric() {
			w.failf("%s is not a number, so it takes no tolerance", f.Path)
		}
	}
	return e
}
