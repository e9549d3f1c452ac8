package runs

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
)

// This file says what the shelf lists, and in which order.

const (
	shelfPage   = 20 // how many more runs the list shows at a time
	fewVersions = 2  // how many of a run's versions it shows unasked
)

// ShelfRun is one line of the list.
type ShelfRun struct {
	library.Summary
	Deleted      bool
	IsNested     bool // it is a version, under its run
	MoreVersions int  // how many are left out after this line
}

// Runs lists the runs that match the query, latest first, each followed by its versions. It says how many more runs there are.
func (s *Shelf) Runs() (runs []ShelfRun, more int) {
	families := groupVersions(s.matches())
	shown := min(len(families), s.limit)
	for _, family := range families[:shown] {
		runs = append(runs, s.fold(family)...)
	}
	for i := range runs {
		runs[i].Sketch = s.sketchOf(runs[i].Summary)
	}
	return runs, len(families) - shown
}

// matches lists the kept and the deleted runs that match the query, latest first.
func (s *Shelf) matches() (runs []ShelfRun) {
	for _, summary := range s.library.List() {
		runs = append(runs, ShelfRun{Summary: summary})
	}
	for _, run := range s.deleted {
		if !s.library.Holds(run) { // another tab, or a backup, may have put it back
			runs = append(runs, ShelfRun{Summary: run.Summary, Deleted: true})
		}
	}
	sort.SliceStable(runs, func(i, j int) bool { return runs[i].Changed.After(runs[j].Changed) })

	query := strings.ToLower(strings.TrimSpace(s.query))
	return slices.DeleteFunc(runs, func(run ShelfRun) bool {
		words := strings.ToLower(cmp.Or(run.Title, library.Untitled) + " " + run.Remark)
		return !strings.Contains(words, query) && run.ID != s.renaming
	})
}

// groupVersions gathers each run and its versions, with the run first. If that has gone, its latest version leads.
func groupVersions(runs []ShelfRun) (families [][]ShelfRun) {
	places := map[library.ID]int{}
	for _, run := range runs {
		place, found := places[run.Family()]
		if !found {
			place = len(families)
			places[run.Family()] = place
			families = append(families, nil)
		}
		if run.VersionOf == "" {
			families[place] = append([]ShelfRun{run}, families[place]...)
		} else {
			families[place] = append(families[place], run)
		}
	}
	return families
}

// fold nests a run's versions, and leaves out the older ones unless they are wanted.
func (s *Shelf) fold(family []ShelfRun) []ShelfRun {
	for i := 1; i < len(family); i++ {
		family[i].IsNested = true
	}
	shown := min(len(family), 1+fewVersions)
	isInUse := func(run ShelfRun) bool { return run.ID == s.page.Document.id || run.ID == s.renaming }
	if s.unfolded == family[0].Family() || slices.ContainsFunc(family[shown:], isInUse) {
		return family
	}
	family[shown-1].MoreVersions = len(family) - shown
	return family[:shown]
}

// ShowVersions lists all the versions of one run.
func (s *Shelf) ShowVersions(family library.ID) { s.unfolded = family }

// Last is the run that was changed last, if there is any. The versions that were set aside do not count.
func (s *Shelf) Last() (last library.Summary, found bool) {
	for _, run := range s.library.List() {
		if run.VersionOf == "" {
			run.Sketch = s.sketchOf(run)
			return run, true
		}
	}
	return library.Summary{}, false
}

func (s *Shelf) sketchOf(run library.Summary) library.Sketch {
	if run.Sketch.Path == "" {
		return s.lateSketches[run.ID]
	}
	return run.Sketch
}

// sketchOldRuns plays the listed runs that were stored with no sketch, one at a time, while the list is open.
// It stores nothing, which other tabs would take for a change.
func (s *Shelf) sketchOldRuns() {
	isWanted := func() bool { return s.page.Layout.Menu() == layout.OpenMenu }
	if !isWanted() || s.isSketching {
		return
	}
	listed, _ := s.Runs()
	for _, line := range listed {
		if _, tried := s.lateSketches[line.ID]; tried || line.Sketch.Path != "" {
			continue
		}
		s.isSketching = true
		s.scheduler.Background(0, func() {
			kept, _ := s.library.Peek(line.ID)
			played, err := s.page.Opener.LoadText(kept.Text, jobs.BackgroundProgress(s.scheduler, isWanted))
			s.isSketching = false
			if err == nil {
				s.lateSketches[line.ID] = library.SketchOf(played.Tape)
			} else if isWanted() {
				s.lateSketches[line.ID] = library.Sketch{} // opening it says what is wrong
			}
		})
		return
	}
}
