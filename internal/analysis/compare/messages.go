package compare

import (
	"bytes"
	"fmt"
	"strconv"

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
// The harmless topic has the messages that differ only in bookkeeping, and the other has the rest.
func (t *topic) firstUnequalMessage(a, b *sim.Frame) (at place, found bool) {
	ours := messagesOf(a, t.role)
	theirs := messagesOf(b, t.role)
	for i := range max(len(ours), len(theirs)) {
		if i >= len(ours) || i >= len(theirs) || ours[i].Kind != theirs[i].Kind {
			if t.harmless {
				return place{}, false // from here on, the two lists do not line up
			}
			return place{topic: t, message: i, part: "kind"}, true
		}
		if sameMessage(ours[i], theirs[i]) {
			continue
		}
		harmless := bytes.Equal(withoutBookkeeping(ours[i].Bytes), withoutBookkeeping(theirs[i].Bytes))
		if harmless == t.harmless {
			return place{topic: t, message: i, part: "hex"}, true
		}
	}
	return place{}, false
}

// withoutBookkeeping returns a message with its actions' stamps and autonomous flags cleared.
func withoutBookkeeping(data []byte) []byte {
	var m wire.Message
	if err := m.Decode(data); err != nil {
		return data
	}
	for _, actions := range [][]wire.Action{m.Raw.Actions, m.State.Actions} {
		for i := range actions {
			actions[i].Stamp = 0
			actions[i].Autonomous = false
		}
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
	for _, fields := range []messageFields{ours, theirs} {
		for _, f := range fields {
			if ours.value(f.path) == theirs.value(f.path) {
				continue
			}
			kind := messagesOf(a, p.topic.role)[p.message].Kind
			return &MessageDifference{Kind: kind, Field: f.path, A: ours.value(f.path), B: theirs.value(f.path)}
		}
	}
	return nil
}

// messageFields takes apart the frame's message at this place, if there is one.
func (p *place) messageFields(f *sim.Frame) messageFields {
	messages := messagesOf(f, p.topic.role)
	if p.message >= len(messages) {
		return nil
	}
	data := messages[p.message].Bytes
	if !p.topic.harmless {
		data = withoutBookkeeping(data)
	}
	description, err := wire.Describe(data)
	if err != nil {
		return nil
	}
	return flatten("", description.Fields, false)
}

// messageFields lists a message's values in the order of its bytes.
type messageFields []messageField

type messageField struct {
	path, value string
}

func (fields messageFields) value(path string) string {
	for _, f := range fields {
		if f.path == path {
			return f.value
		}
	}
	return absent
}

// flatten leaves out framing and flags, which only follow from the values.
func flatten(prefix string, members []*wire.Field, numbered bool) messageFields {
	var fields messageFields
	for i, member := range members {
		path := prefix + member.Name
		if numbered {
			path = prefix + strconv.Itoa(i)
		}
		switch {
		case member.Framing || member.Name == "flags":
		case member.Value == "":
			fields = append(fields, flatten(path+".", member.Fields, member.List)...)
		case member.Meaning != "":
			fields = append(fields, messageField{path, member.Meaning})
		default:
			fields = append(fields, messageField{path, member.Value})
		}
	}
	return fields
}
