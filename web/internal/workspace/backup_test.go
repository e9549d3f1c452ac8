package workspace_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/web/internal/library"
)

// download does something that saves one file, and returns that file.
func (u *user) download(save func()) (name, content string) {
	u.t.Helper()
	clear(u.browser.Downloads)
	save()
	u.settle()
	for name, content := range u.browser.Downloads {
		return name, content
	}
	u.t.Fatalf("nothing was saved: %s", u.Notices.Current().Text)
	return "", ""
}

func userWithThreeRuns(t *testing.T) *user {
	t.Helper()
	u := newUser(t)
	u.play()
	u.Opener.NewRun()
	u.Editor.Type("title <b>Ünï & \"co\"\n# watch x, y, heading\n0 down forward\n2 end\n")
	u.Opener.NewRun()
	u.Editor.Type("0 down backward\n1 end\n")
	u.Editor.Type("0 dwon backward\n1 end\n")
	return u
}

func TestAllRunsAreSavedAndOpenedAgain(t *testing.T) {
	old := userWithThreeRuns(t)
	name, file := old.download(old.Shelf.Download)
	ways := map[string]func(u *user){
		"as saved":         func(u *user) { u.openFile(name, file) },
		"renamed":          func(u *user) { u.openFile("runs.txt", file) },
		"saved by Notepad": func(u *user) { u.openFile(name, "\uFEFF"+strings.ReplaceAll(file, "\n", "\r\n")) },
		"pasted":           func(u *user) { u.OpenPasted(file); u.settle() },
	}
	for way, open := range ways {
		t.Run(way, func(t *testing.T) {
			u := newUser(t)
			open(u)
			u.wantNotice("Added 3 runs")
			if diff := cmp.Diff(old.keptRuns(), u.keptRuns(), cmpopts.IgnoreUnexported(library.Run{})); diff != "" {
				t.Error(diff)
			}
			open(u)
			wantEqual(t, "the number of runs after opening it twice", len(u.keptRuns()), 3)
		})
	}
}

func TestOpeningSavedRunsReplacesNone(t *testing.T) {
	u := newUser(t)
	older := u.play()
	name, file := u.download(u.Shelf.Download)
	newer := u.play()
	u.openFile(name, file)
	u.wantKept(older)
	u.wantKept(newer)
	wantEqual(t, "the open run", u.script(), newer)
}

func TestSavedRunsThatAreCutShortAreRefusedWhole(t *testing.T) {
	old := userWithThreeRuns(t)
	name, file := old.download(old.Shelf.Download)
	for length := strings.Index(file, "\n"); length < len(file)-1; length++ {
		u := newUser(t)
		u.openFile(name, file[:length])
		u.wantNotice("cut short")
		wantEqual(t, "the number of kept runs", len(u.keptRuns()), 0)
	}
}

func TestTheReleasedFileOfRunsOpens(t *testing.T) {
	u := newUser(t)
	u.openFile("runs.jsonl", string(testkit.Read(t, "testdata/storage/all-runs-1.jsonl")))
	runs := u.keptRuns()
	wantEqual(t, "the number of kept runs", len(runs), 2)
	wantEqual(t, "the draft", runs[0].Draft, "0 dwon backward\n")
	u.Shelf.Open(runs[1].ID)
	u.wantRun("title Strafe; 0 down strafe-right; 2 end")
}
