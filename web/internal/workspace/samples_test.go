package workspace_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
)

// sample is all that a real page left in a browser. testdata/README.md says how each was made.
type sample struct {
	Local   map[string]string
	Session map[string]string
	History []string // the tab's entries, oldest first
	Texts   []string // of the runs that it held, as they must be listed
	Draft   string   // of the last entry
}

func browserWith(t *testing.T, name string) (*fakebrowser.Browser, sample) {
	t.Helper()
	var s sample
	if err := json.Unmarshal(testkit.Read(t, "testdata/storage/"+name), &s); err != nil {
		t.Fatal(err)
	}
	browser := fakebrowser.New()
	for key, value := range s.Local {
		browser.Stored[strings.TrimPrefix(key, "motionlab.")] = value
	}
	for key, value := range s.Session {
		browser.Session[strings.TrimPrefix(key, "motionlab.")] = value
	}
	for _, state := range s.History {
		browser.PushEntry(state)
	}
	return browser, s
}

func TestWorkOfEveryFormatOpensWhole(t *testing.T) {
	for _, name := range []string{"v1.json", "v2.json"} {
		t.Run(name, func(t *testing.T) {
			browser, want := browserWith(t, name)
			u := visit(t, browser)
			u.reload() // a second visit must not add anything
			wantEqual(t, "the draft", u.Editor.Draft(), want.Draft)
			wantEqual(t, "the keymap", u.Keyboard.Keymap().Name, "WASD")
			runs := u.keptRuns()
			wantEqual(t, "the number of kept runs", len(runs), len(want.Texts))

			for _, run := range runs {
				u.Shelf.Open(run.ID)
				u.settle()
				if !slices.Contains(want.Texts, u.script()) {
					t.Errorf("%q opens as\n%s", run.Title, u.script())
				}
				wantEqual(t, "the listed title", run.Title, u.Deck.Scenario().Title)
				wantEqual(t, "the listed length", run.Length, u.Deck.End())
				wantEqual(t, "the listed events", run.Events, len(u.Deck.Scenario().Events))
			}
			for _, kept := range want.Texts {
				u.wantKept(kept)
			}
		})
	}
}

func TestOldWorkStaysWhereItIsWhileStorageIsFull(t *testing.T) {
	browser, want := browserWith(t, "v1.json")
	browser.Quota = browser.Used()
	before := maps.Clone(browser.Stored)
	u := visit(t, browser)
	wantEqual(t, "the number of listed runs", u.Shelf.Count(), len(want.Texts))
	if !maps.Equal(before, browser.Stored) {
		t.Errorf("storage holds\n%q\nwant\n%q", browser.Stored, before)
	}
}

func TestAnOldEntryIsEnoughOnItsOwn(t *testing.T) {
	browser, want := browserWith(t, "v1.json")
	clear(browser.Stored)
	clear(browser.Session)
	u := visit(t, browser)
	wantEqual(t, "the draft", u.Editor.Draft(), want.Draft)
	u.wantKept(u.script())
}

func TestARememberedGameFileStillPlays(t *testing.T) {
	stored := string(testkit.Read(t, "testdata/storage/game-file.json"))
	browser := fakebrowser.New()
	browser.Stored["game-file"] = stored
	u := visit(t, browser)
	wantEqual(t, "the table", u.Tables.Listed().ID(), creature)
	wantEqual(t, "the number of checks", len(u.GameFile.Checks), 6)

	damaged := fakebrowser.New()
	damaged.Stored["game-file"] = stored[:len(stored)/2]
	u = visit(t, damaged)
	u.wantNotice("choose the file again")
	wantEqual(t, "whether the table is built in", u.Tables.Listed().IsBuiltIn(), true)
}
