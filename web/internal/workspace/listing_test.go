package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
)

// listing has a word for each line of the list of runs: its title, or "-" for a version, and how many more it hides.
func (u *user) listing() string {
	var words []string
	runs, _ := u.Shelf.Runs()
	for _, run := range runs {
		word := run.Title
		if run.IsNested {
			word = "-"
		}
		if run.MoreVersions > 0 {
			word += fmt.Sprint("+", run.MoreVersions)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// takeOverRepeatedly types a run, and leaves a version of it with each cut.
func (u *user) takeOverRepeatedly(title string, cuts int) {
	u.Opener.NewRun()
	u.Editor.Type(lines("title " + title + "; 0 down forward; 1 up forward"))
	u.Deck.Seek(u.Deck.End())
	for range cuts {
		u.hold("KeyA", 90)
		u.hold("KeyD", 90)
		u.Deck.Seek(u.Deck.End() - 120)
		u.hold("KeyC", 3)
		u.wait(1)
	}
	u.History.Save()
}

func TestVersionsAreListedUnderTheirRun(t *testing.T) {
	u := newUser(t)
	u.takeOverRepeatedly("first", 4)
	first := u.Document.ID()
	u.takeOverRepeatedly("second", 1)
	wantEqual(t, "the list", u.listing(), "second - first - -+2")
	last, _ := u.Shelf.Last()
	wantEqual(t, "the last run", last.ID, u.Document.ID())

	name, file := u.download(u.Shelf.Download)
	elsewhere := newUser(t)
	elsewhere.openFile(name, file)
	wantEqual(t, "the list in another browser", elsewhere.listing(), u.listing())
	copied, _ := elsewhere.Shelf.Last()
	wantEqual(t, "the sketch in another browser", copied.Sketch, last.Sketch)

	u.Shelf.ShowVersions(first)
	wantEqual(t, "the unfolded list", u.listing(), "second - first - - - -")
	u.Shelf.Delete(first)
	u.reload()
	wantEqual(t, "the list without the first run", u.listing(), "second - first - -+1")
}

func TestARunIsSketched(t *testing.T) {
	for source, want := range map[string]library.Sketch{
		"0 do Wave; 1 tap jump; 3 end":      {Path: "M50 50h0", Inputs: "Wave, jump"},
		"0 down forward; 3 end":             {Path: "M50 100h0L50 0", Inputs: "forward"},
		"0 down strafe-right; 3 end":        {Path: "M0 50h0L100 50", Inputs: "strafe-right"},
		"0 do Wave; 1 teleport 90 0; 2 end": {Path: "M0 50h0M100 50h0", Inputs: "Wave"},
	} {
		u := newUser(t)
		u.Editor.Type(lines(source))
		u.History.Save()
		last, _ := u.Shelf.Last()
		wantEqual(t, source, last.Sketch, want)
	}
}

func TestARunStoredWithNoSketchGetsOneInTheList(t *testing.T) {
	const key, stored = "run-old", `{"format":2,"revision":"a","changed":1}` + "\n0 down forward\n3 end\n"
	u := newUser(t)
	if err := u.browser.Store(key, stored); err != nil {
		t.Fatal(err)
	}
	u.reload()
	u.Layout.ShowMenu(layout.OpenMenu)
	u.Sync()
	u.settle()
	runs, _ := u.Shelf.Runs()
	wantEqual(t, "the path", runs[0].Sketch.Path, "M50 100h0L50 0")
	wantEqual(t, "what is stored", u.browser.Load(key), stored)
}
