package wire

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"strconv"

	"github.com/acmotion/motionlab/motion"
)

// Field is a named part of a message, or a group of them.
type Field struct {
	Name         string
	Offset, Size int      // in bytes
	Value        string   // empty for a group
	Meaning      string   // the name of a command or hold key
	Omitted      bool     // left out of the bytes, so Value is the default
	Framing      bool     // an opcode, padding, or a word whose bits are named apart
	List         bool     // a group whose members go by position, not by name
	Fields       []*Field // the members of a group

	jsonType jsonType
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
	root := &Field{}
	c := &coder{data: data, groups: []*Field{root}}
	d := &Description{Bytes: data}
	if err := d.read(c); err != nil {
		return nil, err
	}

	if extra := len(data) - c.pos; extra > 0 {
		c.add(&Field{Name: "unread_bytes", Offset: c.pos, Size: extra, Value: strconv.Itoa(extra), jsonType: jsonNumber})
	}
	d.Fields = root.Fields
	d.Canonical = bytes.Equal(d.Append(nil), data)
	return d, nil
}

// notation says how a field's value is shown.
type notation uint8

const (
	asDecimal notation = iota
	asHex
	asFloat
	asID
	asIndex
	asHoldKey
	asFraming // in hex, and marked as no part of the message's meaning
)

func (c *coder) describing() bool {
	return c.groups != nil
}

// describe adds a field that starts at offset and has just been read.
func (c *coder) describe(name string, offset int, value uint32, shown notation) {
	f := &Field{Name: name, Offset: offset, Size: c.pos - offset, Omitted: c.omitted, Framing: shown == asFraming}
	switch shown {
	case asDecimal:
		f.setDecimal(value)
	case asHoldKey:
		f.setDecimal(value)
		f.Meaning = motion.HoldKey(value).String()
	case asFloat:
		f.setFloat(math.Float32frombits(value))
	case asID:
		f.setHex(value)
		f.Meaning = ID(value).Command().String()
	case asIndex:
		f.setHex(value)
		f.Meaning = Index(value).Command().String()
	case asHex, asFraming:
		f.setHex(value)
	}
	c.add(f)
}

func (f *Field) setDecimal(value uint32) {
	f.Value = strconv.FormatUint(uint64(value), 10)
	f.jsonType = jsonNumber
}

func (f *Field) setHex(value uint32) {
	f.Value = "0x" + strconv.FormatUint(uint64(value), 16)
	f.jsonType = jsonString
}

func (f *Field) setFloat(value float32) {
	f.Value = strconv.FormatFloat(float64(value), 'g', -1, 32)
	f.jsonType = jsonNumber
	if !isFinite(float64(value)) {
		f.jsonType = jsonString // JSON has no number for NaN or an infinity
	}
}

// bit reports whether the last word, of size bytes, has a bit of mask set. A description lists that under name.
func (c *coder) bit(name string, word, mask uint32, size int) bool {
	on := word&mask != 0
	if c.describing() {
		c.add(&Field{Name: name, Offset: c.pos - size, Size: size, Value: strconv.FormatBool(on), jsonType: jsonBool})
	}
	return on
}

// part lists a number that was packed into the last word, of size bytes.
func (c *coder) part(name string, value uint32, size int) {
	if c.describing() {
		c.describe(name, c.pos-size, value, asDecimal)
	}
}

// begin opens a group of named fields, which lasts until end.
func (c *coder) begin(name string) {
	if c.describing() {
		c.open(&Field{Name: name, Offset: c.pos, jsonType: jsonObject})
	}
}

// beginList opens a group of fields that go by position, which lasts until end.
func (c *coder) beginList(name string) {
	if c.describing() {
		c.open(&Field{Name: name, Offset: c.pos, List: true, jsonType: jsonArray})
	}
}

func (c *coder) open(group *Field) {
	c.add(group)
	c.groups = append(c.groups, group)
}

func (c *coder) end() {
	if c.describing() {
		last := len(c.groups) - 1
		group := c.groups[last]
		group.Size = c.pos - group.Offset
		c.groups = c.groups[:last]
	}
}

// add puts a field in the innermost open group.
func (c *coder) add(f *Field) {
	group := c.groups[len(c.groups)-1]
	group.Fields = append(group.Fields, f)
}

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
