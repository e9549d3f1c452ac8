// Package worker has the requests of package task carried out away from the page's thread and memory.
package worker

import (
	"errors"
	"io"
	"time"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
)

// idleTime is how long a worker waits for another request. Only ending it frees its memory.
const idleTime = 20 * time.Second

// Browser starts workers.
type Browser interface {
	// StartWorker returns at once. The first call has the worker's program downloaded.
	StartWorker() Port
	Background(delay time.Duration, work func())
}

// Port leads to one worker, which carries out one request at a time.
type Port interface {
	// Send takes an encoded request, and the content of the file that it names, if any.
	Send(op string, request []byte, file io.ReaderAt)
	// Receive lets the page run until the next update comes, or for a moment, after which it returns nil.
	// An error means that the worker has died, or could not be loaded.
	Receive() (update []byte, err error)
	// Download saves the file that the last request exported.
	Download(name, mediaType string)
	Close()
}

// Pool gives each request a worker to itself, so that cancelling one can end its worker.
type Pool struct {
	browser     Browser
	isDedicated bool
	idle        Port // or nil; it still has the file that it read last
	requests    int
}

// NewPool returns a pool that has started no worker yet.
func NewPool(browser Browser) *Pool { return &Pool{browser: browser} }

// Dedicated returns another pool, whose worker lasts until Close, for requests that build on each other.
func (p *Pool) Dedicated() *Pool { return &Pool{browser: p.browser, isDedicated: true} }

// Close ends the idle worker, if there is one.
func (p *Pool) Close() {
	if p.idle != nil {
		p.idle.Close()
		p.idle = nil
	}
}

func (p *Pool) take() Port {
	p.requests++
	port := p.idle
	p.idle = nil
	if port == nil {
		port = p.browser.StartWorker()
	}
	return port
}

func (p *Pool) release(port Port) {
	p.Close()
	p.idle = port
	if p.isDedicated {
		return
	}
	requests := p.requests
	p.browser.Background(idleTime, func() {
		if p.requests == requests {
			p.Close()
		}
	})
}

// Do has a request carried out, and returns its reply. It waits, so it must be called from background work.
// If onProgress returns false, the worker is ended wherever it is.
func Do[Request task.Request[Reply], Reply any](p *Pool, request Request, onProgress progress.Func) (Reply, error) {
	return exchange(p, request, hooks{}, onProgress)
}

// Explore is Do for an exploration, whose findings come one by one.
func Explore(p *Pool, request task.Explore, onFinding func(task.Finding), onProgress progress.Func) (task.Explored, error) {
	return exchange(p, request, hooks{onFinding: onFinding}, onProgress)
}

// Download is Do for an export. The file goes from the worker to the user's disk, and not through the page's program.
func Download(p *Pool, request task.Export, name, mediaType string, onProgress progress.Func) error {
	download := func(port Port) { port.Download(name, mediaType) }
	_, err := exchange(p, request, hooks{onSuccess: download}, onProgress)
	return err
}

// hooks are what some requests need beyond their reply.
type hooks struct {
	onFinding func(task.Finding)
	onSuccess func(Port)
}

func exchange[Request task.Request[Reply], Reply any](p *Pool, request Request, h hooks, onProgress progress.Func) (Reply, error) {
	var none Reply
	var codec task.Codec
	message, err := codec.Encode(&request)
	if err != nil {
		return none, err
	}

	port := p.take()
	port.Send(string(request.Op()), message, task.FileOf(&request).Content)
	last, err := awaitReply[Reply](port, &codec, h, onProgress)
	if err != nil {
		port.Close()
		return none, err
	}
	defer p.release(port)

	if last.Error != "" {
		return *last.Reply, errors.New(last.Error)
	}
	if h.onSuccess != nil {
		h.onSuccess(port)
	}
	return *last.Reply, nil
}

// awaitReply takes updates until the last one.
func awaitReply[Reply any](port Port, codec *task.Codec, h hooks, onProgress progress.Func) (task.Update[Reply], error) {
	percent := 0
	for {
		var update task.Update[Reply]
		message, err := port.Receive()
		if message != nil {
			err = codec.Decode(message, &update, onProgress.At(percent, 100))
		}
		if update.Percent != nil {
			percent = *update.Percent
		}
		if cancelled := onProgress.Step(percent, 100); cancelled != nil {
			return update, cancelled
		}
		if err != nil || update.Reply != nil {
			return update, err
		}
		if update.Found != nil {
			h.onFinding(*update.Found)
		}
	}
}
