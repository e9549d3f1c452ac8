package model

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/motion/wire"
)

// Packet is one message, as bytes beside fields.
type Packet struct {
	Fault  string // why it could not be read
	Title  string
	Term   string
	Chunks []Chunk
	Fields []PacketField
}

// Chunk is the bytes of one field, or of several that are packed together.
type Chunk struct {
	Offset int
	Hex    string
}

// PacketField is one field of a message.
type PacketField struct {
	Name, Value string
	Offset      int  // of its chunk, unless it was left out
	LeftOut     bool // the message does not carry it, so it has its default
	Framing     bool
}

func describePacket(data []byte) Packet {
	described, err := wire.Describe(data)
	if err != nil {
		return Packet{Fault: err.Error()}
	}
	packet := Packet{Title: fmt.Sprintf("%v, %d bytes", described.Kind, len(data)), Term: described.Kind.String()}
	if !described.Canonical {
		packet.Title += " · not as retail packs it"
	}
	packet.addFields(described.Fields, "", data)
	return packet
}

// addFields flattens a tree of fields, giving each a dotted name.
func (p *Packet) addFields(fields []*wire.Field, prefix string, data []byte) {
	for i, f := range fields {
		if f.Value != "" {
			p.addField(f, prefix, data)
			continue
		}
		group := f.Name
		if group == "action" {
			group = strconv.Itoa(i)
		}
		p.addFields(f.Fields, prefix+group+".", data)
	}
}

func (p *Packet) addField(f *wire.Field, prefix string, data []byte) {
	p.Fields = append(p.Fields, PacketField{
		Name:    prefix + f.Name,
		Value:   cmp.Or(f.Meaning, f.Value),
		Offset:  f.Offset,
		LeftOut: f.Omitted,
		Framing: f.Framing,
	})
	sharesLastChunk := len(p.Chunks) > 0 && p.Chunks[len(p.Chunks)-1].Offset >= f.Offset
	if !f.Omitted && !sharesLastChunk {
		p.Chunks = append(p.Chunks, Chunk{Offset: f.Offset, Hex: hex.EncodeToString(data[f.Offset : f.Offset+f.Size])})
	}
}
