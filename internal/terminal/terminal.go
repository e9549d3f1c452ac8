// Package terminal keeps users' text from giving orders to a terminal.
package terminal

import (
	"io"
	"slices"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/text"
)

// NewWriter returns a writer that escapes every control character but the newline and the tab.
func NewWriter(w io.Writer) io.Writer {
	return &writer{target: w}
}

type writer struct {
	target  io.Writer
	pending []byte // the start of a character whose rest has not been written yet
}

func (w *writer) Write(p []byte) (int, error) {
	if len(w.pending) == 0 && !slices.ContainsFunc(p, mayNeedEscape) {
		return w.target.Write(p)
	}

	data := slices.Concat(w.pending, p)
	whole := 0
	for utf8.FullRune(data[whole:]) {
		_, size := utf8.DecodeRune(data[whole:])
		whole += size
	}
	w.pending = data[whole:]

	if _, err := io.WriteString(w.target, text.Visible(string(data[:whole]), "\n\t")); err != nil {
		return 0, err
	}
	return len(p), nil
}

func mayNeedEscape(b byte) bool {
	return b > '~' || (b < ' ' && b != '\n')
}
