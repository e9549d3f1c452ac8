// Package progress lets long work report how far it is, and be cancelled.
package progress

import (
	"errors"
	"io"
)

// Stride is how many cheap steps, such as ticks, pass between reports.
const Stride = 256

// ErrCancelled is what cancelled work returns.
var ErrCancelled = errors.New("cancelled")

// Func is told how much is done, and returns false to cancel. It may be nil.
// The page also uses it to hand the processor back to the browser.
type Func func(done, total int) (proceed bool)

// Step reports progress, and returns ErrCancelled if the work should stop.
func (f Func) Step(done, total int) error {
	if f == nil {
		return nil
	}
	proceed := f(done, total)
	if !proceed {
		return ErrCancelled
	}
	return nil
}

// Every is Step for a loop of cheap steps: it reports only once in a Stride.
func (f Func) Every(done, total int) error {
	if done%Stride != Stride-1 {
		return nil
	}
	return f.Step(done, total)
}

// At returns the callback for work that is nested in one step. That work can be cancelled,
// but the figures that are reported stay the given ones.
func (f Func) At(done, total int) Func {
	if f == nil {
		return nil
	}
	return func(int, int) bool { return f(done, total) }
}

// Reader reports each read from r, out of the number of bytes that is expected.
func (f Func) Reader(r io.Reader, size int) io.Reader {
	return &reader{source: r, onProgress: f, total: size}
}

type reader struct {
	source      io.Reader
	onProgress  Func
	done, total int // bytes
}

func (r *reader) Read(p []byte) (int, error) {
	n, readErr := r.source.Read(p)
	r.done += n
	if err := r.onProgress.Step(r.done, r.total); err != nil {
		return n, err
	}
	return n, readErr
}
