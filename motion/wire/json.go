package wire

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
)

// jsonType is what a field becomes in JSON.
type jsonType uint8

const (
	jsonString jsonType = iota
	jsonNumber
	jsonBool
	jsonArray
	jsonObject
)

// MarshalJSON writes an object of "kind", "hex", the message's fields in the order of their bytes, and "canonical".
// Framing is left out. Ids, flags and other hex values are strings, and so is a float that is not finite.
func (d Description) MarshalJSON() ([]byte, error) {
	members := object{
		{"kind", d.Kind.String()},
		{"hex", hex.EncodeToString(d.Bytes)},
	}
	members = append(members, membersOf(d.Fields)...)
	members = append(members, member{"canonical", d.Canonical})
	return json.Marshal(members)
}

func membersOf(fields []*Field) object {
	members := make(object, 0, len(fields))
	for _, f := range fields {
		if !f.Framing {
			members = append(members, member{f.Name, f.jsonValue()})
		}
	}
	return members
}

// jsonValue is the Go value that encoding/json writes as the field.
func (f *Field) jsonValue() any {
	switch f.jsonType {
	case jsonNumber:
		return json.Number(f.Value)
	case jsonBool:
		return f.Value == "true"
	case jsonObject:
		return membersOf(f.Fields)
	case jsonArray:
		elements := make([]any, len(f.Fields))
		for i, element := range f.Fields {
			elements[i] = element.jsonValue()
		}
		return elements
	default:
		return f.Value
	}
}

// object is a JSON object that keeps its members in order, which a map would not.
type object []member

type member struct {
	key   string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	// The encoder ends each value with a newline, which json.Marshal removes from what a MarshalJSON returns.
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	out.WriteByte('{')
	for i, m := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(m.key); err != nil {
			return nil, err
		}
		out.WriteByte(':')
		if err := encoder.Encode(m.value); err != nil {
			return nil, err
		}
	}
	out.WriteByte('}')
	return out.Bytes(), nil
}
