package web

import (
	"errors"
	"io"
	"math"
	"syscall/js"
	"time"

	"github.com/acmotion/motionlab/web/internal/worker"
)

// cancelDelay is the longest that a cancelled job waits for its worker before it ends it.
const cancelDelay = 20 * time.Millisecond

// workerPort is the real worker.Port. static/loader.js starts its worker, and queues what that sends.
type workerPort struct {
	browser *browser
	worker  js.Value
	output  js.Value // the Blob that came with the last update
}

func (b *browser) StartWorker() worker.Port {
	return &workerPort{browser: b, worker: window.Call("motionlabWorker")}
}

func (p *workerPort) Send(op string, request []byte, file io.ReaderAt) {
	p.worker.Call("send", map[string]any{"op": op, "request": toArray(request), "file": toBlob(file)})
}

// toBlob is the browser's own File for one that the user chose, and a copy of pasted text.
func toBlob(content io.ReaderAt) js.Value {
	switch content := content.(type) {
	case nil:
		return js.Null()
	case fileReader:
		return content.file
	default:
		data, _ := io.ReadAll(io.NewSectionReader(content, 0, math.MaxInt64)) // it is in memory
		return window.Get("Blob").New([]any{toArray(data)})
	}
}

func (p *workerPort) Receive() ([]byte, error) {
	message := p.worker.Call("take")
	if message.IsUndefined() {
		_, err := p.browser.await(p.worker.Call("wait", cancelDelay.Milliseconds()))
		return nil, err
	}
	if fault := message.Get("fault"); !fault.IsUndefined() {
		return nil, errors.New(fault.String())
	}
	p.output = message.Get("output")
	return p.copyToGo(message.Get("update")), nil
}

// copyToGo lets the page run between the parts of a large array.
func (p *workerPort) copyToGo(array js.Value) []byte {
	const chunkSize = 4 << 20
	data := make([]byte, array.Length())
	for start := 0; start < len(data); start += chunkSize {
		js.CopyBytesToGo(data[start:], array.Call("subarray", start, start+chunkSize))
		p.browser.Yield()
	}
	return data
}

func (p *workerPort) Download(name, mediaType string) {
	p.browser.downloadBlob(name, mediaType, p.output)
}

func (p *workerPort) Close() { p.worker.Call("close") }
