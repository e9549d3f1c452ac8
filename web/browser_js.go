package web

import (
	"strings"
	"syscall/js"
	"time"
)

var (
	history  = window.Get("history")
	location = window.Get("location")
)

// browser is the real workspace.Browser.
type browser struct {
	*scheduler
	storage
}

func (b *browser) Now() time.Time { return time.Now() }

// A browser may refuse a history entry, if it is very large or the last was a moment ago.
// The library still has the user's work, so that is not reported.

func (b *browser) PushEntry(state string) {
	_ = attempt(func() { history.Call("pushState", state, "", b.Address()) })
}

func (b *browser) ReplaceEntry(state string, keepFragment bool) {
	address := b.Address()
	if keepFragment {
		address = location.Get("href").String()
	}
	_ = attempt(func() { history.Call("replaceState", state, "", address) })
}

func (b *browser) Address() string {
	address, _, _ := strings.Cut(location.Get("href").String(), "#")
	return strings.TrimSuffix(address, "?embed")
}

func (b *browser) Host(address string) (host string) {
	_ = attempt(func() { host = window.Get("URL").New(address).Get("hostname").String() }) // a bad address has none
	return host
}

func (b *browser) Visit(address string) { window.Call("open", address, "_blank", "noopener") }

func (b *browser) ChooseFile() { elementByID("file").Call("click") }

func (b *browser) Copy(content string, done func(ok bool)) {
	// A page that is not served securely has no clipboard at all.
	var written js.Value
	err := attempt(func() {
		written = window.Get("navigator").Get("clipboard").Call("writeText", content)
	})
	go func() {
		if err == nil {
			_, err = await(written)
		}
		done(err == nil)
		b.onDone()
	}()
}

func (b *browser) Download(name, mediaType string, data []byte) {
	b.downloadBlob(name, mediaType, toArray(data))
}

func toArray(data []byte) js.Value {
	array := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// downloadBlob takes an array, or a Blob, which is not copied.
func (b *browser) downloadBlob(name, mediaType string, content js.Value) {
	blob := window.Get("Blob").New([]any{content}, map[string]any{"type": mediaType})
	address := window.Get("URL").Call("createObjectURL", blob)

	link := document.Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	b.Background(time.Minute, func() { window.Get("URL").Call("revokeObjectURL", address) })
}
