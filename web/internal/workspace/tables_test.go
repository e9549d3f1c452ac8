package workspace_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
)

const creature, door table.ID = 0x0900F001, 0x0900F002

func (u *user) dropFile(name string, content []byte) {
	u.OpenFile(name, len(content), bytes.NewReader(content))
	u.settle()
}

// newOwner is a user who has opened a game file, and chosen one of its tables.
func newOwner(t *testing.T, id table.ID) *user {
	t.Helper()
	u := newUser(t)
	u.dropFile("client_portal.dat", testkit.GameFile(t, "sample.dat"))
	u.Tables.Choose(id)
	u.settle()
	return u
}

func (u *user) lastFrame() string { return testkit.JSON(u.t, u.Deck.Tape().At(u.Deck.End()).Frame()) }

func (u *user) link() string {
	u.t.Helper()
	link, err := u.Sharing.LinkNow()
	if err != nil {
		u.t.Fatal(err)
	}
	return link
}

func (u *user) usesBuiltIn() bool {
	_, uses := u.Deck.Tape().Usage.FirstBuiltIn()
	return uses
}

func TestARunWithAGameFileIsTheSameWithoutIt(t *testing.T) {
	owner := newOwner(t, creature)
	wantEqual(t, "the runs kept for choosing a table", len(owner.keptRuns()), 0)
	owner.hold("KeyW", 20)
	owner.hold("KeyD", 20)
	owner.wait(60)
	want := owner.lastFrame()

	reader := newUser(t)
	reader.navigate(owner.link())
	wantEqual(t, "the reader's frame", reader.lastFrame(), want)
	wantEqual(t, "the reader's notice", reader.Notices.Current().Text, "")
	wantEqual(t, "whether the built-in table has taken over", reader.usesBuiltIn(), false)

	owner.Tables.ForgetGameFile()
	wantEqual(t, "whether only the run's entries are left", owner.Tables.Listed().IsExcerpt(), true)
	owner.reload()
	wantEqual(t, "the frame once the file is forgotten", owner.lastFrame(), want)
}

func TestARunThatWentPastItsEntriesStaysAsItWasForAnOwner(t *testing.T) {
	owner := newOwner(t, creature)
	owner.hold("KeyW", 20)
	reader := newUser(t)
	reader.navigate(owner.link())
	reader.Avatar.Do(motion.Cheer)
	reader.wait(120)
	wantEqual(t, "whether the built-in table has taken over", reader.usesBuiltIn(), true)

	owner.navigate(reader.link())
	wantEqual(t, "the owner's frame", owner.lastFrame(), reader.lastFrame())
	owner.Deck.Seek(owner.Deck.End())
	owner.Avatar.Do(motion.Wave)
	wantEqual(t, "the basis of a new motion", owner.Deck.World().Detail(sim.Mover).Nodes[0].Basis, string(table.GameFile))
	wantContains(t, "the script", owner.script(), "table link NonCombat Ready Cheer built-in\n")
}

func TestTheTableIsRememberedUntilTheUserGoesBack(t *testing.T) {
	u := newOwner(t, creature)
	later := visit(t, fakebrowser.NewTab(u.browser.Storage))
	wantEqual(t, "a later visit's table", later.Tables.Listed().ID(), creature)

	later.Tables.Choose(0x0900F004)
	later.wantNotice("choose the game file again")
	later.Tables.Choose(table.HumanID)
	wantEqual(t, "the table", later.Tables.Listed().ID(), table.HumanID)
	wantEqual(t, "whether it is built in", later.Tables.Listed().IsBuiltIn(), false)

	later.Tables.ChooseBuiltIn()
	wantEqual(t, "the script", later.script(), "motionlab 1\n")
	next := visit(t, fakebrowser.NewTab(u.browser.Storage))
	wantEqual(t, "whether the next visit has the built-in table", next.Tables.Listed().IsBuiltIn(), true)
}

func TestOpeningTheFileKeepsTheRunsCreatureAndItsTypedEntries(t *testing.T) {
	const guess = "table link NonCombat Ready Wave 90@30 E # my guess\n"
	u := newUser(t)
	u.Editor.Type("set table 0x0900F001\n" + guess + "0 do Wave\n")
	u.dropFile("client_portal.dat", testkit.GameFile(t, "sample.dat"))
	wantEqual(t, "the table", u.Tables.Listed().ID(), creature)
	wantEqual(t, "whether the built-in table still answers", u.usesBuiltIn(), false)
	withGuess := u.script()
	wantContains(t, "the script", withGuess, guess)

	u.Tables.ChooseBuiltIn()
	u.wantKept(withGuess)
}

func TestABadFileOrTableChangesNothing(t *testing.T) {
	sample := testkit.GameFile(t, "sample.dat")
	u := newOwner(t, creature)
	u.hold("KeyW", 5)
	before := u.script()
	attempts := map[string]func(){
		"cut":                   func() { u.dropFile("client_portal.dat", sample[:len(sample)/2]) },
		"not one of the game's": func() { u.dropFile("other.DAT", make([]byte, 9<<20)) },
		"not a creature":        func() { u.Tables.Choose(door) },
		"no stance BowCombat":   func() { u.ChangeSetting(sim.Stance, "BowCombat") },
	}
	for cause, attempt := range attempts {
		attempt()
		u.settle()
		u.wantNotice(cause)
		wantEqual(t, "the script", u.script(), before)
		wantEqual(t, "the table", u.Tables.Listed().ID(), creature)
	}
}

func TestTypedLinesPlayTheFileAndKeepTheirComments(t *testing.T) {
	u := newOwner(t, table.HumanID)
	u.Editor.Type("# a creature\nset table 0x0900F001\n0 do Cheer # curves\n")
	u.settle()
	wantEqual(t, "whether the built-in table has taken over", u.usesBuiltIn(), false)
	u.Editor.Type(u.script() + "3 do Wave\n")
	u.Sharing.DownloadText()
	u.settle()

	saved := u.browser.Downloads["run.motion"]
	wantContains(t, "the file", saved, "# a creature\n")
	wantContains(t, "the file", saved, "0 do Cheer # curves\n")
	reader := newUser(t)
	reader.open(saved)
	wantEqual(t, "the reader's frame", reader.lastFrame(), u.lastFrame())
	wantEqual(t, "whether the reader needs the built-in table", reader.usesBuiltIn(), false)

	u.Editor.Type(strings.Replace(saved, "set table 0x0900F001", "set table 0x09000001", 1))
	wantContains(t, "the fault", u.Editor.Fault().Error(), "delete them")
}

func TestEveryEditOfARunWithATableStillParsesToIt(t *testing.T) {
	u := newOwner(t, creature)
	edits := []func(){
		func() { u.hold("KeyW", 20) },
		u.reload,
		func() { u.hold("Space", 40) },
		func() { u.Tables.Choose(table.HumanID) },
		u.Deck.Undo,
		u.Tables.ChooseBuiltIn,
		u.Deck.Undo,
	}
	for i, edit := range edits {
		edit()
		u.settle()
		parsed, err := scenario.Parse(u.script())
		if err != nil {
			t.Fatalf("after edit %d: %v\n%s", i, err, u.script())
		}
		wantEqual(t, "the script's run", parsed.String(), u.run())
	}
}
