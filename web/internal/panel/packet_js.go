package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
)

// packet shows a message's bytes beside its fields. Those at one offset light up together.
func packet(m model.Packet) *vecty.HTML {
	if m.Fault != "" {
		return elem.Div(badParagraph(m.Fault))
	}
	dump := content{class("bytes")}
	for _, chunk := range m.Chunks {
		dump = append(dump, display(packetChunk, chunk), vecty.Text(" "))
	}
	fields := content{class("fields")}
	for _, f := range m.Fields {
		fields = append(fields, display(packetField, f))
	}
	return elem.Div(
		elem.Heading3(term(m.Term), vecty.Text(m.Title)),
		elem.Div(class("packet"), elem.Code(dump...), elem.Div(fields...)),
	)
}

func twin(offset int) markup { return attribute(TwinAttribute, strconv.Itoa(offset)) }

// packetChunk is the bytes of one field.
func packetChunk(m model.Chunk) *vecty.HTML {
	return elem.Span(twin(m.Offset), vecty.Text(m.Hex))
}

// packetField is one field's name and value.
func packetField(m model.PacketField) *vecty.HTML {
	name := elem.Span(vecty.Text(m.Name))
	if m.LeftOut {
		return elem.Div(class("muted"), name, elem.Bold(vecty.Text(m.Value+" · left out")))
	}
	return elem.Div(classIf(m.Framing, "muted"), twin(m.Offset), name, elem.Bold(vecty.Text(m.Value)))
}
