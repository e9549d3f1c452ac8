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

// maxDecimals is how many decimal places of an expected value are kept.
const maxDecimals = 20

// cutTime separates the time that starts with word into its amount and its unit. The unit may be the next word.
func cutTime(w *words, word string) (amount, unit string) {
	spelled := keyword(word)
	amount = strings.TrimRight(spelled, "ms")
	unit = spelled[len(amount):]
	if unit == "" {
		start := w.start
		unit = w.accept("s", "ms")
		w.start = start // a fault is reported at the number, not at its unit
	}
	return amount, unit
}

// readTime reads the time that starts with word.
func readTime(w *words, word string) sim.Tick {
	amount, unit := cutTime(w, word)

	var seconds float64
	if unit == "ms" {
		milliseconds, err := text.Count(amount)
		w.check(err)
		seconds = milliseconds / 1000
	} else {
		var err error
		seconds, err = text.Number(amount)
		if err != nil || (unit != "" && unit != "s") {
			w.failf("%s is not a time; write it like 1.5, 1.5s or 1500ms", text.Quote(word))
		}
	}

	if seconds < 0 {
		w.failf("a time cannot be negative")
	}
	if seconds > MaxTick.Seconds() {
		w.failf("the time is past the limit of 4 hours (%v s)", MaxTick.Seconds())
	}
	if w.err != nil {
		return 0
	}
	return sim.TickAt(seconds)
}

// readRules parses a word at a time, so that a fault is reported at its word.
func readRules(w *words) motion.Rules {
	var rules motion.Rules
	soFar := ""
	for word := w.need("the name of the rules"); word != ""; word = w.next() {
		name, _, _ := strings.Cut(strings.ReplaceAll(word, "+", ","), ",")
		if isQuirk(name) {
			w.checkSign(word) // without its minus sign, a quirk is switched on
		}

		var err error
		rules, err = motion.ParseRules(soFar + word)
		w.check(err)
		soFar = rules.String() + " "
	}
	return rules
}

func isQuirk(word string) bool {
	return slices.Contains(quirkNames, strings.ToLower(word))
}

// readChange reads a setting and its value, which is one of the setting's words or a number.
func readChange(w *words) sim.Change {
	if w.accept(tableWord) != "" {
		w.failf("the table can only be set on a line that has no time")
	}
	setting := oneOf(w, "setting", sim.AllSettings())
	word := w.needValue("the value")
	if !setting.Numeric() && setting.Words()[0] == "off" {
		word = asOnOrOff(word)
	}
	if setting == sim.CopyMethod && word == "on" {
		w.failf(`the server's copy has two methods, so write "whole-state" or "key-edge"`)
	}
	for _, option := range setting.Words() {
		if strings.EqualFold(option, word) {
			return setting.ToWord(option)
		}
	}

	if setting == sim.Lag {
		word = strings.TrimSuffix(strings.ToLower(word), "ms")
	}
	x, err := settingNumber(setting, word)
	w.check(err)
	if x < 0 {
		x = -2 // Validate must refuse every negative number, but it takes -1 for "auto" or "unlimited"
	}
	change := setting.To(float32(x))
	w.check(change.Validate())
	if setting == sim.Lag {
		w.accept("ms")
	}
	return change
}

// asOnOrOff turns any word for yes or no into "on" or "off", and leaves other words alone.
func asOnOrOff(word string) string {
	on, known := text.Bool(strings.ToLower(word))
	switch {
	case !known:
		return word
	case on:
		return "on"
	default:
		return "off"
	}
}

// settingNumber reads a value that is none of the setting's words.
func settingNumber(setting sim.Setting, word string) (float64, error) {
	x, err := text.Number(word)
	if len(setting.Words()) > 0 && (err != nil || !setting.Numeric()) {
		return 0, text.Unknown("value for "+setting.String(), word, setting.Words())
	}
	if setting == sim.RunRate || setting == sim.Burden {
		return x, err // these are fractions, so "1,250" is not ambiguous
	}
	return text.Count(word)
}

func readEvent(w *words, tick sim.Tick) sim.Event {
	word := keyword(w.need("the event"))
	if word == targetWord {
		return readTargetEvent(w, tick)
	}
	if verb, isOrder := orderVerbs[word]; isOrder {
		w.failf("an order comes from the server, so write \"server %v\"", verb)
	}
	refuseIfNotAnEvent(w, word)
	index := slices.Index(verbNames, word)
	if index < 0 {
		w.check(text.Unknown("event", word, timedWords))
		return sim.Event{}
	}

	event := sim.Event{Tick: tick, Verb: verbs[index]}
	switch event.Verb {
	case sim.Down, sim.Up, sim.Tap:
		event.Control = oneOf(w, "control", controls)
	case sim.Do:
		readMotion(w, &event)
	case sim.Server:
		readServerEvent(w, &event)
	case sim.Set:
		event.Change = readChange(w)
	case sim.Teleport:
		event.X = w.number("x")
		event.Y = w.number("y")
	case sim.Place:
		event.X = w.number("x")
		event.Y = w.number("y")
		event.Heading = w.number("the heading")
	case sim.Slope:
		event.X = w.number("the rise per metre east")
		event.Y = w.number("the rise per metre north")
		if w.peek() != "" {
			event = event.WithHeight(w.number("the height"))
		}
	case sim.Mouse:
		event.Speed = w.number("the speed")
	default:
		// The other verbs take no operands.
	}
	w.check(event.Validate())
	return event
}

// readMotion reads a command, and its speed if there is one.
func readMotion(w *words, event *sim.Event) {
	cmd, err := motion.ParseCommand(w.need("the command"))
	w.check(err)
	event.Command = cmd
	event.Speed = 1
	next := keyword(w.peek())
	if next != "" && next != asForwardWord && next != stickyWord {
		event.Speed = w.number("the speed")
	}
}

func readExpect(w *words, tick sim.Tick) Expect {
	f, err := field.Parse(w.need("the field"))
	if err != nil {
		w.check(err)
		return Expect{}
	}
	word := w.needValue("the expected value")
	value, err := f.Read(word)
	w.check(err)

	expect := Expect{Tick: tick, Field: f.Path, Value: value.String()}
	if value.Numeric() {
		// Keep the decimals as written: they set the tolerance.
		expect.Value = strconv.FormatFloat(value.Number, 'f', decimalsOf(word), 64)
	}
	if w.accept("within") == "" {
		return expect
	}

	within := w.number("the tolerance")
	if within < 0 {
		w.failf("a tolerance cannot be negative")
	}
	if !value.Numeric() {
		w.failf("%s is not a number, so it takes no tolerance", f.Path)
	}
	expect.Within = text.Decimal(within)
	return expect
}

// decimalsOf counts a number's decimal places. Without a point, or with an exponent, it returns -1,
// which FormatFloat takes for "as many as it needs".
func decimalsOf(number string) int {
	point := strings.IndexAny(number, ".,")
	if point < 0 || strings.ContainsAny(number, "eE") {
		return -1
	}
	return min(len(number)-point-1, maxDecimals)
}
