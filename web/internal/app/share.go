package app

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/viz"
)

const baseKey = "share-base"

// Sharing says which copy of the page links point to.
type Sharing struct {
	Base       string // the user's choice
	ServerBase string // the dev server's
}

// SetBase chooses the public copy that links point to. Empty means this one.
func (a *App) SetBase(address string) {
	address = strings.TrimSpace(address)
	if _, host, _ := strings.Cut(address, "://"); address != "" && (!strings.HasPrefix(address, "http") || host == "" || strings.ContainsAny(host, " <>\"")) {
		a.Fail(errors.New("the share base must be an address that starts with https:// or http://"))
		return
	}
	a.Base = address
	a.browser.Store(baseKey, address)
}

// LinkBase is the address that links start with.
func (a *App) LinkBase() string { return cmp.Or(a.Base, a.ServerBase, a.browser.Address()) }

// Link is the link to the present moment.
func (a *App) Link() string { return a.Scenario().Link(a.LinkBase(), a.Deck.Tick) }

// CopyLink puts the link on the clipboard.
func (a *App) CopyLink() { a.copy("The link", a.Link()) }

// OpenFullPage leaves the embedded view for the whole page.
func (a *App) OpenFullPage() { a.browser.Visit(a.Link()) }

// CopyLessonLink puts the open lesson's link on the clipboard.
func (a *App) CopyLessonLink() {
	a.copy("The lesson's link", a.LinkBase()+"#lesson="+a.Course.Lesson.Name)
}

// CopyReport puts a Markdown bug report on the clipboard.
func (a *App) CopyReport() { a.copy("The bug report", report.Bug(a.Deck.Tape, a.Deck.Tick, a.Link())) }

// CopyEmbed puts an iframe of the compact view on the clipboard.
func (a *App) CopyEmbed() {
	link := strings.NewReplacer("&", "&amp;", `"`, "&quot;").Replace(a.Link() + "&embed")
	a.copy("The embed code", `<iframe src="`+link+`" title="motionlab" width="100%" height="590" style="border:0"></iframe>`)
}

func (a *App) copy(what, text string) {
	a.Menu = NoMenu
	a.browser.Copy(text, func(ok bool) {
		if a.Tell(what + " is on the clipboard."); !ok {
			a.Notice = Notice{Text: what + " could not be put on the clipboard. It is selected here, for you to copy.", ToCopy: text}
			a.browser.Focus("to-copy")
		}
		if report.IsLocal(a.LinkBase()) {
			a.Notice.Text += " It points at this machine: a reader can paste it into Open in their own copy, or you can set a share base under Share."
		}
	})
}

func (a *App) fileName(extension string) string {
	words := strings.FieldsFunc(strings.ToLower(a.Scenario().Title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words[:min(len(words), 8)], "-"), "run") + extension
}

// Save downloads the scenario's text.
func (a *App) Save() {
	a.Menu = NoMenu
	a.browser.Download(a.fileName(".motion"), "application/octet-stream", []byte(a.Scenario().String()))
}

// ExportSVG downloads the stage and the timeline.
func (a *App) ExportSVG() {
	a.Menu = NoMenu
	a.browser.Download(a.fileName(".svg"), "image/svg+xml", []byte(viz.SVG(a.Deck.Tape, a.Rival.Ghost, a.Deck.Tick)))
}

// ExportJSON downloads every frame as JSON Lines.
func (a *App) ExportJSON() { a.export(".jsonl", "application/jsonl", export.JSONLines) }

// ExportCSV downloads every frame as CSV.
func (a *App) ExportCSV() { a.export(".csv", "text/csv", export.CSV) }

func (a *App) export(extension, mediaType string, write func(io.Writer, *scenario.Scenario, progress.Func) error) {
	s, name := a.Scenario().Clone(), a.fileName(extension)
	a.start("Exporting", func(report progress.Func) error {
		var frames bytes.Buffer
		err := write(&frames, s, report)
		if err == nil {
			a.browser.Download(name, mediaType, frames.Bytes())
		}
		return err
	})
}
