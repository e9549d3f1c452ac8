package workspace_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// play records a short run, which has two events.
func (u *user) play() string {
	u.hold("KeyW", 15)
	u.wait(90)
	return u.script()
}

func linkTo(t *testing.T, source string) string {
	t.Helper()
	return testkit.Scenario(t, lines(source)).Link("https://example.org/", 0)
}

func TestLeavingARunKeepsItAndBackReturnsToIt(t *testing.T) {
	link := linkTo(t, "title Theirs; 0 down backward; 2 end")
	ways := map[string]func(*user){
		"opening a link":   func(u *user) { u.OpenPasted(link) },
		"the address bar":  func(u *user) { u.navigate(link) },
		"a program's load": func(u *user) { u.open(link) },
		"a file":           func(u *user) { u.OpenFile("a.motion", 5, strings.NewReader("3 end")) },
		"a lesson":         func(u *user) { u.Lesson.Open(course.Lessons()[0]) },
		"the gallery":      func(u *user) { u.Lesson.Open(course.Gallery()[0]) },
		"New and a key": func(u *user) {
			u.Opener.NewRun()
			u.hold("KeyC", 3)
		},
		"watching a feed": func(u *user) {
			u.Feed.Receive(files.FeedLines{IsFirst: true})
			u.Feed.Watch()
		},
	}
	for name, leave := range ways {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.History.Save()
			mine := u.play()
			leave(u)
			u.settle()
			if u.script() == mine {
				t.Fatal("the run is still open")
			}
			u.wantKept(mine)
			u.back()
			wantEqual(t, "the run after Back", u.script(), mine)
		})
	}
}

func TestViewingStoresNothing(t *testing.T) {
	u := newUser(t)
	u.Learner.StopInviting()
	u.play()
	u.History.Save()
	before := maps.Clone(u.browser.Stored)

	tab := visit(t, fakebrowser.NewTab(u.browser.Storage))
	for seconds := 1; seconds <= 6; seconds++ {
		tab.navigate(linkTo(t, fmt.Sprintf("0 down forward; %d end", seconds)))
		tab.Deck.TogglePlay()
		tab.wait(10)
		tab.Inspector.PickValue("heading")
		tab.Deck.Mark(3, 9)
		tab.reload()
	}
	tab.Lesson.Open(course.Lessons()[3])
	tab.Lesson.GoToStep(1)
	tab.Lesson.ShowMe()
	tab.Opener.NewRun()
	tab.ChangeSetting(sim.RunSkill, "500")
	tab.History.Save()
	before["lessons-place"] = course.Lessons()[3].Name + " 1" // progress in the course is all that is remembered
	if !maps.Equal(before, u.browser.Stored) {
		t.Errorf("storage holds\n%q\nwant\n%q", u.browser.Stored, before)
	}
}

func TestUndoNeverGoesBehindTheStart(t *testing.T) {
	u := newUser(t)
	u.ChangeSetting(sim.RunSkill, "300")
	mine := u.play()
	u.Deck.Undo()
	wantEqual(t, "the run after an undo", u.script(), mine)
	u.reload()
	u.Deck.Undo()
	wantEqual(t, "the run after a reload and an undo", u.script(), mine)
	u.open("4 end")
	u.Deck.Undo()
	u.wantRun("4 end")
}

func TestTakingOverKeepsTheLongerVersion(t *testing.T) {
	u := newUser(t)
	longer := u.play()
	u.Deck.Seek(6)
	u.hold("KeyC", 30)
	u.wantNotice("You took over at 0.20 s, replacing 1 event and 2.30 s. The longer version is kept under Open.")
	u.wantKept(longer)
	u.wantKept(u.script())

	u.Accept(notice.OfferUndo)
	wantEqual(t, "the run after the notice's Undo", u.script(), longer)
}

func TestTheNoticeOfATakeOverGoesAsPlayGoesOn(t *testing.T) {
	u := newUser(t)
	u.play()
	u.Deck.Seek(6)
	u.hold("KeyC", 150)
	u.wantNotice("You took over")
	u.hold("KeyC", 150)
	wantEqual(t, "the notice after 10 s of play", u.Notices.Current().Text, "")
}

func TestTheOfferToUndoEndsWithTheNextStep(t *testing.T) {
	u := newUser(t)
	u.play()
	u.Deck.Seek(6)
	u.hold("KeyC", 3)
	u.Deck.SetTitle("Named since")
	u.Accept(notice.OfferUndo)
	wantEqual(t, "the title", u.Deck.Scenario().Title, "Named since")
}

func TestTakingOverALinkMakesACopy(t *testing.T) {
	u := newUser(t)
	u.navigate(linkTo(t, "title Theirs; 0 down backward; 1 up backward; 2 end"))
	theirs := u.script()
	u.hold("KeyW", 5)
	u.wantNotice("your own copy")
	u.wantKept(u.script())
	wantEqual(t, "the number of kept runs", u.Shelf.Count(), 1)
	wantEqual(t, "the address", u.browser.Entry().Address, "https://example.org/")
	u.back()
	wantEqual(t, "the run after Back", u.script(), theirs)
}

func TestTwoTabsOnOneRunKeepBothVersions(t *testing.T) {
	first := newUser(t)
	first.play()
	first.History.Save()
	second := visit(t, fakebrowser.NewTab(first.browser.Storage))
	second.Shelf.Open(first.Document.ID())

	second.Deck.SetTitle("Second")
	second.History.Save()
	first.Deck.SetTitle("First")
	first.History.Save()
	first.wantNotice("Another tab")
	first.wantKept(first.script())
	first.wantKept(second.script())
}

func TestRenameDuplicateDeleteAndUndo(t *testing.T) {
	u := newUser(t)
	u.Editor.Type("# mine\n0 down forward\n2 end\n")
	u.Opener.NewRun()
	id := u.keptRuns()[0].ID

	u.Shelf.StartRenaming(id)
	u.Shelf.TypeTitle("A name ")
	u.Shelf.FinishRenaming()
	u.Shelf.Duplicate(id)
	runs := u.keptRuns()
	wantEqual(t, "the copy's title", runs[0].Title, "A name (copy)")
	wantEqual(t, "the title", runs[1].Title, "A name")
	wantEqual(t, "the length", runs[1].Length, 60)

	u.Shelf.Open(id)
	renamed := u.script()
	wantContains(t, "the text", renamed, "# mine\n")
	u.Shelf.Delete(id)
	u.wantRun("0 end")
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 1)
	u.Shelf.Restore(id)
	u.wantKept(renamed)
}

func TestHundredsOfRunsFit(t *testing.T) {
	const count = 500
	u := newUser(t)
	for seed := range uint64(count) {
		u.Opener.NewRun()
		u.Editor.Type(randomplay.Keys(seed, 120).String()) // a busy minute
	}
	u.reload()
	wantEqual(t, "the number of kept runs", u.Shelf.Count(), count)
	wantEqual(t, "the fault", u.Shelf.Fault(), nil)
}

func TestStorageThatFailsIsReportedAndLosesNothingInTheTab(t *testing.T) {
	breakages := map[error]func(*fakebrowser.Storage){
		library.ErrOff:  func(s *fakebrowser.Storage) { s.Off = true },
		library.ErrFull: func(s *fakebrowser.Storage) { s.Quota = 0 },
	}
	for want, breakStorage := range breakages {
		t.Run(want.Error(), func(t *testing.T) {
			browser := fakebrowser.New()
			breakStorage(browser.Storage)
			u := visit(t, browser)
			mine := u.play()
			u.reload()
			wantEqual(t, "the run after a reload", u.script(), mine)
			wantEqual(t, "the fault", u.Shelf.Fault(), want)
			wantEqual(t, "the number of unsaved runs", u.Shelf.Unsaved(), 1)

			u.open("3 end")
			u.reload()
			u.back()
			wantEqual(t, "the run after Back", u.script(), mine)
		})
	}
}

func TestDeletingMakesRoomForWhatWasNotSaved(t *testing.T) {
	u := newUser(t)
	u.Editor.Type("title Large\n" + strings.Repeat("# padding\n", 100) + "2 end")
	u.Opener.NewRun()
	large := u.keptRuns()[0].ID
	u.browser.Quota = u.browser.Used()
	mine := u.play()
	u.History.Save()
	wantEqual(t, "the fault", u.Shelf.Fault(), library.ErrFull)

	u.Shelf.Delete(large)
	wantEqual(t, "the fault", u.Shelf.Fault(), nil)
	u.wantKept(mine)
	u.hold("KeyC", 2)
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 1)
}

func TestASlowRunOpensInTheBackgroundAndCanBeCancelled(t *testing.T) {
	u := newUser(t)
	mine := u.play()
	u.browser.FirstTurn = 0
	u.OpenPasted(linkTo(t, "0 down forward; 600 end"))
	u.browser.Turn()
	wantEqual(t, "the job", u.Jobs.All()[jobs.Load].Name, "Opening")
	u.hold("KeyC", 2)
	u.wantNotice("cannot be changed")

	u.Jobs.Cancel(jobs.Load)
	u.settle()
	wantEqual(t, "the run", u.script(), mine)
}

func TestCancellingALinkInTheAddressEndsItForTheNextReload(t *testing.T) {
	u := newUser(t)
	u.browser.FirstTurn = 0
	u.browser.Navigate(runs.Arrival{Address: linkTo(t, "0 down forward; 600 end")})
	u.History.Arrive(u.browser.Entry())
	u.Jobs.Cancel(jobs.Load)
	u.settle()
	u.reload()
	u.wantRun("0 end")
}

func TestKeysDuringASlowTakeOverAreNotLeftDown(t *testing.T) {
	u := newUser(t)
	u.open("0 down turn-left; 600 end")
	u.Deck.Seek(300 * sim.Second)
	u.browser.FirstTurn = 0
	u.hold("KeyW", 0)
	u.settle()
	u.wantRun("0 down turn-left; 300 up turn-left; 300 down forward; 300 up forward; 300 end")
}

func TestBackFindsTheOriginalAtOnce(t *testing.T) {
	u := newUser(t)
	u.navigate(linkTo(t, "0 down forward; 2 end"))
	original := u.script()
	u.hold("KeyA", 1)
	u.back()
	wantEqual(t, "the script", u.script(), original)
}

func TestTheOpenRunHearsOfAnotherTabsRenameAndDelete(t *testing.T) {
	u := newUser(t)
	u.play()
	id := u.keptRuns()[0].ID
	other := visit(t, fakebrowser.NewTab(u.browser.Storage))
	other.Shelf.StartRenaming(id)
	other.Shelf.TypeTitle("Named there")
	other.Shelf.FinishRenaming()

	u.Shelf.StorageChanged()
	u.hold("KeyA", 3)
	runs := u.keptRuns()
	wantEqual(t, "the number of kept runs", len(runs), 1)
	wantEqual(t, "its title", runs[0].Title, "Named there")

	other.Shelf.Delete(id)
	u.Shelf.StorageChanged()
	u.wantNotice("Another tab has deleted this run")
}

// twoTabsOnOneRun has the first tab play a run, and the second open it.
func twoTabsOnOneRun(t *testing.T) (first, second *user) {
	t.Helper()
	first = newUser(t)
	first.play()
	first.History.Save()
	second = visit(t, fakebrowser.NewTab(first.browser.Storage))
	second.Shelf.Open(first.Document.ID())
	return first, second
}

func (u *user) hearFromOtherTab() {
	u.Shelf.StorageChanged()
	u.settle()
}

func TestADeletionThatAnotherTabUndoesLeavesNoTrace(t *testing.T) {
	first, second := twoTabsOnOneRun(t)
	id := first.Document.ID()
	second.Shelf.Delete(id)
	first.hearFromOtherTab()
	second.Shelf.Restore(id)
	first.hearFromOtherTab()
	wantEqual(t, "the notice", first.Notices.Current().Text, "")

	first.Deck.SetTitle("Still the one")
	wantEqual(t, "the number of kept runs", len(first.keptRuns()), 1)
	wantEqual(t, "the notice after a change", first.Notices.Current().Text, "")
}

func TestARunThatIsKeptAgainIsNotListedAsDeleted(t *testing.T) {
	first, second := twoTabsOnOneRun(t)
	id := first.Document.ID()
	second.Shelf.Delete(id)
	first.Deck.SetTitle("Soon undone")
	first.History.Save()
	first.Deck.Undo()
	first.History.Save()
	second.hearFromOtherTab()
	runs, _ := second.Shelf.Runs()
	wantEqual(t, "the number of lines in the list", len(runs), 1)
	second.Shelf.Restore(id)
	wantEqual(t, "the number of kept runs", len(second.keptRuns()), 1)
}

func TestATabShowsWhatAnotherMadeOfItsRun(t *testing.T) {
	first, second := twoTabsOnOneRun(t)
	original := first.script()
	first.Deck.Seek(7)
	for _, typed := range []string{original + "1 do Wave\n", original + "1 dwon\n"} {
		second.Editor.Type(typed)
		second.History.Save()
		first.hearFromOtherTab()
		wantEqual(t, "the script", first.script(), second.script())
		wantEqual(t, "the draft", first.Editor.Draft(), second.Editor.Draft())
		wantEqual(t, "the playhead", first.Deck.Tick(), 7)
	}

	first.Editor.Type(original + "1 do Cheer\n")
	first.History.Save()
	second.hearFromOtherTab()
	wantContains(t, "the second tab's script", second.script(), "Cheer")
	wantEqual(t, "the number of kept runs", len(second.keptRuns()), 1)
}

func TestAChangeThatIsNotSavedYetSurvivesAnotherTabs(t *testing.T) {
	first, second := twoTabsOnOneRun(t)
	first.Deck.SetTitle("First")
	second.Deck.SetTitle("Second")
	second.History.Save()
	first.hearFromOtherTab()
	wantEqual(t, "the title", first.Deck.Scenario().Title, "First")
	first.wantKept(first.script())
	first.wantKept(second.script())
}

func TestPersistenceIsAskedForOnceThereIsWork(t *testing.T) {
	u := newUser(t)
	u.navigate(linkTo(t, "0 down forward; 2 end"))
	u.History.Save()
	wantEqual(t, "whether it was asked for after looking", u.browser.Persistent, false)
	u.play()
	u.History.Save()
	wantEqual(t, "whether it was asked for after playing", u.browser.Persistent, true)
}

func TestAComparisonOrALoneShiftStoresNothing(t *testing.T) {
	u := newUser(t)
	u.hold("ShiftLeft", 3)
	u.navigate(linkTo(t, "0 down forward; 2 end"))
	u.Comparison.CompareWith(motion.Acdream)
	u.settle()
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 0)
}

func TestAnUndoToAVersionThatAnotherTabReplacedKeepsIt(t *testing.T) {
	u := newUser(t)
	u.play()
	u.History.Save()
	mine := u.script()
	tab := visit(t, fakebrowser.NewTab(u.browser.Storage))
	tab.Shelf.Open(u.Document.ID())
	tab.Deck.SetTitle("Theirs")
	tab.History.Save()

	u.Deck.SetTitle("Soon undone")
	u.Deck.Undo()
	u.Opener.NewRun()
	u.wantKept(mine)
	u.wantKept(tab.script())
}

func TestACancelledChangeLeavesNoCopy(t *testing.T) {
	u := newUser(t)
	u.navigate("#lesson=queue")
	u.Lesson.AddStep()
	u.Lesson.TypeStepText("hello")
	wantEqual(t, "the number of kept runs while writing", len(u.keptRuns()), 1)
	u.Lesson.CancelStep()
	u.settle()
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 0)
	u.reload()
	wantEqual(t, "the lesson after a reload", u.Lesson.Entry().Name, "queue")

	u.navigate(linkTo(t, "0 down forward; 2 end"))
	u.Deck.SetTitle("Mine")
	u.History.Save()
	u.Deck.Undo()
	wantEqual(t, "the number of kept runs after an undo", len(u.keptRuns()), 0)
	u.Deck.Redo()
	u.wantKept(u.script())
}
