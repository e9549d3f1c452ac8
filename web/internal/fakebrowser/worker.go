package fakebrowser

import (
	"io"
	"iter"
	"strings"

	"github.com/acmotion/motionlab/internal/task/run"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// Workers counts a tab's workers, and can make them fail.
type Workers struct {
	WorkersStarted int
	WorkersRunning int
	WorkerFault    error // if it is set, every worker has died of it
}

// StartWorker implements worker.Browser.
func (b *Browser) StartWorker() worker.Port {
	b.WorkersStarted++
	b.WorkersRunning++
	return &port{browser: b, stop: func() {}}
}

// port carries out requests natively, from the messages that a real worker gets. It works only while Receive waits.
type port struct {
	browser *Browser
	runner  run.Runner
	output  strings.Builder
	next    func() ([]byte, bool)
	stop    func()
}

func (p *port) Send(op string, request []byte, file io.ReaderAt) {
	p.stop()
	p.output.Reset()
	p.next, p.stop = iter.Pull(func(yield func([]byte) bool) {
		isOpen := true
		send := func(update []byte, _ bool) bool {
			isOpen = isOpen && yield(update)
			return isOpen
		}
		p.runner.Serve(&run.Call{Op: op, Request: request, File: file, Output: &p.output, Send: send})
	})
}

func (p *port) Receive() ([]byte, error) {
	p.browser.wait()
	if p.browser.WorkerFault != nil {
		return nil, p.browser.WorkerFault
	}
	update, _ := p.next()
	return update, nil
}

func (p *port) Download(name, _ string) { p.browser.Downloads[name] = p.output.String() }

func (p *port) Close() {
	p.stop()
	p.browser.WorkersRunning--
}
