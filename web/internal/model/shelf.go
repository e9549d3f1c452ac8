package model

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
)

// OpenMenu takes a link or a file, and lists the runs that are kept.
type OpenMenu struct {
	Pasted string

	Heading      string
	StorageFault string
	HasRuns      bool
	CanSearch    bool
	Query        string
	Runs         []KeptRun
	More         int // how many are not listed

	Renaming library.ID
	NewTitle string
}

// KeptRun is one line of the list.
type KeptRun struct {
	ID      library.ID
	Title   string
	Details string
	IsOpen  bool
	Unsaved bool
	Deleted bool

	Path         string // its thumbnail
	Inputs       string
	IsNested     bool // it is a version, under its run
	Family       library.ID
	MoreVersions int // how many are left out after this line
}

func (b *Builder) openMenu() OpenMenu {
	const tooManyToScan = 8
	shelf := b.work.Shelf
	menu := OpenMenu{
		Pasted:    b.work.Layout.Draft(layout.OpenMenu),
		Heading:   fmt.Sprintf("Your runs (%d)", shelf.Count()),
		HasRuns:   shelf.Count() > 0,
		CanSearch: shelf.Count() > tooManyToScan || shelf.Query() != "",
		Query:     shelf.Query(),
	}
	if fault := shelf.Fault(); errors.Is(fault, library.ErrFull) {
		menu.StorageFault = "The browser's storage is full. Delete some runs, and those that are not saved will be."
	} else if fault != nil {
		menu.StorageFault = "The browser's storage is switched off, so runs last only as long as this tab. Save them as a file, below."
	}
	menu.Renaming, menu.NewTitle = shelf.Renaming()

	runs, more := shelf.Runs()
	menu.More = more
	for _, run := range runs {
		line := keptRun(run.Summary)
		line.IsOpen = run.ID == b.work.Document.ID()
		line.Deleted = run.Deleted
		line.IsNested = run.IsNested
		line.MoreVersions = run.MoreVersions
		menu.Runs = append(menu.Runs, line)
	}
	return menu
}

// lastRun is the one to offer until the user plays or opens something. It is the zero value if there is none.
func (b *Builder) lastRun() KeptRun {
	hasJustArrived := b.work.Document.IsBlank() && b.work.Document.Serial() == 1
	if !hasJustArrived || b.work.Layout.Embedded() || b.work.Layout.Presenting() {
		return KeptRun{}
	}
	last, found := b.work.Shelf.Last()
	if !found {
		return KeptRun{}
	}
	return keptRun(last)
}

func keptRun(run library.Summary) KeptRun {
	return KeptRun{
		ID:      run.ID,
		Title:   cmp.Or(run.Title, library.Untitled),
		Details: runDetails(run),
		Unsaved: run.Unsaved,
		Path:    run.Sketch.Path,
		Inputs:  run.Sketch.Inputs,
		Family:  run.Family(),
	}
}

func runDetails(run library.Summary) string {
	parts := []string{run.Changed.Format("2 Jan 2006, 15:04"), duration(run.Length), report.Count(run.Events, "event")}
	if run.Remark != "" {
		parts = append(parts, run.Remark)
	}
	if run.HasDraft {
		parts = append(parts, "its script has an edit that has not played")
	}
	return strings.Join(parts, " · ")
}

func duration(length sim.Tick) string {
	const minute = 60 * sim.Second
	if length < minute {
		return fmt.Sprintf("%.1f s", length.Seconds())
	}
	return fmt.Sprintf("%d min %d s", length/minute, length%minute/sim.Second)
}
