package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

const resting = "default NonCombat\nrest NonCombat Ready\ncycle NonCombat Ready 10@30\n"

func parse(t *testing.T, source string) *table.Table {
	t.Helper()
	parsed, err := table.Parse(table.HumanID, source)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestTheBuiltInTableHasThePublishedCounts(t *testing.T) {
	human := table.Human()
	got := map[string]int{"styles": len(human.Styles())}
	groups := map[table.Key]bool{}
	for _, key := range human.Keys() {
		entry := human.Find(key).Entry
		if entry == nil {
			continue
		}
		got[key.Part.String()]++
		got[string(entry.Basis().Weaker(table.Quoted))]++ // the two modifiers are quoted, and have no clip
		if key.Part == table.LinkPart {
			groups[table.LinkKey(key.Style, key.From, motion.NoCommand)] = true
		}
	}
	got["link groups"] = len(groups)

	want := map[string]int{
		"styles": 12, "cycle": 167, "link": 460, "modifier": 2, "link groups": 131,
		"quoted": 68, "fitted": 25, "estimated": 536,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestWindUpsLastAsQuoted(t *testing.T) {
	want := "0.675 1.152 1.667 2.087 2.554 2.939 3.375 3.676 3.611 3.553"
	var got []string
	for windUp := motion.MagicPowerUp01; windUp <= motion.MagicPowerUp10; windUp++ {
		got = append(got, fmt.Sprintf("%.3f", table.Human().Link(motion.Magic, motion.Ready, windUp).Seconds()))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestClassBitsCountOnlyInALinksTarget(t *testing.T) {
	const plainWalk, plainWave motion.Command = 0x40000005, 0x10000087
	human := table.Human()
	if human.Cycle(motion.NonCombat, plainWalk) == nil || human.Link(motion.NonCombat, plainWalk, motion.Ready) == nil {
		t.Error("a walk with other class bits is not found")
	}
	if human.Link(motion.NonCombat, motion.Ready, plainWave) != nil {
		t.Error("a wave with other class bits is found")
	}
}

func TestTravelFollowsTheTurnsAndUndoesThem(t *testing.T) {
	const square = "4@30/0,1,1.5707964/0,2,1.5707964/0,0/0,0"
	const back = "4@-30/0,1,1.5707964/0,2,1.5707964/0,0/0,0"
	parsed := parse(t, resting+"link NonCombat Ready Wave "+square+"\nlink NonCombat Ready Cheer "+square+" "+back)
	for cmd, want := range map[motion.Command]string{motion.Wave: "2.000 1.000 3.142", motion.Cheer: "0.000 0.000 0.000"} {
		travel := parsed.Link(motion.NonCombat, motion.Ready, cmd).Travel()
		got := strings.ReplaceAll(fmt.Sprintf("%.3f %.3f %.3f", travel.Right, travel.Forward, travel.Turn), "-0.000", "0.000")
		if got != want {
			t.Errorf("%v travels %s, want %s", cmd, got, want)
		}
	}
}

func TestAnExcerptAnswersFirstAndLeavesTheRest(t *testing.T) {
	file := parse(t, resting+"link NonCombat Ready Wave 7@30\nlink NonCombat Ready Cheer 8@30")
	wave := table.LinkKey(motion.NonCombat, motion.Ready, motion.Wave)
	cheer := table.LinkKey(motion.NonCombat, motion.Ready, motion.Cheer)
	bow := table.LinkKey(motion.NonCombat, motion.Ready, motion.BowDeep)
	withFile := file.Excerpt([]table.Key{wave, bow})
	alone, err := withFile.Before(table.Human())
	if err != nil {
		t.Fatal(err)
	}

	describe := func(a table.Answer) string {
		if a.Entry == nil {
			return "none"
		}
		return a.Entry.String()
	}
	cases := []struct {
		table *table.Table
		key   table.Key
		want  string
	}{
		{withFile, wave, "7@30"}, {withFile, bow, "none"}, {withFile, cheer, "8@30"},
		{alone, wave, "7@30"}, {alone, bow, "none"}, {alone, cheer, "60@30 E"},
	}
	for i, c := range cases {
		if got := describe(c.table.Find(c.key)); got != c.want {
			t.Errorf("case %d: %v is %s, want %s", i, c.key, got, c.want)
		}
	}
}
