// Package format tells apart the kinds of file that users open. The packages beneath it read and write them.
package format

import (
	"strings"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

// HeadSize is how many of a file's first bytes Detect needs.
const HeadSize = 64

// Format is a kind of file, with its limit.
type Format struct {
	MaxBytes    int64
	ErrTooLarge error
}

// The formats.
var (
	Scenario  = &Format{MaxBytes: scenario.MaxBytes, ErrTooLarge: scenario.ErrTooLarge}
	ClientLog = &Format{MaxBytes: clientlog.MaxBytes, ErrTooLarge: clientlog.ErrTooLarge}
	Capture   = &Format{MaxBytes: capture.MaxBytes, ErrTooLarge: capture.ErrTooLarge}
)

// Detect says what a file is, from its first bytes. What is neither a capture nor a log is taken for a scenario.
func Detect(head []byte) *Format {
	switch {
	case capture.Recognise(head):
		return Capture
	case startsWithObject(head):
		return ClientLog
	default:
		return Scenario
	}
}

// startsWithObject looks for a JSON object, past any spaces, stray bytes and the bracket of an array.
func startsWithObject(head []byte) bool {
	decoded := text.Decode(string(head))
	rest := strings.TrimLeft(decoded, " \t\n["+text.Replacement)
	return strings.HasPrefix(rest, "{")
}
