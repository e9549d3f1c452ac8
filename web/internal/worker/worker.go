// Package worker has the requests of package task carried out away from the page's thread and memory.
package worker

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
)

// idleTime is how long a worker waits for another request. Only ending it frees its memory.
const idleTime = 20 * time.Second

// ErrFailed matches the error of a worker that died or could not be loaded, which is no fault of the request.
var ErrFailed = errors.New("the worker failed")

type failure struct{ error }

func (failure) Is(target error) bool { return target == ErrFailed }

// Browser starts workers.
type Browser interface {
	// StartWorker returns at once. The first call has the worker's program downloaded.
	StartWorker() Port
	Background(delay time.Duration, work func())
}

// Port leads to one worker, which carries out one request at a time.
type Port interface {
	// Send takes an encoded request, and the content of the file that it names, if any.
	// No more updates of an earlier request are received.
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
	browser   Browser
	isKept    func(file int) bool
	idle      []*idleWorker
	isReading bool // a request that names a file is under way
}

type idleWorker struct {
	Port
	file      int // the ID of the one that its last request named, or 0
	isExpired bool
}

func noFile(int) bool { return false }

// NewPool returns a pool that has started no worker yet.
func NewPool(browser Browser) *Pool { return &Pool{browser: browser, isKept: noFile} }

// KeepFiles keeps the worker that has read a file while that is open, even after a cancel,
// because a browser refuses to read a file again once it has been written to.
func (p *Pool) KeepFiles(isOpen func(file int) bool) { p.isKept = isOpen }

// Dedicated returns another pool, whose worker lasts until Close, for requests that build on each other.
func (p *Pool) Dedicated() *Pool {
	return &Pool{browser: p.browser, isKept: func(int) bool { return true }}
}

// Close ends the idle workers.
func (p *Pool) Close() {
	p.isKept = noFile
	p.expireAll()
}

func (p *Pool) expireAll() {
	for _, w := range p.idle {
		w.isExpired = true
	}
	p.Sync()
}

// Sync ends the workers that have had their time, and are not kept.
func (p *Pool) Sync() {
	p.idle = slices.DeleteFunc(p.idle, func(w *idleWorker) bool {
		ends := w.isExpired && !p.isKept(w.file)
		if ends {
			w.Close()
		}
		return ends
	})
}

// take prefers the worker that has a file already.
func (p *Pool) take(file int) Port {
	index := slices.IndexFunc(p.idle, func(w *idleWorker) bool { return w.file == file })
	if index < 0 {
		index = slices.IndexFunc(p.idle, func(w *idleWorker) bool { return !p.isKept(w.file) })
	}
	if index < 0 {
		return p.browser.StartWorker()
	}
	port := p.idle[index].Port
	p.idle = slices.Delete(p.idle, index, index+1)
	return port
}

// release takes back a worker, with the error that ended the wait for it.
func (p *Pool) release(port Port, file int, err error) {
	w := &idleWorker{Port: port, file: file}
	switch {
	case err == nil:
		p.expireAll()
		p.idle = append(p.idle, w)
		p.browser.Background(idleTime, func() {
			w.isExpired = true
			p.Sync()
		})
	case errors.Is(err, progress.ErrCancelled) && p.isKept(file):
		w.isExpired = true
		p.idle = append(p.idle, w)
	default:
		port.Close()
	}
}

// Do has a request carried out, and returns its reply. It waits, so it must be called from background work.
// If onProgress returns false, the worker is ended wherever it is, unless it is kept.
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

	file := task.FileOf(&request)
	if file.ID != 0 {
		// A job that this one has replaced may have yet to give back the file's worker.
		for p.isReading {
			if err := onProgress.Step(0, 1); err != nil {
				return none, err
			}
		}
		p.isReading = true
		defer func() { p.isReading = false }()
	}

	port := p.take(file.ID)
	port.Send(string(request.Op()), message, file.Content)
	last, err := awaitReply[Reply](port, &codec, h, onProgress)
	p.release(port, file.ID, err)
	if err != nil {
		return none, err
	}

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
		if err != nil {
			err = failure{err}
		} else if message != nil {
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
