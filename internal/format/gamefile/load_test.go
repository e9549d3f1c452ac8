package gamefile_test

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/format/gamefile"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// The tables of sample.dat, besides the human one.
const (
	creatureID   table.ID = 0x0900F001
	doorID       table.ID = 0x0900F002
	flawedID     table.ID = 0x0900F003
	compressedID table.ID = 0x0900F004
)

var bothSamples = []string{"sample.dat", "sample-2013.dat"}

func load(data []byte, id table.ID) (*task.LoadedTable, error) {
	f, err := gamefile.Open(bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		return nil, err
	}
	return f.Load(id, nil)
}

func mustLoad(tb testing.TB, data []byte, id table.ID) *task.LoadedTable {
	tb.Helper()
	loaded, err := load(data, id)
	if err != nil {
		tb.Fatal(err)
	}
	return loaded
}

func loadSample(tb testing.TB, name string, id table.ID) *task.LoadedTable {
	tb.Helper()
	return mustLoad(tb, testkit.GameFile(tb, name), id)
}

// sampleSource is the human table that the samples were written from.
func sampleSource(t *testing.T) *table.Table {
	t.Helper()
	source, err := table.Parse(table.HumanID, string(testkit.Read(t, "testdata/game-files/sample-human.txt")))
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestBothSamplesHoldTheTableThatTheyWereWrittenFrom(t *testing.T) {
	source := sampleSource(t)
	for _, name := range bothSamples {
		loaded := loadSample(t, name, table.HumanID)
		if len(loaded.Warnings) > 0 {
			t.Errorf("%s: got warnings %q", name, loaded.Warnings)
		}
		if got, want := loaded.Table.Keys(), source.Keys(); !slices.Equal(got, want) {
			t.Fatalf("%s: the keys are\n%v\nwant\n%v", name, got, want)
		}
		for _, key := range source.Keys() {
			got := loaded.Table.Find(key)
			want := asIfFromFile(source.Find(key))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %v is %+v, want %+v", name, key, got, want)
			}
		}
	}
}

func asIfFromFile(written table.Answer) table.Answer {
	if written.Entry == nil {
		return table.Answer{Rest: written.Rest}
	}
	entry := *written.Entry
	entry.Clips = slices.Clone(entry.Clips)
	for i := range entry.Clips {
		entry.Clips[i].Basis = table.GameFile
	}
	return table.Answer{Entry: &entry}
}

func checkLines(t *testing.T, what string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got\n%s\nwant\n%s", what, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTablesAreListedInOrder(t *testing.T) {
	data := testkit.GameFile(t, "sample.dat")
	f, err := gamefile.Open(bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []table.ID{table.HumanID, creatureID, doorID, flawedID, compressedID}
	if got := f.Tables(); !slices.Equal(got, want) {
		t.Errorf("the tables are %v, want %v", got, want)
	}
}

func TestTheCreaturesEntriesAreTranslatedAndSettled(t *testing.T) {
	want := []string{
		"cycle HandCombat Ready 1@10", // its range is 8 to 3
		"cycle HandCombat WalkForward 16@-12 forward 2",
		"cycle NonCombat Ready 20@15",
		"cycle NonCombat WalkForward 9@30 16@24",
		"cycle NonCombat RunForward 20@45 forward 0.5",
		"cycle NonCombat TurnRight 18@30 from-rest",
		"cycle NonCombat SideStepRight 1@0 right 0.75 turn -0.25 from-rest",
		"cycle NonCombat Dead 1@0 exclusive", // from 99, of 14 frames
		"cycle NonCombat Falling 10@-20",
		"link HandCombat * NonCombat 14@-28 stance",
		"link HandCombat Ready AttackHigh1 26@52",
		"link HandCombat Ready DoubleSlashHigh 13@39 13@39",
		"link NonCombat * HandCombat 14@28 stance",
		"link NonCombat Ready WalkForward 6@30",
		"link NonCombat Ready RunForward 12@40",
		"link NonCombat Ready Dead 14@30", // up to 200
		"link NonCombat Ready Cheer 24@30 12@-60",
		"link NonCombat Ready Wave 26@30",
		"link NonCombat WalkForward Ready 6@30",
		"link NonCombat RunForward Ready 6@30 4@-15",
		"modifier * TurnRight turn 2",
		"modifier * SideStepRight right 0.9",
		"modifier HandCombat TurnRight turn 1",
	}
	rootMotion := regexp.MustCompile(`/\S+`)
	var got []string
	for _, line := range loadSample(t, "sample.dat", creatureID).Table.Lines()[3:] { // after the default and the rests
		got = append(got, rootMotion.ReplaceAllString(line, ""))
	}
	checkLines(t, "the entries", got, want)
}

func TestACompressedTableEqualsItsOriginal(t *testing.T) {
	got := loadSample(t, "sample.dat", compressedID).Table.Lines()
	want := loadSample(t, "sample.dat", creatureID).Table.Lines()
	checkLines(t, "the compressed table", got, want)
}

func TestAClipTakesItsRangeOfRootMotion(t *testing.T) {
	const third = float32(1.0 / 3)
	pose := record{data: animationRecord(otherID, 0.1, 0.2, 0.3, 0.4)}
	cases := []struct {
		name      string
		animation record
		low, high int32
		want      string
	}{
		{"all", pose, 0, -1, "4@30/0,0.1/0,0.2/0,0.3/0,0.4"},
		{"compressed", compressed(pose.data), 0, -1, "4@30/0,0.1/0,0.2/0,0.3/0,0.4"},
		{"the middle", pose, 1, 2, "2@30/0,0.2/0,0.3"},
		{"a low before the start", pose, -5, 1, "2@30/0,0.1/0,0.2"},
		{"a high just past the end", pose, 2, 4, "2@30/0,0.3/0,0.4"},
		{"a low just past the end", pose, 4, -1, "1@30/0,0.4"},
		{"a high below the low", pose, 2, 0, "1@30/0,0.3"},
		{"an even part", record{data: animationRecord(otherID, 9, third, third, third)}, 1, -1, "3@30/0,1"},
		{"no movement", record{data: animationRecord(otherID, 0, 0)}, 0, -1, "2@30"},
		// No float32 gives this one when it is divided by 3.
		{"even, with no total", record{data: animationRecord(otherID, 1.5000002, 1.5000002, 1.5000002)}, 0, -1,
			"3@30/0,1.5000002/0,1.5000002/0,1.5000002"},
	}
	for _, c := range cases {
		file := waving(clip(otherID, c.low, c.high, 30)).with(otherID, c.animation).file()
		got := mustLoad(t, file, table.HumanID).Table.Link(motion.NonCombat, motion.Ready, motion.Wave).String()
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func linkLines(loaded *task.LoadedTable) []string {
	return slices.DeleteFunc(loaded.Table.Lines(), func(line string) bool { return !strings.HasPrefix(line, "link") })
}

func TestTheHumanTableSaysHowEveryTableIsNumbered(t *testing.T) {
	const logOutIn2013, finalLogOut = 0x1000011B, 0x1000011E
	step := clip(poseID, 0, 0, 30)
	var links [][]byte
	for _, id := range []uint32{0x1000010E, 0x1000010F, 0x10000111, 0x09000112, 0x10000197, 0x1000019A, 0x1000019B} {
		links = append(links, entry(id, step))
	}
	other := record{data: tableRecord(creatureID,
		group(readyKey, links...),
		group(0x013B0118, entry(uint32(motion.Ready), step)),
		group(0x003D0110, entry(uint32(motion.Ready), step)),
	)}

	final := []string{
		"link NonCombat Ready SkillHealSelf 1@30/0,0.1",
		"link NonCombat Ready NextMonster 1@30/0,0.1",
		"link NonCombat Ready OffhandPunchFastLow 1@30/0,0.1",
		"link NonCombat Ready OffhandPunchSlowLow 1@30/0,0.1",
		"link AtlatlCombat SnowAngelState Ready 1@30/0,0.1",
	}
	file := creature(group(readyKey, entry(finalLogOut, step))).with(uint32(creatureID), other).file()
	checkLines(t, "in the final numbering", linkLines(mustLoad(t, file, creatureID)), final)

	alone := creature().with(uint32(creatureID), other)
	delete(alone, uint32(table.HumanID))
	checkLines(t, "with no human table", linkLines(mustLoad(t, alone.file(), creatureID)), final)

	file = creature(group(readyKey, entry(logOutIn2013, step))).with(uint32(creatureID), other).file()
	older := linkLines(mustLoad(t, file, creatureID))
	if len(older) != 9 || older[4] != "link NonCombat Ready OffhandPunchSlowLow 1@30/0,0.1" {
		t.Errorf("in the older numbering the links are %q, want all 9 as they are stored", older)
	}
}

func TestTheLastOfARepeatedKeyWins(t *testing.T) {
	wave, cheer := uint32(motion.Wave), uint32(motion.Cheer)
	file := creature(
		group(readyKey, entry(cheer, clip(poseID, 0, 0, 10))),
		group(readyKey, entry(wave, clip(poseID, 0, 0, 20)), entry(wave, clip(poseID, 0, 0, 30))),
	).file()
	got := linkLines(mustLoad(t, file, table.HumanID))
	checkLines(t, "the links", got, []string{"link NonCombat Ready Wave 1@30/0,0.1"})
}

func TestAnEntryThatCannotBePlayedIsLeftOutByName(t *testing.T) {
	flawed := loadSample(t, "sample.dat", flawedID)
	checkLines(t, "the flawed table", flawed.Table.Lines(),
		[]string{"default NonCombat", "rest NonCombat Ready", "cycle NonCombat Ready 20@30"})
	checkLines(t, "its warnings", flawed.Warnings, []string{
		"table 0x0900F003 is played without cycle NonCombat TurnRight: it has no clip",
		"table 0x0900F003 is played without link NonCombat Ready Wave: the file lacks its animation 0x0300FFFF",
	})

	tooFast := mustLoad(t, waving(clip(poseID, 0, -1, 5000)).file(), table.HumanID)
	checkLines(t, "the warnings of a rate past the limit", tooFast.Warnings, []string{
		"table 0x09000001 is played without link NonCombat Ready Wave: 5000 does not lie between -1000 and 1000",
	})
}

func TestWarningsAreFew(t *testing.T) {
	var links [][]byte
	for index := range uint32(100) {
		links = append(links, entry(0x10000001+index, clip(otherID, 0, -1, 30)))
	}
	warnings := mustLoad(t, creature(group(readyKey, links...)).file(), table.HumanID).Warnings
	if len(warnings) != 11 {
		t.Fatalf("got %d warnings, want 10 and a count", len(warnings))
	}
	checkLines(t, "the last", warnings[10:], []string{"table 0x09000001 is played without 90 more of its entries"})
}

func TestChecksCountBeforeAnythingIsLeftOut(t *testing.T) {
	var got []string
	for _, check := range loadSample(t, "sample.dat", table.HumanID).Checks {
		got = append(got, fmt.Sprintf("%s: %s | %s | %v", check.Name, check.Published, check.Found, check.Agrees()))
	}
	checkLines(t, "the checks", got, []string{
		"cycles: 366 | 165 | false",
		"modifiers: 8 | 2 | false",
		"link groups: 318 | 129 | false",
		"links from NonCombat Ready: 125 | 125 | true",
		"links from Magic Ready: 54 | 54 | true",
		"the walk: 0x03000003, 36 frames at 66.9, 1.4 m | 0x03000003, 36 frames at 66.9, 1.4 m | true",
	})
	if checks := loadSample(t, "sample.dat", creatureID).Checks; checks != nil {
		t.Errorf("another creature has the checks %v, want none", checks)
	}
}

func TestWhoseNamesOnlyKnownTables(t *testing.T) {
	got := []string{tables.Whose(0x09000008), tables.Whose(creatureID)}
	checkLines(t, "the owners", got, []string{"Drudges", ""})
}
