package run

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/format/gamefile"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/recordcast"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/table"
)

var errEmpty = errors.New("the file is empty")

// ErrPorts is in the error for ports that were mistyped.
var ErrPorts = errors.New("port")

// opened is a file that has been read. The field for its kind is set.
type opened struct {
	source  task.Source
	summary task.Inspected

	capture *capture.Capture
	castLog *recordcast.Log
	log     *clientlog.Log
	trace   *clientlog.Trace // the log's own
	game    *gamefile.File
}

// Inspect reads a file, and keeps it for the requests that follow.
func (r *Runner) Inspect(request task.Inspect, onProgress progress.Func) (task.Inspected, error) {
	file, err := r.open(request.Source, withinLimits(onProgress))
	return file.summary, err
}

// open reads a file, unless it is the one that was read last.
func (r *Runner) open(source task.Source, onProgress progress.Func) (*opened, error) {
	if last := r.last; last != nil && last.source.File.ID == source.File.ID &&
		last.source.Ports == source.Ports && reflect.DeepEqual(last.source.LogOptions, source.LogOptions) {
		return last, nil
	}
	r.last = nil // two large files might not fit in memory
	file := &opened{source: source}
	err := Read(source.File, source.Wanted, onProgress, func(kind task.Kind, in io.Reader) error {
		file.summary.Kind = kind
		return file.read(in, onProgress)
	})
	if err == nil {
		r.last = file
	}
	return file, err
}

// Read tells what kind a file is, refuses it if it is too large for that kind, and otherwise hands it to read.
// [task.Source] says what the wanted kinds do.
func Read(file task.File, wanted []task.Kind, onProgress progress.Func, read func(task.Kind, io.Reader) error) error {
	const bufferSize = 1 << 20 // in a worker, each read is a slow call to the browser
	content := file.Stream
	if content == nil {
		content = io.NewSectionReader(file.Content, 0, file.Size)
	}
	in := bufio.NewReaderSize(content, bufferSize)
	head, err := in.Peek(task.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(head) == 0 {
		return errEmpty
	}

	found := format.DetectNamed(file.Name, head)
	kind := found.Kind
	var wrong error
	if len(wanted) > 0 {
		found = format.Detect(head)
		kind = found.Kind
		if !slices.Contains(wanted, kind) {
			wrong = wrongKind(found, head)
			kind = wanted[len(wanted)-1]
			found = format.Of(kind)
		}
	}
	if file.Size > found.MaxBytes {
		return cmp.Or(wrong, found.ErrTooLarge)
	}

	err = read(kind, onProgress.Reader(in, int(cmp.Or(file.Size, found.MaxBytes))))
	if err == nil || errors.Is(err, progress.ErrCancelled) {
		return err
	}
	return cmp.Or(wrong, err)
}

// wrongKind says what a file is, and which command reads it. It is nil if the kind is only a guess.
func wrongKind(found *format.Format, head []byte) error {
	switch {
	case found.IsForeign():
		return found.ErrTooLarge
	case found == format.Capture:
		return errors.New("this is a capture; decode, import and check read those")
	case found == format.CastLog:
		return errors.New("this is a /recordcast log; import and check read those")
	case found == format.ClientLog:
		return errors.New("this is JSON or CSV; check reads a client's trace, and conform reads call vectors")
	case found == format.Runs:
		return errors.New("this is all the runs of one browser; open it in the page, and save the one that you want")
	case found == format.GameFile:
		return errors.New("this is one of the game's data files; to play its tables, name it with --game-file")
	case format.StartsScenario(head):
		return errors.New("this is a scenario, not a trace or a capture; run plays those, and check takes one with --scenario")
	default:
		return nil
	}
}

func (o *opened) read(in io.Reader, onProgress progress.Func) error {
	switch o.summary.Kind {
	case task.Capture:
		return o.readCapture(in)
	case task.Hex:
		return o.readHex(in)
	case task.CastLog:
		return o.readCastLog(in)
	case task.ClientLog:
		return o.readLog(in)
	case task.GameFile:
		return o.readGameFile(onProgress)
	default:
		return nil
	}
}

func (o *opened) readCapture(in io.Reader) error {
	ports, err := capture.ParsePorts(o.source.Ports)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrPorts, err)
	}
	o.summary.Ports = ports.String()

	o.capture, err = capture.Read(in, ports)
	if empty, isEmpty := errors.AsType[*capture.EmptyError](err); isEmpty {
		o.summary.HasOtherUDP = empty.HasOtherUDP
		o.summary.GamePorts = empty.GamePorts
	}
	if err != nil {
		return err
	}
	o.summary.Traffic = o.capture.Traffic
	o.summary.Warnings = asAdvice(o.capture.Warnings)
	return nil
}

func (o *opened) readHex(in io.Reader) error {
	source, err := io.ReadAll(io.LimitReader(in, capture.MaxHexBytes+1))
	if err == nil {
		o.summary, err = DecodeHex(task.DecodeHex{Text: string(source)})
	}
	if err != nil {
		return fmt.Errorf("%w, and as hex: %w", capture.ErrNotCapture, err)
	}
	return nil
}

// DecodeHex finds the messages in pasted hex.
func DecodeHex(request task.DecodeHex) (task.Inspected, error) {
	records, warnings, err := capture.Pasted(request.Text)
	return task.Inspected{Kind: task.Hex, Traffic: task.Traffic{Records: records}, Warnings: asAdvice(warnings)}, err
}

func (o *opened) readCastLog(in io.Reader) (err error) {
	o.castLog, err = recordcast.Read(in)
	if err != nil {
		return err
	}
	o.summary.Recordings = o.castLog.Recordings()
	o.summary.Warnings = asAdvice(o.castLog.Warnings)
	return nil
}

func (o *opened) readLog(in io.Reader) (err error) {
	o.log, err = clientlog.Read(in, o.source.LogOptions)
	o.summary.Log = task.LogSummary{Keys: o.log.Keys(), OurNames: clientlog.Names()}
	if err != nil {
		return err
	}
	o.trace = o.log.Trace()
	o.summary.Log.UnusedKeys = o.trace.Unknown
	// A log without samples gets a better message from the check itself.
	o.summary.Log.LacksInput = !o.trace.HasInput && len(o.trace.Samples) > 0
	o.summary.Warnings = o.log.Advice()
	return nil
}

func (o *opened) readGameFile(onProgress progress.Func) (err error) {
	o.game, err = gamefile.Open(o.source.File.Content, o.source.File.Size, onProgress)
	if err != nil {
		return err
	}
	o.summary.Tables = o.game.Tables()
	return nil
}

func asAdvice(warnings []string) []task.Advice {
	var all []task.Advice
	for _, warning := range warnings {
		all = append(all, task.Advice{Text: warning})
	}
	return all
}

// LoadTable reads one table of the game's file.
func (r *Runner) LoadTable(request task.LoadTable, onProgress progress.Func) (task.LoadedTable, error) {
	file, err := r.open(task.Source{File: request.File, Wanted: []task.Kind{task.GameFile}}, onProgress)
	if err != nil {
		return task.LoadedTable{}, err
	}
	loaded, err := file.game.Load(request.ID, onProgress)
	if err != nil {
		return task.LoadedTable{}, err
	}
	return *loaded, nil
}

// Import turns a stretch of real play into a scenario.
func (r *Runner) Import(request task.Import, onProgress progress.Func) (task.Imported, error) {
	onProgress = withinLimits(onProgress)
	file, err := r.open(request.Source, onProgress)
	if err != nil {
		return task.Imported{}, err
	}
	run, err := file.importStretch(request.Stretch, request.Table)
	if err != nil {
		return task.Imported{}, err
	}
	return run.Write(request.Follow, onProgress)
}

func (o *opened) importStretch(stretch task.Stretch, motions *table.Table) (run *imported.Run, err error) {
	switch {
	case o.capture != nil:
		run, err = o.capture.Import(motions, stretch.Client, stretch.From, stretch.To)
	case o.castLog != nil:
		run, err = o.castLog.Import(motions, stretch.From, stretch.To)
	default:
		err = errors.New("this is neither a capture nor a /recordcast log")
	}
	if err != nil {
		return nil, err
	}
	return run, tables.Attach(run.Scenario, motions) // the table may lack the file's stance
}
