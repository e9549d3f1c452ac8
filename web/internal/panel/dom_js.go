package panel

import "syscall/js"

// find is the first element that matches a selector, or null.
func find(selector string) js.Value {
	return js.Global().Get("document").Call("querySelector", selector)
}

// findAll lists the elements that match a selector.
func findAll(selector string) []js.Value {
	list := js.Global().Get("document").Call("querySelectorAll", selector)
	elements := make([]js.Value, list.Length())
	for i := range elements {
		elements[i] = list.Index(i)
	}
	return elements
}

// afterRender calls a function once Vecty has brought the document up to date, and before that is painted.
func afterRender(call func()) { schedule("queueMicrotask", call) }

// afterPaint is afterRender for a function that measures the document, which is free once it has been laid out and painted.
func afterPaint(call func()) { schedule("setTimeout", call) }

// afterNextPaint is for a handler. It calls a function once the page shows what the handler did.
func afterNextPaint(call func()) { schedule("requestAnimationFrame", func() { afterPaint(call) }) }

// schedule gives a function to one of the browser's ways to call it later, once.
func schedule(way string, call func()) {
	var callback js.Func
	callback = js.FuncOf(func(js.Value, []js.Value) any {
		callback.Release()
		call()
		return nil
	})
	js.Global().Call(way, callback)
}

// selectSoon gives a field the keyboard, with all its text selected.
func selectSoon(selector string) {
	afterRender(func() {
		if element := find(selector); !element.IsNull() {
			element.Call("focus")
			element.Call("select")
		}
	})
}

// scrollIntoView scrolls no further than it has to. The stylesheet's scroll margins give some room around the element.
func scrollIntoView(element js.Value) {
	if find(".embedded").IsNull() {
		element.Call("scrollIntoView", map[string]any{"block": "nearest"})
		return
	}
	// The browser's own would also scroll the article around the embed.
	box := element.Get("parentElement")
	for !box.Call("matches", "main").Bool() {
		scrollWithin(box, element)
		box = box.Get("parentElement")
	}
}

// scrollWithin scrolls one box alone. If the element does not fit, its top shows.
func scrollWithin(box, element js.Value) {
	const room = 20 // pixels
	inner := element.Call("getBoundingClientRect")
	outer := box.Call("getBoundingClientRect")
	toBottom := inner.Get("bottom").Float() + room - outer.Get("bottom").Float()
	toTop := inner.Get("top").Float() - room - outer.Get("top").Float()
	box.Call("scrollBy", 0, min(max(toBottom, 0), toTop))
}
