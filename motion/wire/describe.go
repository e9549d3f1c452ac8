package wire

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// Field is a named part of a message, or a group of them.
type Field struct {
	Name         string
	Offset, Size int    // in bytes
	Value        string // empty for a group
	Meaning      string // the name of a command or hold key
	Omitted      bool   // left out of the bytes, so Value is the default
	Framing      bool   // an opcode, padding, or a word whose bits are named apart
	List         bool   // a group whose members go by position
	Fields       []*Field
}

// Description is a message taken apart for people to read.
type Description struct {
	Message
	Bytes     []byte
	Fields    []*Field
	Canonical bool // retail would have written these very bytes
}

// Describe decodes one whole message and says where each field lies.
func Describe(data []byte) (*Description, error) {
	root, d := &Field{}, &Description{Bytes: data}
	c := &coder{data: data, open: []*Field{root}}
	if err := d.read(c); err != nil {
		return nil, err
	}
	if extra := len(data) - c.pos; extra > 0 {
		c.add(&Field{Name: "unread_bytes", Offset: c.pos, Size: extra, Value: strconv.Itoa(extra)})
	}
	d.Fields, d.Canonical = root.Fields, bytes.Equal(d.Append(nil), data)
	return d, nil
}

// JSONMembers writes the message as the members of a JSON object, without the braces.
func (d *Description) JSONMembers() string {
	var out strings.Builder
	fmt.Fprintf(&out, `"kind":"%v","hex":"%x",`, d.Kind, d.Bytes)
	writeMembers(&out, d.Fields, true)
	fmt.Fprintf(&out, `,"canonical":%t`, d.Canonical)
	return out.String()
}

func writeMembers(out *strings.Builder, fields []*Field, named bool) {
	separator := ""
	for _, f := range fields {
		if f.Framing {
			continue
		}
		out.WriteString(separator)
		if separator = ","; named {
			fmt.Fprintf(out, "%q:", f.Name)
		}
		switch {
		case f.List:
			out.WriteByte('[')
			writeMembers(out, f.Fields, false)
			out.WriteByte(']')
		case f.Value == "":
			out.WriteByte('{')
			writeMembers(out, f.Fields, true)
			out.WriteByte('}')
		case strings.ContainsAny(f.Value, "xNI"): // hex, and the floats that JSON lacks
			fmt.Fprintf(out, "%q", f.Value)
		default:
			out.WriteString(f.Value)
		}
	}
}

// Summary says in a line what a message tells its receiver.
func (m *Message) Summary() string {
	var parts []string
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	switch m.Kind {
	case MoveToState:
		raw := m.Raw.Motion()
		add(true, "%v, %v", raw.HoldKey, raw.Forward)
		add(raw.Sidestep != 0, "%v", raw.Sidestep)
		add(raw.Turn != 0, "%v", raw.Turn)
		add(len(raw.Actions) > 0, "actions %d", len(raw.Actions))
	case Jump:
		add(true, "extent %.3g, %.2f m/s up", m.Extent, m.Velocity[2])
	case UpdateMotion:
		s, hasState := m.State.Motion(), m.Type == TypeState
		add(!hasState, "move or turn, type %d", m.Type)
		add(hasState, "%v %.4g", s.Forward, s.ForwardSpeed)
		add(s.Sidestep != 0, "%v %.4g", s.Sidestep, s.SidestepSpeed)
		add(s.Turn != 0, "%v %.4g", s.Turn, s.TurnSpeed)
		add(len(s.Actions) > 0, "actions %d", len(s.Actions))
	case VectorUpdate:
		add(true, "%.2f, %.2f, %.2f m/s", m.Velocity[0], m.Velocity[1], m.Velocity[2])
	case AutonomousPosition, UpdatePosition:
		add(true, "cell 0x%08X at %.2f, %.2f", m.Position.Cell, m.Position.X, m.Position.Y)
	}
	add(m.StandingLongJump, "standing long jump")
	return strings.Join(parts, ", ")
}
