// Package format tells apart the kinds of file that users open. The packages beneath it read and write them.
package format

import (
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/format/gamefile"
	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/internal/format/recordcast"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

// HeadSize is how many of a file's first bytes Detect needs.
const HeadSize = gamefile.HeadSize

// Format is a kind of file, with its limit.
type Format struct {
	Name        string                 // as a sentence would have it
	Detect      func(head []byte) bool // given up to HeadSize of a file's first bytes
	MaxBytes    int64
	ErrTooLarge error
}

// The formats.
var (
	// GameFile is read by offset and never whole, so any size will do.
	GameFile = &Format{
		Name:     "game file",
		Detect:   gamefile.Recognise,
		MaxBytes: math.MaxInt64,
	}
	Capture = &Format{
		Name:        "capture",
		Detect:      capture.Recognise,
		MaxBytes:    capture.MaxBytes,
		ErrTooLarge: capture.ErrTooLarge,
	}
	CastLog = &Format{
		Name:        "/recordcast log",
		Detect:      recordcast.Recognise,
		MaxBytes:    recordcast.MaxBytes,
		ErrTooLarge: recordcast.ErrTooLarge,
	}
	ClientLog = &Format{
		Name:        "trace",
		Detect:      startsWithObject,
		MaxBytes:    clientlog.MaxBytes,
		ErrTooLarge: clientlog.ErrTooLarge,
	}
	Scenario = &Format{
		Name:        "scenario",
		Detect:      func([]byte) bool { return true },
		MaxBytes:    scenario.MaxBytes,
		ErrTooLarge: scenario.ErrTooLarge,
	}
)

// formats are tried in order. A scenario can start with anything, so it comes last.
var formats = []*Format{Capture, GameFile, CastLog, ClientLog, Scenario}

// Detect says what a file is, from its first bytes. What is no other format is taken for a scenario.
func Detect(head []byte) *Format {
	first := slices.IndexFunc(formats, func(f *Format) bool { return f.Detect(head) })
	return formats[first]
}

// startsWithObject looks for a JSON object, past any spaces, stray bytes and the bracket of an array.
func startsWithObject(head []byte) bool {
	decoded := text.Decode(string(head))
	rest := strings.TrimLeftFunc(decoded, func(r rune) bool { return r == '[' || jsonl.IsGap(r) })
	return strings.HasPrefix(rest, "{")
}
