package sharing

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// DownloadText downloads the script as the user typed it, even if that has an error.
func (s *Sharing) DownloadText() {
	name := s.fileName(".motion")
	download := func(text string) { s.page.Desktop.Download(name, "application/octet-stream", []byte(text)) }
	if s.page.Editor.HasDraft() {
		download(s.page.Editor.Text())
		if fault := s.page.Editor.Fault(); fault != nil {
			s.page.Notices.Fail(fmt.Errorf("the file has the script as you typed it, with its error: %w", fault))
		}
		return
	}

	typed := s.page.Deck.Text()
	run := s.page.Deck.Scenario().Clone()
	s.page.Jobs.Start(jobs.Output, "Saving", func(onProgress progress.Func) error {
		// The comparison may use entries of a game file that the run does not.
		usage, err := scenario.Options{OnProgress: onProgress}.TableUsage(run)
		if err != nil {
			return err
		}
		run.Table = usage.AddTo(run.Table)
		download(typed.With(run).String())
		return nil
	})
}

// warnOfDraft says that a download was made from other text than the user sees.
func (s *Sharing) warnOfDraft() {
	if s.page.Editor.HasDraft() {
		s.page.Notices.Fail(errors.New("the file shows the last run that played, and not the script as you have typed it since"))
	}
}

// ExportSVG downloads the stage and the timeline.
func (s *Sharing) ExportSVG() {
	drawing := viz.SVG(s.page.Deck.Tape(), s.page.Comparison.Ghost(), s.page.Deck.Tick())
	s.page.Desktop.Download(s.fileName(".svg"), "image/svg+xml", []byte(drawing))
	s.warnOfDraft()
}

// ExportAnimation downloads the marked range, or else the whole run, as an animated SVG that plays at the deck's speed.
func (s *Sharing) ExportAnimation() {
	request := task.Export{
		Format:   task.Animation,
		Scenario: s.page.Deck.Scenario().Clone(),
		Ghost:    s.page.Comparison.SecondScenario(),
		To:       s.page.Deck.End(),
		Speed:    s.page.Deck.Speed(),
	}
	if s.page.Deck.HasRange() {
		request.From = s.page.Deck.Range().From
		request.To = s.page.Deck.Range().To
	}
	if err := task.CheckAnimationLength(request.To - request.From); err != nil {
		s.page.Notices.Fail(fmt.Errorf("%w; mark a shorter range with In and Out, above the timeline", err))
		return
	}

	name := s.fileName("-animation.svg")
	s.page.Notices.Tell("The animation shows " + s.AnimatedPart() + ".")
	s.warnOfDraft()
	s.page.Jobs.Start(jobs.Output, "Animating", func(onProgress progress.Func) error {
		return worker.Download(s.page.Workers, request, name, "image/svg+xml", onProgress)
	})
}

// AnimatedPart says what ExportAnimation would show.
func (s *Sharing) AnimatedPart() string {
	part := "the whole run"
	if s.page.Deck.HasRange() {
		marked := s.page.Deck.Range()
		part = fmt.Sprintf("the marked range, %.2f to %.2f s", marked.From.Seconds(), marked.To.Seconds())
	}
	return fmt.Sprintf("%s, at %g× speed", part, s.page.Deck.Speed())
}

// ExportJSON downloads every frame as JSON Lines.
func (s *Sharing) ExportJSON() { s.exportFrames(task.JSONLines, ".jsonl", "application/jsonl") }

// ExportCSV downloads every frame as CSV.
func (s *Sharing) ExportCSV() { s.exportFrames(task.CSV, ".csv", "text/csv") }

func (s *Sharing) exportFrames(format task.Format, extension, mediaType string) {
	request := task.Export{Format: format, Scenario: s.page.Deck.Scenario().Clone(), InMemory: true}
	name := s.fileName(extension)
	s.warnOfDraft()
	s.page.Jobs.Start(jobs.Output, "Exporting", func(onProgress progress.Func) error {
		return worker.Download(s.page.Workers, request, name, mediaType, onProgress)
	})
}

// fileName is made from the first words of the title.
func (s *Sharing) fileName(extension string) string {
	const maxWords = 8
	title := strings.ToLower(s.page.Deck.Scenario().Title)
	words := strings.FieldsFunc(title, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		return "run" + extension
	}
	return strings.Join(words[:min(len(words), maxWords)], "-") + extension
}
