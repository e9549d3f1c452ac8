// Package format tells apart the kinds of file that users open. The packages beneath it read and write them.
package format

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/format/gamefile"
	"github.com/acmotion/motionlab/internal/format/recordcast"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

// Format is a kind of file, with its limit.
type Format struct {
	Kind        task.Kind              // Unknown for a file that nothing reads
	Name        string                 // as a sentence would have it
	Detect      func(head []byte) bool // given up to task.HeadSize of a file's first bytes
	MaxBytes    int64
	ErrTooLarge error
}

// The formats.
var (
	// GameFile is read by offset and never whole, so any size will do.
	GameFile = &Format{
		Kind:     task.GameFile,
		Name:     "game file",
		Detect:   gamefile.Recognise,
		MaxBytes: math.MaxInt64,
	}
	Capture = &Format{
		Kind:        task.Capture,
		Name:        "capture",
		Detect:      capture.Recognise,
		MaxBytes:    capture.MaxBytes,
		ErrTooLarge: capture.ErrTooLarge,
	}
	CastLog = &Format{
		Kind:        task.CastLog,
		Name:        "/recordcast log",
		Detect:      recordcast.Recognise,
		MaxBytes:    recordcast.MaxBytes,
		ErrTooLarge: recordcast.ErrTooLarge,
	}
	ClientLog = &Format{
		Kind:        task.ClientLog,
		Name:        "trace",
		Detect:      clientlog.Recognise,
		MaxBytes:    clientlog.MaxBytes,
		ErrTooLarge: clientlog.ErrTooLarge,
	}
	// Runs is all the runs that a browser has kept, as the page saves them.
	Runs = &Format{
		Kind:        task.Runs,
		Name:        "file of saved runs",
		Detect:      func(head []byte) bool { return task.ObviousKind(head) == task.Runs },
		MaxBytes:    task.MaxRunsBytes,
		ErrTooLarge: task.ErrRunsTooLarge,
	}
	Scenario = &Format{
		Kind:        task.Scenario,
		Name:        "scenario",
		Detect:      func([]byte) bool { return true },
		MaxBytes:    scenario.MaxBytes,
		ErrTooLarge: scenario.ErrTooLarge,
	}
)

// formats are tried in order. A scenario can start with anything, so it comes last.
var formats = slices.Concat(
	[]*Format{Capture, GameFile},
	foreignFormats,
	[]*Format{Runs, CastLog, ClientLog, otherGzipped, Scenario},
)

// Detect says what a file is, from its first bytes. What is no other format is taken for a scenario.
func Detect(head []byte) *Format {
	if task.ObviousKind(head) == task.Scenario { // the page opens those without asking
		return Scenario
	}
	first := slices.IndexFunc(formats, func(f *Format) bool { return f.Detect(head) })
	return formats[first]
}

// Of is the format of a kind of file. Hex is held to a capture's limit until it is read.
func Of(kind task.Kind) *Format {
	if kind == task.Hex {
		return Capture
	}
	return formats[slices.IndexFunc(formats, func(f *Format) bool { return f.Kind == kind })]
}

// DetectNamed is Detect for a file whose name may say more, so that a faulty one gets the message of its own kind.
func DetectNamed(name string, head []byte) *Format {
	found := Detect(head)
	isGuess := found == otherGzipped || found == Scenario && task.ObviousKind(head) == task.Unknown
	if !isGuess {
		return found
	}
	switch path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".dat":
		return GameFile
	case ".jsonl", ".ndjson", ".csv", ".tsv":
		return ClientLog
	default:
		return found
	}
}

// IsForeign reports whether nothing reads such a file. Then ErrTooLarge says what it is, and what to do.
func (f *Format) IsForeign() bool { return f.MaxBytes == 0 }

// StartsScenario reports whether a file's first bytes are known to be a scenario's, and not only taken for one.
func StartsScenario(head []byte) bool {
	source := text.Decode(string(head))
	if len(head) >= task.HeadSize { // the last line may be cut
		source = source[:strings.LastIndex(source, "\n")+1]
	}
	_, err := scenario.Parse(source)
	return err == nil || strings.Contains(source, "#s=")
}
