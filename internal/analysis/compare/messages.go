package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// absent is the value of a field that a message does not have.
const absent = "absent"

// MessageDifference is the first field in which two messages of one kind differ.
type MessageDifference struct {
	Kind  string `json:"kind"`  // such as "MoveToState"
	Field string `json:"field"` // a dotted path into the message, as "motionlab decode" prints it
	A     string `json:"a"`
	B     string `json:"b"`
}

// messageValue is a number if a message's field was written with decimals, and otherwise its text.
func messageValue(written string) field.Value {
	number, err := strconv.ParseFloat(written, 32)
	if err != nil || !strings.Contains(written, ".") {
		return field.Value{Kind: field.Text, Text: written}
	}
	return field.Value{Kind: field.Real, Number: number}
}

// messagesOf returns what the mover sent, or what the observer received.
func messagesOf(f *sim.Frame, role sim.Role) []sim.Message {
	switch {
	case role == sim.Mover:
		return f.Sent
	case f.Observer != nil:
		return f.Observer.Received
	default:
		return nil
	}
}

func sameMessage(a, b sim.Message) bool {
	return a.Kind == b.Kind && bytes.Equal(a.Bytes, b.Bytes)
}

// firstUnequalMessage is firstDifference for a topic of messages.
// Two messages that differ belong to the topic of the first rank in which they do.
func (t *topic) firstUnequalMessage(a, b *sim.Frame) (at place, found bool) {
	ours := messagesOf(a, t.role)
	theirs := messagesOf(b, t.role)
	for i := range max(len(ours), len(theirs)) {
		if i >= len(ours) || i >= len(theirs) || ours[i].Kind != theirs[i].Kind {
			if t.rank != InMessage {
				return place{}, false // from here on, the two lists do not line up
			}
			return place{topic: t, message: i, part: "kind"}, true
		}
		if !sameMessage(ours[i], theirs[i]) && rankOfUnequal(ours[i].Bytes, theirs[i].Bytes) == t.rank {
			return place{topic: t, message: i, part: "hex"}, true
		}
	}
	return place{}, false
}

// rankOfUnequal is the first rank in which two unequal messages differ.
func rankOfUnequal(a, b []byte) Rank {
	for _, rank := range []Rank{InMessage, InStamp} {
		if !bytes.Equal(clearedBelow(rank, a), clearedBelow(rank, b)) {
			return rank
		}
	}
	return Bookkeeping
}

// clearedBelow returns a message with zero in the fields that come after a rank.
func clearedBelow(rank Rank, data []byte) []byte {
	var m wire.Message
	if rank == Bookkeeping || m.Decode(data) != nil {
		return data
	}
	for _, actions := range [][]wire.Action{m.Raw.Actions, m.State.Actions} {
		for i := range actions {
			actions[i].Stamp = 0
			actions[i].Autonomous = false
		}
	}
	if rank == InMessage {
		m.Sequence = 0
		m.Stamps = wire.Stamps{}
	}
	return m.Append(nil)
}

// place is where in a frame a topic differs.
type place struct {
	topic *topic
	plain *field.Field // nil in a topic of messages

	message int    // its index in the list
	part    string // "kind" or "hex"
}

// field is the place as a field of the frame.
func (p *place) field() *field.Field {
	if p.plain != nil {
		return p.plain
	}
	return field.Must(fmt.Sprintf("%s.%d.%s", p.topic.messages, p.message, p.part))
}

// insideMessage says how two frames' messages differ at this place. It is nil unless they are of one kind.
func (p *place) insideMessage(a, b *sim.Frame) *MessageDifference {
	if p.part != "hex" {
		return nil
	}
	ours := p.messageFields(a)
	theirs := p.messageFields(b)
	for _, path := range slices.Concat(ours.paths, theirs.paths) {
		if ours.value(path) != theirs.value(path) {
			kind := messagesOf(a, p.topic.role)[p.message].Kind
			return &MessageDifference{Kind: kind, Field: path, A: ours.value(path), B: theirs.value(path)}
		}
	}
	return nil
}

// messageFields takes apart the frame's message at this place, if there is one.
func (p *place) messageFields(f *sim.Frame) *messageFields {
	fields := &messageFields{values: map[string]string{}}
	messages := messagesOf(f, p.topic.role)
	if p.message >= len(messages) {
		return fields
	}
	description, err := wire.Describe(clearedBelow(p.topic.rank, messages[p.message].Bytes))
	if err == nil {
		fields.addMembers("", &wire.Field{Fields: description.Fields})
	}
	return fields
}

// messageFields holds a message's values by their paths.
type messageFields struct {
	paths  []string // in the order of the bytes
	values map[string]string
}

func (m *messageFields) value(path string) string {
	return cmp.Or(m.values[path], absent)
}

// addMembers leaves out framing and flags, which only follow from the values.
func (m *messageFields) addMembers(prefix string, group *wire.Field) {
	for i, member := range group.Fields {
		path := prefix + member.Name
		if group.List {
			path = prefix + strconv.Itoa(i)
		}
		switch {
		case member.Framing || member.Name == "flags":
		case member.Value == "":
			m.addMembers(path+".", member)
		default:
			m.paths = append(m.paths, path)
			m.values[path] = cmp.Or(member.Meaning, member.Value)
		}
	}
}
