package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

// The words of a table's lines. docs/tables.md has the form.
const (
	defaultWord   = "default"
	noneWord      = "none"
	builtInWord   = "built-in"
	exclusiveWord = "exclusive"
	fromRestWord  = "from-rest"
	stanceWord    = "stance"
)

// basisMarks has no mark for a clip from the game file, since a scenario carries little else.
var basisMarks = map[Basis]string{Quoted: "Q", Fitted: "F", Estimated: "E"}

// Parse reads a whole table from the text of its [Table.Lines]. A # starts a comment.
func Parse(id ID, source string) (*Table, error) {
	var b Builder
	number := 0
	for line := range strings.Lines(source) {
		number++
		statement, _, _ := strings.Cut(line, "#")
		words := strings.Fields(statement)
		if len(words) == 0 {
			continue
		}
		if err := b.ReadLine(words); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return b.Whole(id)
}

// ReadLine takes the words of one of a table's lines.
func (b *Builder) ReadLine(words []string) error {
	if len(words) < 2 {
		return errors.New(`the line is not complete; one reads like "link NonCombat Ready Wave 60@30"`)
	}
	first := strings.ToLower(words[0])
	if first == defaultWord {
		style, err := motion.ParseCommand(strings.Join(words[1:], " "))
		if err != nil {
			return err
		}
		return b.SetDefaultStyle(style)
	}

	part := slices.Index(partNames, first)
	if part < 0 {
		return text.Unknown("part of a table", words[0], append([]string{defaultWord}, partNames...))
	}
	keys, rest, err := readKeys(Part(part), words[1:])
	if err != nil {
		return err
	}
	set, err := b.setterFor(Part(part), rest)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if err := set(key); err != nil {
			return err
		}
	}
	return nil
}

// readKeys reads a line's commands. Each may be a list, and there is a key for each combination.
func readKeys(part Part, words []string) (keys []Key, rest []string, err error) {
	lists := [3][]motion.Command{{Anything}, {Anything}, {Anything}} // style, from and to
	places := map[Part][]int{RestPart: {0}, CyclePart: {0, 2}, LinkPart: {0, 1, 2}, ModifierPart: {0, 2}}[part]
	if len(words) <= len(places) {
		return nil, nil, fmt.Errorf("a %v needs %d commands, and then what the table has there", part, len(places))
	}
	for i, place := range places {
		lists[place], err = readCommands(words[i])
		if err != nil {
			return nil, nil, err
		}
	}

	for _, style := range lists[0] {
		for _, from := range lists[1] {
			for _, to := range lists[2] {
				keys = append(keys, Key{Part: part, Style: style, From: from, To: to})
			}
		}
		if len(keys) > maxKeys {
			return nil, nil, fmt.Errorf("the line makes more than the limit of %d entries", maxKeys)
		}
	}
	return keys, words[len(places):], nil
}

func readCommands(list string) ([]motion.Command, error) {
	const longest = 100
	if list == "*" {
		return []motion.Command{Anything}, nil
	}
	var commands []motion.Command
	for name := range strings.SplitSeq(list, ",") {
		cmd, err := motion.ParseCommand(name)
		if err != nil {
			return nil, err
		}
		commands = append(commands, cmd)
		if len(commands) > longest {
			return nil, fmt.Errorf("a list may have %d commands at most", longest)
		}
	}
	return commands, nil
}

// setterFor reads what follows a line's commands, and returns a function that puts it under a key.
func (b *Builder) setterFor(part Part, words []string) (func(Key) error, error) {
	whole := strings.Join(words, " ")
	switch {
	case strings.EqualFold(whole, noneWord):
		return func(key Key) error { return b.answer(key, Answer{}) }, nil
	case strings.EqualFold(whole, builtInWord):
		return func(key Key) error { return b.answer(key, Human().Find(key)) }, nil
	case part == RestPart:
		rest, err := motion.ParseCommand(whole)
		return func(key Key) error { return b.SetRest(key.Style, rest) }, err
	default:
		entry, err := readEntry(words)
		return func(key Key) error { return b.Set(key, entry) }, err
	}
}

func readEntry(words []string) (Entry, error) {
	var e Entry
	drifts := map[string]*float32{"right": &e.Drift.Right, "forward": &e.Drift.Forward, "turn": &e.Drift.Turn}
	for i := 0; i < len(words); i++ {
		word := strings.ToLower(words[i])
		var err error
		switch {
		case word == exclusiveWord:
			e.Exclusive = true
		case word == fromRestWord:
			e.FromRest = true
		case drifts[word] != nil && i+1 < len(words):
			i++
			*drifts[word], err = readNumber(words[i])
		case strings.Contains(word, "@"):
			var clip Clip
			clip, err = readClip(word)
			e.Clips = append(e.Clips, clip)
		case len(e.Clips) > 0 && markClip(&e.Clips[len(e.Clips)-1], word):
			// It says more about the clip before it.
		default:
			err = fmt.Errorf("%s is not a clip such as 11@30/0,0.9, a flag, or a drift with its number", text.Quote(word))
		}
		if err != nil {
			return Entry{}, err
		}
	}
	return e, nil
}

// markClip applies a word that follows a clip, and reports whether it is such a word.
func markClip(clip *Clip, word string) bool {
	if word == stanceWord {
		clip.Stance = true
		return true
	}
	for basis, mark := range basisMarks {
		if strings.EqualFold(word, mark) {
			clip.Basis = basis
			return true
		}
	}
	return false
}

// readClip reads FRAMES@RATE, and after slashes either the total root motion or that of each frame.
func readClip(word string) (Clip, error) {
	timing, rootMotion, moves := strings.Cut(word, "/")
	frames, rate, _ := strings.Cut(timing, "@")
	clip := Clip{Basis: GameFile}
	var err error
	clip.Frames, err = strconv.Atoi(frames)
	if err != nil {
		return Clip{}, fmt.Errorf("%s is not a number of frames", text.Quote(frames))
	}
	clip.Rate, err = readNumber(rate)
	if err != nil || !moves {
		return clip, err
	}

	for figures := range strings.SplitSeq(rootMotion, "/") {
		step, err := readStep(figures)
		if err != nil {
			return Clip{}, err
		}
		clip.Steps = append(clip.Steps, step)
		if len(clip.Steps) > maxFrames {
			break // validation will refuse it
		}
	}
	if len(clip.Steps) == 1 && clip.Steps[0].Turn == 0 {
		clip.Total = clip.Steps[0]
		clip.Steps = nil
	}
	return clip, nil
}

// readStep reads RIGHT,FORWARD and perhaps ,TURN.
func readStep(figures string) (Step, error) {
	var step Step
	places := []*float32{&step.Right, &step.Forward, &step.Turn}
	words := strings.SplitN(figures, ",", len(places))
	if len(words) < 2 {
		return Step{}, fmt.Errorf("%s is not a step, which is metres right and forward, like 0,0.9", text.Quote(figures))
	}
	for i, word := range words {
		number, err := readNumber(word)
		if err != nil {
			return Step{}, err
		}
		*places[i] = number
	}
	return step, nil
}

func readNumber(word string) (float32, error) {
	number, err := strconv.ParseFloat(word, 32)
	if err != nil {
		return 0, fmt.Errorf("%s is not a number", text.Quote(word))
	}
	return float32(number), nil
}
