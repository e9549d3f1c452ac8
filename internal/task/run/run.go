// Package run carries out the requests of package task, for the command line and for the page's worker.
package run

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"runtime"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
)

// Runner carries out the requests that read a file, one at a time. The zero value is ready.
// It keeps the file that it read last, and knows it by its ID. Any other it reads, which a used stream does not allow.
type Runner struct {
	last *opened
	feed feed
}

// withinLimits makes sure of a progress.Func, since without one a run is played whatever it costs.
func withinLimits(onProgress progress.Func) progress.Func {
	if onProgress == nil {
		return func(int, int) bool { return true }
	}
	return onProgress
}

// asJSON is a value as the command prints it, without the line end.
func asJSON[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// Call is an encoded request, as it reaches a worker.
type Call struct {
	Op      string
	Request []byte
	File    io.ReaderAt                           // the content of the file that the request names
	Output  io.Writer                             // for a file that it exports
	Send    func(update []byte, isLast bool) bool // it returns false to cancel

	codec task.Codec
}

// Serve carries out an encoded request, and sends encoded updates, the last of which has the reply.
func (r *Runner) Serve(c *Call) {
	switch c.Op {
	case string(task.Inspect{}.Op()):
		serve(c, r.Inspect)
	case string(task.DecodeHex{}.Op()):
		serve(c, func(request task.DecodeHex, _ progress.Func) (task.Inspected, error) {
			return DecodeHex(request)
		})
	case string(task.LoadTable{}.Op()):
		serve(c, r.LoadTable)
	case string(task.Import{}.Op()):
		serve(c, r.Import)
	case string(task.Check{}.Op()):
		serve(c, r.Check)
	case string(task.Follow{}.Op()):
		serve(c, r.Follow)
	case string(task.Shrink{}.Op()):
		serve(c, Shrink)
	case string(task.Explore{}.Op()):
		serve(c, func(request task.Explore, onProgress progress.Func) (task.Explored, error) {
			onFinding := func(finding task.Finding) { send(c, task.Update[task.Explored]{Found: &finding}) }
			return Explore(request, onFinding, onProgress)
		})
	case string(task.Export{}.Op()):
		serve(c, func(request task.Export, onProgress progress.Func) (task.Exported, error) {
			return task.Exported{}, Export(request, c.Output, onProgress)
		})
	default:
		panic(fmt.Sprintf("run: there is no request %q", c.Op))
	}
}

func serve[Request task.Request[Reply], Reply any](c *Call, carryOut func(Request, progress.Func) (Reply, error)) {
	sent := 0 // percent
	isWanted := true
	onProgress := func(done, total int) bool {
		runtime.Gosched() // WebAssembly has no preemption, and the collector must have its turn
		percent := int(100 * float64(done) / float64(max(total, 1)))
		if percent != sent && isWanted {
			sent = percent
			isWanted = send(c, task.Update[Reply]{Percent: &percent})
		}
		return isWanted
	}

	var request Request
	var reply Reply
	err := c.codec.Decode(c.Request, &request, nil)
	if err == nil {
		task.FileOf(&request).Content = c.File
		reply, err = carryOut(request, onProgress)
	}
	last := task.Update[Reply]{Reply: &reply}
	if err != nil {
		last.Error = err.Error()
	}
	send(c, last)
}

func send[Reply any](c *Call, update task.Update[Reply]) (isWanted bool) {
	message, err := c.codec.Encode(&update)
	if err != nil {
		return send(c, task.Update[Reply]{Reply: new(Reply), Error: err.Error()})
	}
	return c.Send(message, update.Reply != nil)
}
