package panel

import (
	"slices"
	"strconv"
	"syscall/js"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/event"
	"github.com/hexops/vecty/prop"

	"github.com/acmotion/motionlab/web/internal/layout"
)

// The attributes that hold a control's place in its list of handlers.
const (
	clickIndex  = "data-click"
	inputIndex  = "data-input"
	changeIndex = "data-change"
)

// controls gathers the handlers of the buttons and fields in one render of a component.
// The component's root element listens for them all, since that element is never removed.
// Roots that listen must not be nested.
type controls struct {
	clicks  []func()
	inputs  []func(value string) // called after each keystroke
	changes []func(value string) // called when the value is committed
}

// listenOn adds to a component's root the listeners that its controls need.
func (c *controls) listenOn(root *vecty.HTML) *vecty.HTML {
	if len(c.clicks) > 0 {
		event.Click(c.onClick).Apply(root)
	}
	if len(c.inputs) > 0 {
		event.Input(func(e *vecty.Event) { passValue(e, inputIndex, c.inputs) }).Apply(root)
	}
	if len(c.changes) > 0 {
		event.Change(func(e *vecty.Event) { passValue(e, changeIndex, c.changes) }).Apply(root)
	}
	return root
}

func (c *controls) onClick(e *vecty.Event) {
	if index, ok := indexAt(e.Target, clickIndex); ok {
		c.clicks[index]()
	}
}

func passValue(e *vecty.Event, indexAttribute string, handlers []func(string)) {
	// A field that is being removed may commit its text after its list has been replaced.
	if index, ok := indexAt(e.Target, indexAttribute); ok && index < len(handlers) {
		handlers[index](e.Target.Get("value").String())
	}
}

// indexAt reads a number from an attribute of an element, or of its nearest ancestor that has one.
func indexAt(element js.Value, name string) (int, bool) {
	owner := element.Call("closest", "["+name+"]")
	if owner.IsNull() {
		return 0, false
	}
	index, err := strconv.Atoi(owner.Call("getAttribute", name).String())
	return index, err == nil
}

// named gives a control the name by which the browser tests find it.
func named(name string) markup { return attribute("data-do", name) }

// click is the markup that gives an element a handler.
func (c *controls) click(handler func()) markup {
	c.clicks = append(c.clicks, handler)
	return attribute(clickIndex, strconv.Itoa(len(c.clicks)-1))
}

func (c *controls) input(handler func(string)) markup {
	c.inputs = append(c.inputs, handler)
	return attribute(inputIndex, strconv.Itoa(len(c.inputs)-1))
}

func (c *controls) change(handler func(string)) markup {
	c.changes = append(c.changes, handler)
	return attribute(changeIndex, strconv.Itoa(len(c.changes)-1))
}

func (c *controls) button(name, label string, onClick func(), more ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.Button(append(content{named(name), c.click(onClick), vecty.Text(label)}, more...)...)
}

// iconButton has a sign on it, and its meaning as a tooltip.
func (c *controls) iconButton(name, sign, meaning string, onClick func(), more ...vecty.MarkupOrChild) *vecty.HTML {
	return c.button(name, sign, onClick, append(more, class("icon"), ariaLabel(meaning), hint(meaning))...)
}

// menuButton opens and closes a menu.
func (c *controls) menuButton(
	menu layout.Menu, isOpen bool, shown *layout.Layout, label ...vecty.MarkupOrChild,
) *vecty.HTML {
	return elem.Button(append(label,
		class("opens"),
		named("menu-"+string(menu)),
		attribute("aria-expanded", strconv.FormatBool(isOpen)),
		c.click(func() { shown.ToggleMenu(menu) }),
	)...)
}

// textField is a line of text. Its handler comes from input or change.
func textField(name, value string, more ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.Input(append(more,
		named(name),
		vecty.Markup(prop.Value(value)),
		attribute("autocomplete", "off"),
		attribute("spellcheck", "false"),
	)...)
}

// committedField is a text field that takes effect on Enter, or when it is left. It then shows the value that is in force.
func (c *controls) committedField(name, value string, onCommit func(string), more ...vecty.MarkupOrChild) *vecty.HTML {
	return textField(name, value, append(more, c.change(onCommit), attribute(CurrentAttribute, value))...)
}

func (c *controls) textArea(name, value string, onInput func(string), more ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.TextArea(append(more,
		named(name),
		c.input(onInput),
		vecty.Markup(prop.Value(value)),
		attribute("spellcheck", "false"),
	)...)
}

// choice is a drop-down list. Its handler is given the index of the option.
func (c *controls) choice(
	name, current string, options []string, onChoose func(int), more ...vecty.MarkupOrChild,
) *vecty.HTML {
	onChange := func(value string) {
		if index := slices.Index(options, value); index >= 0 {
			onChoose(index)
		}
	}
	list := append(content{named(name), c.change(onChange), attribute(CurrentAttribute, current)}, more...)
	for _, option := range options {
		list = append(list, elem.Option(vecty.Markup(vecty.Property("selected", option == current)), vecty.Text(option)))
	}
	return elem.Select(list...)
}

// invalidIf marks a field whose value has been refused, and ties it to its faultLine. An empty fault is none.
func invalidIf(name, fault string) markup {
	return vecty.Markup(vecty.MarkupIf(fault != "",
		vecty.Attribute("aria-invalid", "true"),
		vecty.Attribute("aria-describedby", name+"-fault"),
	))
}

// faultLine goes under a field, and says why its value was refused.
func faultLine(name, fault string) *vecty.HTML {
	if fault == "" {
		return nil
	}
	return elem.Paragraph(class("bad", "fault"), attribute("id", name+"-fault"), attribute("role", "alert"),
		vecty.Text(fault),
	)
}
