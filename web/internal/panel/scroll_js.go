package panel

import "syscall/js"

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
