package web

import (
	"errors"
	"fmt"
	"strings"
	"syscall/js"
	"time"
)

// The page is the app's Browser.

func (p *page) Address() string {
	address, _, _ := strings.Cut(window.Get("location").Get("href").String(), "#")
	return strings.TrimSuffix(address, "?embed")
}

func (p *page) Visit(address string) { window.Call("open", address, "_blank", "noopener") }

// attempt turns a JavaScript exception into an error.
func attempt(do func()) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	do()
	return nil
}

// await blocks a background goroutine until a promise settles.
func await(promise js.Value) (result js.Value, err error) {
	settled := make(chan struct{})
	keep := js.FuncOf(func(_ js.Value, args []js.Value) any { result = args[0]; close(settled); return nil })
	fail := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(window.Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer keep.Release()
	defer fail.Release()
	promise.Call("then", keep, fail)
	<-settled
	return result, err
}

func (p *page) Copy(text string, done func(ok bool)) {
	var promise js.Value
	err := attempt(func() { promise = window.Get("navigator").Get("clipboard").Call("writeText", text) })
	p.Background(0, func() {
		if err == nil {
			_, err = await(promise)
		}
		done(err == nil)
	})
}

func (p *page) Download(name, mediaType string, data []byte) {
	array, urls := window.Get("Uint8Array").New(len(data)), window.Get("URL")
	js.CopyBytesToJS(array, data)
	address := urls.Call("createObjectURL", window.Get("Blob").New([]any{array}, map[string]any{"type": mediaType}))
	link := document.Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	time.AfterFunc(time.Minute, func() { urls.Call("revokeObjectURL", address) })
}

const storagePrefix = "motionlab."

// storage reaches localStorage or sessionStorage by way of a call, since only a call's exception can be caught.
func storage(name string) js.Value { return window.Get("Reflect").Call("get", window, name) }

func load(from, key string) (value string) {
	_ = attempt(func() { // disabled storage holds nothing
		if item := storage(from).Call("getItem", storagePrefix+key); item.Truthy() {
			value = item.String()
		}
	})
	return value
}

// store removes the old value first, so that a full store is left with none and not with a stale one.
func store(in, key, value string) error {
	return attempt(func() {
		if storage(in).Call("removeItem", storagePrefix+key); value != "" {
			storage(in).Call("setItem", storagePrefix+key, value)
		}
	})
}

func (p *page) Load(key string) string  { return load("localStorage", key) }
func (p *page) Store(key, value string) { _ = store("localStorage", key, value) } // the page works without

var performance = window.Get("performance")

func now() float64 { return performance.Call("now").Float() }

func (p *page) Background(delay time.Duration, work func()) {
	go func() {
		time.Sleep(delay)
		p.slice = now()
		work()
		if !p.app.Deck.Running() { // or else the next tick repaints
			p.changed()
		}
	}()
}

func (p *page) Breathe() {
	const sliceLength = 8 // ms
	if now()-p.slice > sliceLength {
		if p.app.Job != nil {
			p.changed()
		}
		time.Sleep(time.Millisecond)
		p.slice = now()
	}
}
