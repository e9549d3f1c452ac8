package panel

import (
	"reflect"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
)

// packet shows a message's bytes beside its fields. Those at one offset light up together.
type packet struct {
	vecty.Core
	Model model.Packet `vecty:"prop"`
}

func (p *packet) Copy() vecty.Component { return &packet{Model: p.Model} }

func (p *packet) SkipRender(prev vecty.Component) bool {
	return reflect.DeepEqual(p.Model, prev.(*packet).Model)
}

func (p *packet) Render() vecty.ComponentOrHTML {
	if p.Model.Fault != "" {
		return elem.Div(badParagraph(p.Model.Fault))
	}
	dump := content{class("bytes")}
	for _, chunk := range p.Model.Chunks {
		dump = append(dump, &packetChunk{Model: chunk}, vecty.Text(" "))
	}
	fields := content{class("fields")}
	for _, f := range p.Model.Fields {
		fields = append(fields, &packetField{Model: f})
	}
	return elem.Div(
		elem.Heading3(term(p.Model.Term), vecty.Text(p.Model.Title)),
		elem.Div(class("packet"), elem.Code(dump...), elem.Div(fields...)),
	)
}

func twin(offset int) vecty.MarkupList { return attribute(TwinAttribute, strconv.Itoa(offset)) }

// packetChunk is the bytes of one field.
type packetChunk struct {
	vecty.Core
	Model model.Chunk `vecty:"prop"`
}

func (p *packetChunk) Copy() vecty.Component { return &packetChunk{Model: p.Model} }

func (p *packetChunk) SkipRender(prev vecty.Component) bool {
	return p.Model == prev.(*packetChunk).Model
}

func (p *packetChunk) Render() vecty.ComponentOrHTML {
	return elem.Span(twin(p.Model.Offset), vecty.Text(p.Model.Hex))
}

// packetField is one field's name and value.
type packetField struct {
	vecty.Core
	Model model.PacketField `vecty:"prop"`
}

func (p *packetField) Copy() vecty.Component { return &packetField{Model: p.Model} }

func (p *packetField) SkipRender(prev vecty.Component) bool {
	return p.Model == prev.(*packetField).Model
}

func (p *packetField) Render() vecty.ComponentOrHTML {
	m := p.Model
	name := elem.Span(vecty.Text(m.Name))
	if m.LeftOut {
		return elem.Div(class("muted"), name, elem.Bold(vecty.Text(m.Value+" · left out")))
	}
	return elem.Div(classIf(m.Framing, "muted"), twin(m.Offset), name, elem.Bold(vecty.Text(m.Value)))
}
