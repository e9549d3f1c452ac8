package files

import (
	"strings"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// CastLog is a /recordcast log that stays open because it holds several recordings.
type CastLog struct {
	Name       string
	Recordings []task.Recording

	source task.Source
	job    *jobs.Job // the last that read it
}

// CastLog is the open log, or nil.
func (w *Wire) CastLog() *CastLog { return w.castLog }

// CloseCastLog forgets the log.
func (w *Wire) CloseCastLog() {
	if w.castLog != nil {
		w.page.Jobs.Stop(w.castLog.job)
	}
	w.castLog = nil
}

// ReadCastLog imports a log's first recording. If there are others, the Wire tab will offer them.
func (w *Wire) ReadCastLog(source task.Source, found task.Inspected, onProgress progress.Func) (show func(), err error) {
	open := &CastLog{Name: source.File.Name, Recordings: found.Recordings, source: source}
	w.openingFile = source.File.ID
	play, err := w.importRecording(open, 0, onProgress)
	w.openingFile = 0
	if err != nil {
		return nil, err
	}
	return func() {
		play()
		w.showCastLog(open, found)
	}, nil
}

func (w *Wire) showCastLog(open *CastLog, found task.Inspected) {
	w.castLog = nil
	if len(open.Recordings) > 1 {
		w.castLog = open
		w.page.Layout.ShowTab(layout.WireTab)
	}
	if len(found.Warnings) > 0 {
		distance := strings.TrimSuffix(w.page.Notices.Current().Text, ".")
		w.page.Notices.Warn(append([]string{distance}, found.WarningTexts()...))
	}
}

// ImportRecording plays another recording of the open log.
func (w *Wire) ImportRecording(index int) {
	open := w.castLog
	if open == nil || index >= len(open.Recordings) {
		return
	}
	open.job = w.page.Jobs.Do(jobs.Load, "Importing", func(onProgress progress.Func) (func(), error) {
		return w.importRecording(open, index, onProgress)
	})
}

func (w *Wire) importRecording(open *CastLog, index int, onProgress progress.Func) (play func(), err error) {
	recording := open.Recordings[index]
	return w.importStretch(open.source, task.Stretch{From: recording.From, To: recording.To}, onProgress)
}
