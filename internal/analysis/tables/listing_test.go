package tables_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/motion/table"
)

// humanWith is a whole table that equals the built-in one but for some lines.
func humanWith(t *testing.T, id table.ID, lines ...string) *table.Table {
	t.Helper()
	whole, err := table.Parse(id, strings.Join(append(table.Human().Lines(), lines...), "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return whole
}

func rowNamed(t *testing.T, rows []tables.Row, key string) tables.Row {
	t.Helper()
	i := slices.IndexFunc(rows, func(row tables.Row) bool { return row.Key.String() == key })
	if i < 0 {
		t.Fatalf("there is no row %q", key)
	}
	return rows[i]
}

func TestTheBuiltInTableIsListedWhole(t *testing.T) {
	rows := tables.Rows(table.Human())
	if len(rows) != 629 {
		t.Errorf("got %d rows, want 629", len(rows))
	}
	if !slices.IsSortedFunc(rows, func(a, b tables.Row) int { return a.Key.Compare(b.Key) }) {
		t.Error("the rows are not in order of key")
	}
	if slices.ContainsFunc(rows, func(row tables.Row) bool { return row.BuiltIn != nil || row.Differs }) {
		t.Error("the built-in table is compared with itself")
	}
}

func TestFigures(t *testing.T) {
	builtIn := tables.Rows(table.Human())
	creature := tables.Rows(humanWith(t, 0x09000008, "cycle Magic TurnRight 2@4/0,3,1.5707964/0,4 turn 1"))
	cases := []struct {
		rows []tables.Row
		key  string
		want tables.Figures
	}{
		{builtIn, "cycle NonCombat WalkForward", tables.Figures{
			Seconds: 0.538, Metres: 1.4, MetresPerSecond: 2.602, Clips: "36@66.9/0,1.4 Q", Basis: table.Quoted}},
		{builtIn, "link NonCombat Ready RunForward", tables.Figures{
			Seconds: 0.367, Metres: 0.9, Clips: "11@30/0,0.9 F", Basis: table.Fitted}},
		{builtIn, "cycle NonCombat Dead", tables.Figures{Clips: "1@0 E exclusive", Basis: table.Estimated}},
		{builtIn, "modifier * SideStepRight", tables.Figures{
			MetresPerSecond: 1.25, Clips: "right 1.25", Basis: table.Quoted}},
		{creature, "modifier * TurnRight", tables.Figures{
			DegreesPerSecond: 85.944, Clips: "turn 1.5", Basis: table.GameFile}},
		{creature, "cycle Magic TurnRight", tables.Figures{
			Seconds: 0.5, Metres: 5, Degrees: 90, MetresPerSecond: 10, DegreesPerSecond: 237.296,
			Clips: "2@4/4,3,1.571 turn 1", Basis: table.GameFile}},
	}
	for _, c := range cases {
		got := *rowNamed(t, c.rows, c.key).Ours
		if got != c.want {
			t.Errorf("%s:\n got %+v\nwant %+v", c.key, got, c.want)
		}
	}
}

func TestWhatCountsAsADifference(t *testing.T) {
	const run = " # built-in: 24@30/0,3.2 Q\n"
	cases := map[string]string{ // a line of the game's table, and what follows it in the differences
		"cycle NonCombat RunForward 24@30.001/0,3.203":     "",
		"link NonCombat Ready Falling 6@30 stance":         "",
		"cycle NonCombat RunForward 25@30/0,3.2":           run,
		"cycle NonCombat RunForward 24@30.1/0,3.2":         run,
		"cycle NonCombat RunForward 24@30/0,3.21":          run,
		"cycle NonCombat RunForward 24@30/0.1,3.2":         run,
		"cycle NonCombat RunForward 24@30/0,3.2 1@30":      run,
		"cycle NonCombat RunForward 24@30/0,3.2 turn 0.1":  run,
		"cycle NonCombat RunForward 24@30/0,3.2 exclusive": run,
		"cycle NonCombat RunForward 24@30/0,3.2 from-rest": run,
		"cycle NonCombat RunForward none":                  run,
		"cycle AtlatlCombat AimLevel 1@0":                  " # built-in: none\n",
	}
	for line, comment := range cases {
		want := ""
		if comment != "" {
			want = line + comment
		}
		got := tables.Differences(tables.Rows(humanWith(t, table.HumanID, line)))
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestOnlyAWholeHumanTableIsCompared(t *testing.T) {
	const line = "link NonCombat Ready Wave 9@30"
	if got := tables.Differences(tables.Rows(humanWith(t, 0x09000008, line))); got != "" {
		t.Errorf("another creature's table differs in %q", got)
	}

	whole := humanWith(t, table.HumanID, line)
	wave := rowNamed(t, tables.Rows(whole), "link NonCombat Ready Wave")
	rows := tables.Rows(whole.Excerpt([]table.Key{wave.Key}))
	if len(rows) != 1 || rows[0].Differs {
		t.Errorf("an excerpt of one entry gives %+v", rows)
	}
}
