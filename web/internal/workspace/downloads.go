package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/viz"
)

// DownloadText downloads the script as the user typed it, even if that has an error.
func (w *Workspace) DownloadText() {
	name := w.fileName(".motion")
	download := func(text string) { w.browser.Download(name, "application/octet-stream", []byte(text)) }
	if w.Editor.HasDraft() {
		download(w.Editor.Text())
		if fault := w.Editor.Fault(); fault != nil {
			w.Notices.Fail(fmt.Errorf("the file has the script as you typed it, with its error: %w", fault))
		}
		return
	}

	typed := w.Deck.Text()
	s := w.Deck.Scenario().Clone()
	w.Jobs.start(OutputJob, "Saving", func(onProgress progress.Func) error {
		// The comparison may use entries of a game file that the run does not.
		usage, err := scenario.Options{OnProgress: onProgress}.TableUsage(s)
		if err != nil {
			return err
		}
		s.Table = usage.AddTo(s.Table)
		download(typed.With(s).String())
		return nil
	})
}

// warnOfDraft says that a download was made from other text than the user sees.
func (w *Workspace) warnOfDraft() {
	if w.Editor.HasDraft() {
		w.Notices.Fail(errors.New("the file shows the last run that played, and not the script as you have typed it since"))
	}
}

// ExportSVG downloads the stage and the timeline.
func (w *Workspace) ExportSVG() {
	drawing := viz.SVG(w.Deck.Tape(), w.Comparison.Ghost(), w.Deck.Tick())
	w.browser.Download(w.fileName(".svg"), "image/svg+xml", []byte(drawing))
	w.warnOfDraft()
}

// ExportAnimation downloads the marked range, or else the whole run, as an animated SVG that plays at the deck's speed.
func (w *Workspace) ExportAnimation() {
	a := animation.Animation{
		Run:   w.Deck.Scenario().Clone(),
		Ghost: w.Comparison.secondScenario(),
		To:    w.Deck.End(),
		Speed: w.Deck.Speed(),
	}
	if w.Deck.HasRange() {
		a.From = w.Deck.Range().From
		a.To = w.Deck.Range().To
	}
	err := a.Check()
	if errors.Is(err, animation.ErrTooLong) {
		err = fmt.Errorf("%w; mark a shorter range with In and Out, above the timeline", err)
	}
	if err != nil {
		w.Notices.Fail(err)
		return
	}

	name := w.fileName("-animation.svg")
	w.Notices.Tell("The animation shows " + w.AnimatedPart() + ".")
	w.warnOfDraft()
	w.Jobs.start(OutputJob, "Animating", func(onProgress progress.Func) error {
		svg, err := a.SVG(onProgress)
		if err != nil {
			return err
		}
		w.browser.Download(name, "image/svg+xml", svg)
		return nil
	})
}

// AnimatedPart says what ExportAnimation would show.
func (w *Workspace) AnimatedPart() string {
	part := "the whole run"
	if w.Deck.HasRange() {
		marked := w.Deck.Range()
		part = fmt.Sprintf("the marked range, %.2f to %.2f s", marked.From.Seconds(), marked.To.Seconds())
	}
	return fmt.Sprintf("%s, at %g× speed", part, w.Deck.Speed())
}

// ExportJSON downloads every frame as JSON Lines.
func (w *Workspace) ExportJSON() { w.exportFrames(".jsonl", "application/jsonl", export.JSONLines) }

// ExportCSV downloads every frame as CSV.
func (w *Workspace) ExportCSV() { w.exportFrames(".csv", "text/csv", export.CSV) }

type frameWriter func(io.Writer, *scenario.Scenario, progress.Func) error

func (w *Workspace) exportFrames(extension, mediaType string, write frameWriter) {
	s := w.Deck.Scenario().Clone()
	name := w.fileName(extension)
	w.warnOfDraft()
	w.Jobs.start(OutputJob, "Exporting", func(onProgress progress.Func) error {
		var frames bytes.Buffer
		if err := write(&frames, s, onProgress); err != nil {
			return err
		}
		w.browser.Download(name, mediaType, frames.Bytes())
		return nil
	})
}

// fileName is made from the first words of the title.
func (w *Workspace) fileName(extension string) string {
	const maxWords = 8
	title := strings.ToLower(w.Deck.Scenario().Title)
	words := strings.FieldsFunc(title, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		return "run" + extension
	}
	return strings.Join(words[:min(len(words), maxWords)], "-") + extension
}
