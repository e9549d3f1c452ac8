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
}

// CastLog is the open log, or nil.
func (w *Wire) CastLog() *CastLog { return w.castLog }

// CloseCastLog forgets the log.
func (w *Wire) CloseCastLog() { w.castLog = nil }

// ShowCastLog plays a log's first recording. If there are others, the Wire tab offers them.
func (w *Wire) ShowCastLog(source task.Source, found task.Inspected, onProgress progress.Func) error {
	open := &CastLog{Name: source.File.Name, Recordings: found.Recordings, source: source}
	if err := w.playRecording(open, 0, onProgress); err != nil {
		return err
	}

	w.castLog = nil
	if len(open.Recordings) > 1 {
		w.castLog = open
		w.page.Layout.ShowTab(layout.WireTab)
	}
	if len(found.Warnings) > 0 {
		distance := strings.TrimSuffix(w.page.Notices.Current().Text, ".")
		w.page.Notices.Warn(append([]string{distance}, found.WarningTexts()...))
	}
	return nil
}

// ImportRecording plays another recording of the open log.
func (w *Wire) ImportRecording(index int) {
	open := w.castLog
	if open == nil || index >= len(open.Recordings) {
		return
	}
	w.page.Jobs.Start(jobs.Load, "Importing", func(onProgress progress.Func) error {
		return w.playRecording(open, index, onProgress)
	})
}

func (w *Wire) playRecording(open *CastLog, index int, onProgress progress.Func) error {
	recording := open.Recordings[index]
	return w.playStretch(open.source, task.Stretch{From: recording.From, To: recording.To}, onProgress)
}
