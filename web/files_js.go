package web

import (
	"io"
	"syscall/js"
)

// listenToFiles opens whatever is chosen, dropped or pasted.
func (p *page) listenToFiles() {
	chooser := elementByID("file")
	p.on(chooser, "change", func(js.Value) {
		p.openFirstFile(chooser.Get("files"))
		chooser.Set("value", "") // so that the same file can be chosen again
	})

	// Words that are dragged from the page itself would be dropped on it, and opened.
	listen(window, "dragstart", func(e js.Value) {
		if !isWithin(e, textFields+", a") {
			e.Call("preventDefault")
		}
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
	p.work.OpenFile(file.Get("name").String(), file.Get("size").Int(), fileReader{file, p.browser.scheduler})
}

// fileReader reads parts of a File. It waits for the browser, so it works only in the scheduler's work.
type fileReader struct {
	file      js.Value
	scheduler *scheduler
}

func (r fileReader) ReadAt(out []byte, offset int64) (int, error) {
	data, err := r.scheduler.await(r.file.Call("slice", offset, offset+int64(len(out))).Call("arrayBuffer"))
	if err != nil {
		return 0, err
	}
	length := js.CopyBytesToGo(out, window.Get("Uint8Array").New(data))
	if length < len(out) {
		return length, io.EOF
	}
	return length, nil
}
