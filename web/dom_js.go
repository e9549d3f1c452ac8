package web

import (
	"errors"
	"fmt"
	"syscall/js"
)

// listen adds a listener for the life of the page.
func listen(target js.Value, eventType string, handle func(e js.Value)) {
	target.Call("addEventListener", eventType, listener(handle), map[string]any{"passive": false})
}

// listenFirst is listen for a handler that must run before those of the elements inside the target.
func listenFirst(target js.Value, eventType string, handle func(e js.Value)) {
	target.Call("addEventListener", eventType, listener(handle), map[string]any{"capture": true, "passive": true})
}

func listener(handle func(e js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
}

// on is listen for an event that changes the workspace.
func (p *page) on(target js.Value, eventType string, handle func(e js.Value)) {
	listen(target, eventType, func(e js.Value) {
		handle(e)
		p.changed()
	})
}

func elementByID(id string) js.Value { return document.Call("getElementById", id) }

// closest is an event's target, or its nearest ancestor, that matches a selector. It may be null.
func closest(e js.Value, selector string) js.Value {
	target := e.Get("target")
	if !target.Get("closest").Truthy() {
		return js.Null() // the target is the window or the document
	}
	return target.Call("closest", selector)
}

// isWithin reports whether an event's target is in an element that matches a selector.
func isWithin(e js.Value, selector string) bool { return closest(e, selector).Truthy() }

// isOn reports whether an event's target itself matches a selector.
func isOn(e js.Value, selector string) bool { return closest(e, selector).Equal(e.Get("target")) }

// attributeAt reads an attribute from an event's target, or from its nearest ancestor that has it.
func attributeAt(e js.Value, name string) (value string, found bool) {
	element := closest(e, "["+name+"]")
	if element.IsNull() {
		return "", false
	}
	return element.Call("getAttribute", name).String(), true
}

func isPrimaryButton(e js.Value) bool { return e.Get("button").Int() == 0 }

var performance = window.Get("performance")

// milliseconds is the time since the page began to load.
func milliseconds() float64 { return performance.Call("now").Float() }

// attempt turns a JavaScript exception into an error.
func attempt(call func()) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	call()
	return nil
}

// await blocks a background goroutine until a promise settles.
func await(promise js.Value) (result js.Value, err error) {
	settled := make(chan struct{})
	onResolved := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(settled)
		return nil
	})
	defer onResolved.Release()
	onRejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(window.Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer onRejected.Release()

	promise.Call("then", onResolved, onRejected)
	<-settled
	return result, err
}
