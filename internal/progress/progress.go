// Package progress lets long work report how far it is, and be cancelled.
package progress

import (
	"cmp"
	"errors"
	"io"
)

// Stride is how many cheap steps, such as ticks, pass between reports.
const Stride = 256

// ErrCancelled is what cancelled work returns.
var ErrCancelled = errors.New("cancelled")

// Func hears how much is done, and returns false to cancel. It may be nil.
// The page also uses it to hand the processor back to the browser.
type Func func(done, total int) (goOn bool)

// Step reports once.
func (f Func) Step(done, total int) error {
	if f != nil && !f(done, total) {
		return ErrCancelled
	}
	return nil
}

// Every reports only once in a Stride.
func (f Func) Every(done, total int) error {
	if done%Stride != Stride-1 {
		return nil
	}
	return f.Step(done, total)
}

// At is for work inside one step: it passes on cancellation, and holds the figures still.
func (f Func) At(done, total int) Func {
	if f == nil {
		return nil
	}
	return func(int, int) bool { return f(done, total) }
}

// Reader reports each read from r, out of the size that is expected.
func (f Func) Reader(r io.Reader, size int) io.Reader { return &reader{r, f, 0, size} }

type reader struct {
	io.Reader
	report      Func
	done, total int
}

func (r *reader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.done += n
	return n, cmp.Or(r.report.Step(r.done, r.total), err)
}
