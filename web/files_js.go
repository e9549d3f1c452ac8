package web

import (
	"bytes"
	"slices"
	"syscall/js"
)

func (p *page) ChooseFile() { document.Call("getElementById", "file").Call("click") }

func (p *page) listenToFiles() {
	open := func(files js.Value) {
		if files.Length() > 0 {
			file := files.Index(0)
			p.app.OpenFile(file.Get("name").String(), file.Get("size").Int(), &fileReader{file: file})
		}
	}
	chooser := document.Call("getElementById", "file")
	p.on(chooser, "change", func(js.Value) {
		open(chooser.Get("files"))
		chooser.Set("value", "") // so that the same file can be chosen again
	})
	listen(window, "dragover", func(e js.Value) { e.Call("preventDefault") })
	p.on(window, "drop", func(e js.Value) {
		dropped := e.Get("dataTransfer")
		if dropped.Get("files").Length() == 0 && closest(e, textFields).Truthy() {
			return
		}
		e.Call("preventDefault")
		if open(dropped.Get("files")); dropped.Get("files").Length() == 0 {
			p.app.OpenPasted(dropped.Call("getData", "text").String())
		}
	})
	p.on(window, "paste", func(e js.Value) {
		if !closest(e, textFields).Truthy() {
			p.app.OpenPasted(e.Get("clipboardData").Call("getData", "text").String())
		}
	})
}

// fileReader streams a File, a megabyte at a time.
type fileReader struct {
	file   js.Value
	offset int
	chunk  bytes.Reader
	buffer []byte
}

func (r *fileReader) Read(out []byte) (int, error) {
	const chunkSize = 1 << 20
	if r.chunk.Len() == 0 {
		data, err := await(r.file.Call("slice", r.offset, r.offset+chunkSize).Call("arrayBuffer"))
		if err != nil {
			return 0, err
		}
		r.buffer = slices.Grow(r.buffer[:0], chunkSize)[:chunkSize]
		n := js.CopyBytesToGo(r.buffer, window.Get("Uint8Array").New(data))
		r.offset += n
		r.chunk.Reset(r.buffer[:n])
	}
	return r.chunk.Read(out)
}
