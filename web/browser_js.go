package web

import (
	"strings"
	"syscall/js"
	"time"
)

// browser is the real workspace.Browser.
type browser struct {
	onProgress func() // background work is letting the page run
	onDone     func() // background work has ended

	turnBegan float64 // when background work last got the thread, in ms
}

func (b *browser) Background(delay time.Duration, work func()) {
	go func() {
		time.Sleep(delay)
		b.turnBegan = milliseconds()
		work()
		b.onDone()
	}()
}

func (b *browser) Yield() {
	const turnLength = 8 // ms
	if milliseconds()-b.turnBegan < turnLength {
		return
	}
	b.onProgress()
	time.Sleep(time.Millisecond)
	b.turnBegan = milliseconds()
}

func (b *browser) Load(key string) string { return load(localStore, key) }

func (b *browser) Store(key, value string) {
	_ = store(localStore, key, value) // the page works without storage
}

func (b *browser) Address() string {
	address, _, _ := strings.Cut(location.Get("href").String(), "#")
	return strings.TrimSuffix(address, "?embed")
}

func (b *browser) Visit(address string) { window.Call("open", address, "_blank", "noopener") }

func (b *browser) ChooseFile() { elementByID("file").Call("click") }

func (b *browser) Copy(content string, done func(ok bool)) {
	// A page that is not served securely has no clipboard at all.
	var written js.Value
	err := attempt(func() {
		written = window.Get("navigator").Get("clipboard").Call("writeText", content)
	})
	b.Background(0, func() {
		if err == nil {
			_, err = await(written)
		}
		done(err == nil)
	})
}

func (b *browser) Download(name, mediaType string, data []byte) {
	array := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	blob := window.Get("Blob").New([]any{array}, map[string]any{"type": mediaType})
	address := window.Get("URL").Call("createObjectURL", blob)

	link := document.Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	time.AfterFunc(time.Minute, func() { window.Get("URL").Call("revokeObjectURL", address) })
}
