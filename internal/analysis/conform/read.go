package conform

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
	"github.com/acmotion/motionlab/motion/text"
)

const maxLineBytes = 8 << 20

// Read parses a vector file. The warnings name the lines that had stray bytes, and come with an error too.
// A key that the format does not have is an error: a misspelt expectation would otherwise pass unchecked.
func Read(r io.Reader) (cases []*Case, warnings []string, err error) {
	var cleaner jsonl.Cleaner
	lines := bufio.NewScanner(text.NewReader(r))
	lines.Buffer(nil, maxLineBytes)
	for number := 1; lines.Scan(); number++ {
		line := cleaner.Clean(number, lines.Bytes())
		if len(line) == 0 {
			continue
		}

		c, err := readCase(line)
		if err != nil {
			return nil, cleaner.Warnings(), fmt.Errorf("line %d: %w", number, jsonl.Explain(line, err))
		}
		cases = append(cases, c)
	}

	if err := lines.Err(); err != nil {
		return nil, cleaner.Warnings(), err
	}
	if len(cases) == 0 {
		return nil, cleaner.Warnings(), errors.New("there are no cases in it")
	}
	return cases, cleaner.Warnings(), nil
}

func readCase(line []byte) (*Case, error) {
	c := &Case{source: bytes.Clone(line)}
	written, syntaxErr := fastjson.ParseBytes(line)
	readSteps := c.readInterpreterSteps
	if written.Exists("quirks") { // only a move-to case lists them
		readSteps = c.readMoveToSteps
	}
	steps := written.GetArray("steps")
	if err := cmp.Or(readSteps(steps), syntaxErr); err != nil { // encoding/json words a fault better
		return nil, err
	}
	if len(steps) == 0 {
		return nil, errors.New("the case has no steps")
	}
	return c, c.readWants(steps)
}

func (c *Case) readInterpreterSteps(sources []*fastjson.Value) error {
	var written struct {
		Name  string            `json:"name"`
		Setup setup             `json:"setup"`
		Steps []json.RawMessage `json:"steps"`
	}
	written.Setup = defaultSetup()
	if err := decodeStrictly(c.source, &written); err != nil {
		return err
	}
	c.Name, c.suite = written.Name, interpreterSuite

	var steps []step
	current := written.Setup
	for i, source := range sources {
		s, err := readStep(source, current)
		if err != nil {
			return fmt.Errorf("step %d: %w", i, err)
		}
		steps = append(steps, s)
		current = s.setup
	}
	c.play = func(rules motion.Rules, trace *motion.Trace) iter.Seq2[int, observation] {
		return playInterpreter(written.Setup, steps[:len(c.wants)], rules, trace)
	}
	return nil
}

func changesSetup(call string) bool {
	return call == "set" || call == "SetWeenieObject" || call == "SetPhysicsObject"
}

// readStep reads a step that starts with the given setup.
func readStep(written *fastjson.Value, before setup) (step, error) {
	s := step{setup: before.clone()}
	s.Flags = motion.Code(motion.DefaultFlags)
	s.Speed = 1
	s.State = motion.DefaultInterpretedState()

	// The call says which keys the step may have.
	source := written.MarshalTo(nil)
	var err error
	if changesSetup(string(written.GetStringBytes("call"))) {
		err = decodeStrictly(source, &struct {
			*callAndWant
			*setup
		}{&s.callAndWant, &s.setup})
	} else {
		err = decodeStrictly(source, &struct {
			*callAndWant
			*arguments
		}{&s.callAndWant, &s.arguments})
	}
	return s, err
}

func (c *Case) readMoveToSteps(sources []*fastjson.Value) error {
	var written struct {
		Name   string            `json:"name"`
		Quirks []motion.Quirk    `json:"quirks"`
		Steps  []json.RawMessage `json:"steps"`
	}
	if err := decodeStrictly(c.source, &written); err != nil {
		return err
	}
	c.Name, c.Quirks, c.suite = written.Name, written.Quirks, moveToSuite

	var steps []moveToStep
	defaults := moveto.DefaultParams()
	answers := defaultScene()
	for i, source := range sources {
		s := moveToStep{
			Set:          answers,
			Flags:        motion.Code(defaults.Flags),
			Distance:     defaults.DistanceToObject,
			FailDistance: defaults.FailDistance,
			Speed:        defaults.Speed,
			Threshold:    defaults.WalkRunThreshold,
		}
		if err := decodeStrictly(source.MarshalTo(nil), &s); err != nil {
			return fmt.Errorf("step %d: %w", i, err)
		}
		steps = append(steps, s)
		answers = s.Set
		answers.Heading = nil
	}
	c.play = func(rules motion.Rules, trace *motion.Trace) iter.Seq2[int, observation] {
		return playMoveTo(steps[:len(c.wants)], rules, trace)
	}
	return nil
}

// readWants lays each step's want over those before it, so that each step has all that is wanted after it.
func (c *Case) readWants(steps []*fastjson.Value) error {
	end := len(steps)
	before := c.suite.initial
	for i, s := range steps {
		call := string(s.GetStringBytes("call"))
		if f, isKnown := c.suite.functions[call]; !isKnown || f.isHelper {
			return fmt.Errorf("step %d: %w", i, text.Unknown("call", call, c.suite.callNames()))
		}
		if hasOddKey(s) {
			return fmt.Errorf(`step %d: write "want" once, in lower case`, i)
		}
		want, err := c.suite.advance(before, call, s.Get("want"))
		if err != nil {
			return fmt.Errorf("step %d: %w", i, err)
		}
		if s.GetBool("want", "throws") {
			end = min(end, i) // ACE crashed here, so there is nothing more to agree with
		}
		c.calls = append(c.calls, call)
		c.wants = append(c.wants, want)
		before = want
	}
	c.calls, c.wants = c.calls[:end], c.wants[:end]
	return nil
}

// hasOddKey reports whether a step has a want that encoding/json accepts, but that would not be looked up.
func hasOddKey(s *fastjson.Value) bool {
	count := 0
	s.GetObject().Visit(func(key []byte, _ *fastjson.Value) {
		if bytes.EqualFold(key, []byte("want")) {
			count++
		}
	})
	return count > 1 || (count == 1 && !s.Exists("want"))
}

// callNames lists what a step may call.
func (s *suite) callNames() []string {
	names := slices.Sorted(maps.Keys(s.functions))
	return slices.DeleteFunc(names, func(name string) bool { return s.functions[name].isHelper })
}

// advance returns all that is wanted after a step, given the changes that it lists.
func (s *suite) advance(before observation, call string, changes *fastjson.Value) (observation, error) {
	want := slices.Clone(before)
	for i := range s.fields {
		if s.fields[i].isEvent {
			want[i] = s.initial[i]
		}
	}
	if changes == nil || changes.Type() == fastjson.TypeNull {
		return want, nil
	}
	if changes.Type() != fastjson.TypeObject {
		return nil, errors.New("want is not an object")
	}

	queue, hasQueue := s.index["pending_motions"]
	var pushed []value
	var faults []error
	read := func(name string, field int, written *fastjson.Value) value {
		shape := s.shapeOf(field, call)
		v := shape.read(written)
		if !shape.isWhole(v) && (v != nil || !s.fields[field].isEvent) {
			faults = append(faults, fmt.Errorf("%s cannot be %s", name, excerpt(written.MarshalTo(nil))))
		}
		return v
	}
	visitFields(changes, func(name string, written *fastjson.Value) {
		field, isField := s.index[name]
		switch {
		case hasQueue && name == "pending_push":
			pushed, _ = read(name, queue, written).([]value)
		case hasQueue && name == "pending_pop":
			nodes := want[queue].([]value)
			count, err := written.Int()
			if err != nil || count < 0 || count > len(nodes) {
				faults = append(faults, fmt.Errorf("pending_pop is %v, but %d nodes are queued", written, len(nodes)))
				return
			}
			want[queue] = nodes[count:]
		case hasQueue && name == "throws" && (written.Type() == fastjson.TypeTrue || written.Type() == fastjson.TypeFalse):
		case isField && name != "pending_motions":
			want[field] = read(name, field, written)
		default:
			faults = append(faults, unknownField(name))
		}
	})
	if len(faults) > 0 {
		return nil, faults[0]
	}
	if len(pushed) > 0 {
		want[queue] = append(want[queue].([]value), pushed...) // earlier steps keep their shorter views of it
	}
	return want, nil
}

func unknownField(name string) error {
	if state, key, isInside := strings.Cut(name, "."); isInside {
		return fmt.Errorf("unknown field %q in %s", key, state)
	}
	return fmt.Errorf("unknown field %q", name)
}

// decodeStrictly is json.Unmarshal that refuses a key for which there is no field.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if decoder.InputOffset() < int64(len(data)) {
		return errors.New("there is more text after the case")
	}
	return nil
}
