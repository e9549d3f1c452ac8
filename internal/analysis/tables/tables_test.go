package tables_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

const drudges table.ID = 0x09000008

// wholeTable has one stance, and a wave of 7 frames. The built-in wave has 60.
func wholeTable(t *testing.T, id table.ID) *table.Table {
	t.Helper()
	whole, err := table.Parse(id, `default NonCombat
		rest NonCombat Ready
		cycle NonCombat Ready 10@30
		link NonCombat Ready Wave 7@30`)
	if err != nil {
		t.Fatal(err)
	}
	return whole
}

func TestWhoseWaveIsPlayed(t *testing.T) {
	const carried = "table link NonCombat Ready Wave 3@30"
	human := wholeTable(t, table.HumanID)
	creature := wholeTable(t, drudges)
	cases := []struct {
		name, source string
		attached     []*table.Table // one after another
		wantFrames   int
	}{
		{"no file", "", []*table.Table{nil}, 60},
		{"the file's", "", []*table.Table{human}, 7},
		{"a named creature's", "set table 0x09000008", []*table.Table{creature}, 7},
		{"a carried one wins", carried, []*table.Table{human}, 3},
		{"a carried one needs no file", "set table 0x09000008\n" + carried, []*table.Table{nil}, 3},
		{"the human table needs no file", "set table 0x09000001", []*table.Table{nil}, 60},
		{"going back", "", []*table.Table{human, nil}, 60},
		{"going back behind an excerpt", "table link NonCombat Ready Nod 3@30", []*table.Table{human, nil}, 60},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := testkit.Scenario(t, c.source+"\n0 do Wave")
			for _, whole := range c.attached {
				if err := tables.Attach(s, whole); err != nil {
					t.Fatal(err)
				}
			}
			played := s.Table
			if played == nil {
				played = table.Human()
			}
			got := played.Link(motion.NonCombat, motion.Ready, motion.Wave).Clips[0].Frames
			if got != c.wantFrames {
				t.Errorf("the wave has %d frames, want %d", got, c.wantFrames)
			}
		})
	}
}

func TestWhatCannotBePlayedIsAnErrorAndChangesNothing(t *testing.T) {
	human := wholeTable(t, table.HumanID)
	cases := []struct {
		source string
		whole  *table.Table
		want   string
	}{
		{"set table 0x09000008", nil, "client_portal.dat"},
		{"set table 0x09000008", human, "plays table 0x09000008, and not 0x09000001"},
		{"set stance Magic", human, "cannot start in Magic, since table 0x09000001 has only NonCombat"},
		{"set stance Magic\ntable rest Magic none", nil, "cannot start in Magic"},
		{"table default Magic", human, "no cycle in which to rest"},
	}
	for _, c := range cases {
		s := testkit.Scenario(t, c.source)
		before := s.Table
		err := tables.Attach(s, c.whole)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: the error is %v, want one with %q", c.source, err, c.want)
		}
		if s.Table != before {
			t.Errorf("%q: the table was changed", c.source)
		}
	}
}
