//go:build js && wasm

// Command worker is the program of the page's Web Worker. static/worker.js starts it, and passes its messages on.
package main

import (
	"bufio"
	"errors"
	"io"
	"runtime/debug"
	"syscall/js"

	"github.com/acmotion/motionlab/internal/task/run"
)

// host is what static/worker.js offers.
var host = js.Global().Get("host")

func main() {
	// Fewer collections, but within the 4 GB that WebAssembly can address.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)

	var runner run.Runner
	host.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		serve(&runner, args[0])
		return nil
	}))
	select {}
}

func serve(runner *run.Runner, message js.Value) {
	const chunkSize = 1 << 20
	request := make([]byte, message.Get("request").Length())
	js.CopyBytesToGo(request, message.Get("request"))
	out := bufio.NewWriterSize(output{}, chunkSize)

	send := func(update []byte, isLast bool) bool {
		if isLast {
			_ = out.Flush() // output cannot fail
		}
		host.Call("send", toArray(update), isLast)
		return true // the page cancels by ending the worker
	}
	runner.Serve(&run.Call{Op: message.Get("op").String(), Request: request, File: file{message.Get("file")}, Output: out, Send: send})
}

// file reads parts of a Blob.
type file struct {
	blob js.Value
}

func (f file) ReadAt(out []byte, offset int64) (int, error) {
	data := host.Call("read", f.blob, offset, len(out))
	if data.Type() == js.TypeString {
		return 0, errors.New(data.String())
	}
	length := js.CopyBytesToGo(out, data)
	if length < len(out) {
		return length, io.EOF
	}
	return length, nil
}

// output adds to the Blob that goes with the last update.
type output struct{}

func (output) Write(data []byte) (int, error) {
	host.Call("write", toArray(data))
	return len(data), nil
}

func toArray(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
