package workspace

import (
	"io"
	"strings"

	"github.com/acmotion/motionlab/internal/format/recordcast"
	"github.com/acmotion/motionlab/motion/progress"
)

// CastLog is a /recordcast log that stays open because it holds several recordings.
type CastLog struct {
	Name       string
	Recordings []recordcast.Recording

	log *recordcast.Log
}

// CastLog is the open log, or nil.
func (w *Wire) CastLog() *CastLog { return w.castLog }

// CloseCastLog forgets the log.
func (w *Wire) CloseCastLog() { w.castLog = nil }

// readCastLog plays a log's first recording. If there are others, the Wire tab offers them.
func (w *Workspace) readCastLog(name string, file io.Reader, onProgress progress.Func) error {
	log, err := recordcast.Read(file)
	if err != nil {
		return err
	}
	open := &CastLog{Name: name, Recordings: log.Recordings(), log: log}
	if err := w.playRecording(open, 0, onProgress); err != nil {
		return err
	}

	w.Wire.castLog = nil
	if len(open.Recordings) > 1 {
		w.Wire.castLog = open
		w.Layout.ShowTab(WireTab)
	}
	if len(log.Warnings) > 0 {
		distance := strings.TrimSuffix(w.Notices.Current().Text, ".")
		w.Notices.warn(append([]string{distance}, log.Warnings...))
	}
	return nil
}

// ImportRecording plays another recording of the open log.
func (w *Workspace) ImportRecording(index int) {
	open := w.Wire.castLog
	if open == nil || index >= len(open.Recordings) {
		return
	}
	w.Jobs.start(LoadJob, "Importing", func(onProgress progress.Func) error {
		return w.playRecording(open, index, onProgress)
	})
}

func (w *Workspace) playRecording(open *CastLog, index int, onProgress progress.Func) error {
	recording := open.Recordings[index]
	run, err := open.log.Import(w.GameFile.forHumans(), recording.From, recording.To)
	if err != nil {
		return err
	}
	return w.playImported(run, onProgress)
}
