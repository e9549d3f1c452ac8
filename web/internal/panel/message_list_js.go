package panel

import (
	"strconv"
	"syscall/js"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
)

// MessageListID is the id of the Wire tab's list. The page tells the workspace when it scrolls.
const MessageListID = "message-list"

// MessageRowHeight is in CSS pixels, as the style sheet has it.
const MessageRowHeight = 24

// messageList is as tall as all of its rows, but has elements only for those in the model.
func messageList(c *controls, m *model.MessageList, choose func(index int)) *vecty.HTML {
	if m == nil {
		return nil
	}
	pixels := func(rows int) string { return strconv.Itoa(rows*MessageRowHeight) + "px" }
	rows := content{attribute("style", "height: "+pixels(m.Rows)+"; padding-top: "+pixels(m.Entries[0].Index))}
	// The rows have no keys, because Vecty moves every keyed element in each render, and all are laid out again.
	for _, entry := range m.Entries {
		rows = append(rows, display(messageRow, messageRowModel{entry: entry, isChosen: entry.Index == m.Chosen, handler: len(c.clicks)}))
		c.clicks = append(c.clicks, func() {
			choose(entry.Index)
			afterNextPaint(revealMessage)
		})
	}
	keepFocusOnMessage()
	afterRender(func() { revealChosen(m) })
	return elem.Div(attribute("id", MessageListID), class("results"), elem.Div(rows...))
}

type messageRowModel struct {
	entry    model.MessageEntry
	isChosen bool
	handler  int // its place among the tab's click handlers
}

// messageRow is one line of the list.
func messageRow(m messageRowModel) *vecty.HTML {
	return elem.Button(
		class("entry", "cut"),
		named("message-"+strconv.Itoa(m.entry.Index)),
		attribute(clickIndex, strconv.Itoa(m.handler)),
		pressed(m.isChosen),
		vecty.Text(m.entry.Text),
	)
}

// keepFocusOnMessage is needed because the focused element shows another message once the list has scrolled.
func keepFocusOnMessage() {
	focused := find("#" + MessageListID + " :focus")
	if focused.IsNull() {
		return
	}
	name := focused.Call("getAttribute", "data-do").String()
	afterRender(func() {
		row := find(`[data-do="` + name + `"]`)
		if row.IsNull() {
			focused.Call("blur")
		} else {
			row.Call("focus", map[string]any{"preventScroll": true})
		}
	})
}

// revealMessage shows the message that has been clicked, which is under the list. The clicked row stays in view.
func revealMessage() {
	for _, selector := range []string{"#message", "#" + MessageListID + ` [aria-pressed="true"]`} {
		if element := find(selector); !element.IsNull() {
			scrollIntoView(element)
		}
	}
}

// revealChosen scrolls to a message that has just become the chosen one. Otherwise the list stays where the user put it.
func revealChosen(m *model.MessageList) {
	list := find("#" + MessageListID)
	if isNewTo(list, m.Subject+" "+strconv.Itoa(m.Chosen)) {
		// Before the paint, to measure the list would force a layout, and during play each refresh has a new message.
		afterPaint(func() { scrollToRow(list, m.Chosen) })
	}
}

func scrollToRow(list js.Value, row int) {
	top := row * MessageRowHeight
	height := list.Get("clientHeight").Int()
	scrolled := list.Get("scrollTop").Int()
	if top < scrolled || top+MessageRowHeight > scrolled+height {
		list.Set("scrollTop", top-height/2)
	}
	// A new element starts at its top, and the browser does not say so.
	list.Call("dispatchEvent", js.Global().Get("Event").New("scroll"))
}

// isNewTo reports whether an element exists and last showed another subject, or none. It notes the subject on it.
func isNewTo(element js.Value, subject string) bool {
	const property = "subject"
	if element.IsNull() || element.Get(property).Equal(js.ValueOf(subject)) {
		return false
	}
	element.Set(property, subject)
	return true
}
