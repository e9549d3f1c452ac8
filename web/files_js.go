package web

import (
	"bytes"
	"syscall/js"
)

// listenToFiles opens whatever is chosen, dropped or pasted.
func (p *page) listenToFiles() {
	chooser := elementByID("file")
	p.on(chooser, "change", func(js.Value) {
		p.openFirstFile(chooser.Get("files"))
		chooser.Set("value", "") // so that the same file can be chosen again
	})

	listen(window, "dragover", func(e js.Value) { e.Call("preventDefault") })
	p.on(window, "drop", func(e js.Value) {
		dropped := e.Get("dataTransfer")
		if files := dropped.Get("files"); files.Length() > 0 {
			e.Call("preventDefault")
			p.openFirstFile(files)
		} else if !isWithin(e, textFields) {
			e.Call("preventDefault")
			p.work.OpenPasted(dropped.Call("getData", "text").String())
		}
	})

	p.on(window, "paste", func(e js.Value) {
		if !isWithin(e, textFields) {
			p.work.OpenPasted(e.Get("clipboardData").Call("getData", "text").String())
		}
	})
}

func (p *page) openFirstFile(files js.Value) {
	if files.Length() == 0 {
		return
	}
	file := files.Index(0)
	p.work.OpenFile(file.Get("name").String(), file.Get("size").Int(), &fileReader{file: file})
}

// fileReader streams a File, a megabyte at a time. It waits for the browser, so it works only in the background.
type fileReader struct {
	file   js.Value
	offset int
	buffer []byte
	chunk  bytes.Reader
}

func (r *fileReader) Read(out []byte) (int, error) {
	if r.chunk.Len() == 0 {
		if err := r.fetchChunk(); err != nil {
			return 0, err
		}
	}
	return r.chunk.Read(out)
}

func (r *fileReader) fetchChunk() error {
	const chunkSize = 1 << 20
	data, err := await(r.file.Call("slice", r.offset, r.offset+chunkSize).Call("arrayBuffer"))
	if err != nil {
		return err
	}
	if r.buffer == nil {
		r.buffer = make([]byte, chunkSize)
	}
	length := js.CopyBytesToGo(r.buffer, window.Get("Uint8Array").New(data))
	r.offset += length
	r.chunk.Reset(r.buffer[:length])
	return nil
}
