// Package conform tests a port of the interpreter or of move-to against call vectors, which docs/vectors.md describes.
//
// A port answers each case with what it observed after each step. Our own code is one such port ([Case.Answer]), and
// another program is another ([Case.Question], [Case.ReadAnswer]). A [Judge] compares an answer with what the case
// wants, and groups the failures by cause.
package conform

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

// Case is one line of a vector file. It ends before any step at which ACE threw an exception.
type Case struct {
	Name   string
	Quirks []motion.Quirk // those without which it fails; only a move-to case lists them

	suite  *suite
	source []byte        // the line
	calls  []string      // one for each step
	wants  []observation // one for each step

	// play runs our own code. The trace may be nil.
	play func(motion.Rules, *motion.Trace) iter.Seq2[int, observation]
}

// Answer is what a port says about a case.
type Answer struct {
	steps       []observation
	unsupported string // the call that the port lacks, in place of any steps
}

// Answer is our own code's answer.
func (c *Case) Answer(rules motion.Rules) Answer {
	var answer Answer
	for _, observed := range c.play(rules, nil) {
		answer.steps = append(answer.steps, observed)
	}
	return answer
}

// Question is the line that a port is sent: the case without what it wants.
func (c *Case) Question() []byte {
	return append(c.withoutWants().MarshalTo(nil), '\n')
}

func (c *Case) withoutWants() *fastjson.Value {
	var arena fastjson.Arena
	question := fastjson.MustParseBytes(c.source) // Read has parsed it
	steps := arena.NewArray()
	for i, s := range question.GetArray("steps")[:len(c.wants)] {
		s.Del("want")
		steps.SetArrayItem(i, s)
	}
	question.Set("steps", steps)
	return question
}

// ReadAnswer reads the line that a port sent back. An error completes a sentence that starts with "the port".
func (c *Case) ReadAnswer(line []byte) (Answer, error) {
	written, err := fastjson.ParseBytes(line)
	if err != nil {
		return Answer{}, fmt.Errorf("printed %s, which is not a line of JSON; logs belong on standard error", excerpt(line))
	}
	if call := written.GetStringBytes("unsupported"); len(call) > 0 {
		return Answer{unsupported: excerpt(call)}, nil
	}
	if !written.Exists("steps") || written.Get("steps").Type() != fastjson.TypeArray {
		return Answer{}, fmt.Errorf(`printed %s, not {"steps": [...]} or {"unsupported": "CALL"}`, excerpt(line))
	}
	steps := written.GetArray("steps")
	if len(steps) != len(c.wants) {
		return Answer{}, fmt.Errorf("answered %d steps, but the case has %d; give one object for each, even for a set",
			len(steps), len(c.wants))
	}

	var answer Answer
	for i, s := range steps {
		if s.Type() != fastjson.TypeObject {
			return Answer{}, fmt.Errorf("answered step %d with %s, which is not an object", i, excerpt(s.MarshalTo(nil)))
		}
		observed := slices.Repeat(observation{leftOut{}}, len(c.suite.fields))
		visitFields(s, func(name string, written *fastjson.Value) {
			at, isField := c.suite.index[name]
			switch {
			case isField:
				observed[at] = c.suite.shapeOf(at, c.calls[i]).read(written)
			case name == "raw" || name == "interp":
				err = fmt.Errorf("unreadable %s, which must be an object", name)
			default: // a misspelt key would otherwise pass unchecked
				err = Unknown("key", name, slices.Sorted(maps.Keys(c.suite.index)), "docs/vectors.md lists the keys")
			}
		})
		if err != nil {
			return Answer{}, fmt.Errorf("answered step %d with an %w", i, err)
		}
		answer.steps = append(answer.steps, observed)
	}
	return answer, nil
}

// visitFields visits each key of an object. Those inside raw and interp get names such as "raw.style".
func visitFields(object *fastjson.Value, visit func(name string, written *fastjson.Value)) {
	object.GetObject().Visit(func(key []byte, written *fastjson.Value) {
		name := string(key)
		isState := name == "raw" || name == "interp"
		if !isState || (written.Type() != fastjson.TypeObject && written.Type() != fastjson.TypeNull) {
			visit(name, written)
			return
		}
		written.GetObject().Visit(func(key []byte, written *fastjson.Value) {
			visit(name+"."+string(key), written)
		})
	})
}

// Unknown is the error for a word that is not valid. It suggests the nearest valid one,
// or gives the advice if that differs in more than a third of the word.
func Unknown(kind, word string, valid []string, advice string) error {
	rest, nearest := strings.ToLower(word), strings.ToLower(text.Nearest(word, valid))
	for rest != "" && nearest != "" && rest[0] == nearest[0] {
		rest, nearest = rest[1:], nearest[1:]
	}
	for rest != "" && nearest != "" && rest[len(rest)-1] == nearest[len(nearest)-1] {
		rest, nearest = rest[:len(rest)-1], nearest[:len(nearest)-1]
	}
	if len(rest) > max(2, len(word)/3) && !strings.Contains(nearest, rest) {
		return fmt.Errorf("unknown %s %s; %s", kind, text.Quote(word), advice)
	}
	return text.Unknown(kind, word, valid)
}

// excerpt cuts a port's text to a length that suits a message.
func excerpt(source []byte) string {
	const limit = 120
	if len(source) > limit {
		return string(source[:limit]) + "…"
	}
	return string(source)
}

// story is a case's setup, and its steps up to the given one.
func (c *Case) story(last int) (setup json.RawMessage, steps []json.RawMessage) {
	question := c.withoutWants()
	if written := question.GetObject("setup"); written != nil && written.Len() > 0 {
		setup = written.MarshalTo(nil)
	}
	for _, s := range question.GetArray("steps")[:last+1] {
		steps = append(steps, s.MarshalTo(nil))
	}
	return setup, steps
}
