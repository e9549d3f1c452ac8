package clientlog_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
)

// summary is all that a trace says, without what depends on how the log was written.
func summary(trace *clientlog.Trace) string {
	var lines []string
	for i := range trace.Samples {
		sample := &trace.Samples[i]
		var values []string
		for _, r := range sample.Readings {
			values = append(values, fmt.Sprint(r.Field.Path, "=", r.Value()))
		}
		slices.Sort(values)
		lines = append(lines, fmt.Sprintf("%d %.2f %v", trace.Tick(sample), sample.Pose, values))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "-0.00", "0.00")
}

func gzipped(t *testing.T, source string) string {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write([]byte(source)); err != nil {
		t.Fatal(err)
	}
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// twice fills in a line's pattern for two times.
func twice(pattern, first, second string) string {
	return fmt.Sprintf(pattern, first) + "\n" + fmt.Sprintf(pattern, second) + "\n"
}

func TestEveryFormSaysTheSame(t *testing.T) {
	const (
		rest   = `"position": [1, 2, 3], "heading": 90, "interp": {"forward": "RunForward"}, "raw": {"hold_key": "Run"}}`
		plain  = `{"time": %s, ` + rest
		header = "time,position.x,position.y,position.z,heading,interp.forward,raw.hold_key\n"
		row    = "%s,1,2,3,90,RunForward,Run"
	)
	rename := func(source string) task.LogOptions {
		r, err := clientlog.ParseRename(source)
		if err != nil {
			t.Fatal(err)
		}
		return task.LogOptions{Renames: []task.Rename{r}}
	}
	lines := twice(plain, "0", "1.5")
	table := header + twice(row, "0", "1.5")

	forms := map[string]struct {
		source  string
		options task.LogOptions
	}{
		"an array":          {source: "[" + fmt.Sprintf(plain, "0") + "," + fmt.Sprintf(plain, "1.5") + "]"},
		"an indented array": {source: "[\n" + strings.NewReplacer("{", "{\n", `, "`, ",\n\"", "}}", "}\n},").Replace(lines) + "]"},
		"gzip":              {source: gzipped(t, lines)},
		"a prefix":          {source: "starting {0}\n" + twice("12:00:00 [INFO] {main} "+plain, "0", "1.5")},
		"comments":          {source: "# mine\n// too\n" + lines + "# done"},
		"a cut last line":   {source: lines + `{"time": 2, "posi`},
		"out of order":      {source: twice(plain, "1.5", "0")},

		"CSV":                    {source: table},
		"gzipped CSV":            {source: gzipped(t, table)},
		"CSV with bare returns":  {source: strings.ReplaceAll(table, "\n", "\r")},
		"CSV in a code fence":    {source: "```csv\n" + table + "```\n"},
		"CSV with a note first":  {source: "note\t" + strings.NewReplacer(",", "\t", "\n", "\n\t").Replace(table)},
		"CSV with tabs":          {source: strings.ReplaceAll(table, ",", "\t")},
		"CSV with semicolons":    {source: strings.NewReplacer(",", ";", "1.5", "1,5").Replace(table)},
		"CSV with a cut row":     {source: table + "2,1,2"},
		"CSV in people's words":  {source: "My run\nTime (s),Pos X,Pos Y,Pos Z,Heading (deg),Interp Forward,Hold Key\n" + twice(row, "0", "1.5")},
		"CSV with its own clock": {source: strings.Replace(table, "time", "clock", 1), options: rename("clock=time")},

		"Unix time":         {source: twice(plain, "1798214400.25", "1798214401.75")},
		"Unix milliseconds": {source: twice(plain, "1798214400000", "1798214401500")},
		"a date":            {source: twice(plain, `"2026-12-31T23:59:59Z"`, `"2027-01-01T00:00:00.5Z"`)},
		"past midnight":     {source: twice(plain, `"23:59:59.000"`, `"00:00:00.500"`)},
		"milliseconds":      {source: twice(plain, "0", "1500"), options: task.LogOptions{TimeUnit: task.Milliseconds}},
		"named so":          {source: twice(`{"time_ms": %s, `+rest, "0", "1500")},
		"t_rel":             {source: twice(`{"t_rel": %s, `+rest, "0", "1.5")},
		"t":                 {source: twice(`{"T": %s, `+rest, "0", "1.5")},

		"ACE's names": {source: twice(`{"Time": %s, "Position": {"X": 1, "Y": 2, "Z": 3}, "Rotation": {"X": 0, "Y": 0, "Z": -0.70711, "W": 0.70711}, `+
			`"InterpretedState": {"ForwardCommand": 1140850695}, "RawState": {"CurrentHoldKey": 2}}`, "0", "1.5")},
		"retail's names": {source: twice(`{"t": %s, "origin": "<1, 2, 3>", "quaternion": [0.70711, 0, 0, -0.70711], `+
			`"interpreted_state.forward_command": "0x44000007", "raw_state": {"current_holdkey": 2}}`, "0", "1.5")},
		"its own names": {source: strings.ReplaceAll(lines, "position", "where"), options: rename("Where=position")},
		"radians": {
			source:  strings.ReplaceAll(lines, ": 90", ": -1.5708"),
			options: task.LogOptions{AngleUnit: task.RadiansCCW},
		},
	}

	want := summary(read(t, lines, task.LogOptions{}).Trace())
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			got := summary(read(t, form.source, form.options).Trace())
			if got != want {
				t.Errorf("it says\n%s\nwant\n%s", got, want)
			}
			if !clientlog.Recognise([]byte(form.source)) {
				t.Error("it is not recognised as a log")
			}
		})
	}
}

func TestCellsMakeOneWorld(t *testing.T) {
	samples := read(t, `{"t": 0, "cell": "0xA9B40019", "pos": [191, 5, 0]}
		{"t": 1, "cell": "0xAAB40001", "pos": [2, 5, 0]}`, task.LogOptions{}).Trace().Samples
	if got := samples[1].Pose[clientlog.X] - samples[0].Pose[clientlog.X]; got != 3 {
		t.Errorf("the step over the border is %v m, want 3", got)
	}
}

func TestLetterCaseAndSeparatorsNeverMatter(t *testing.T) {
	names := slices.DeleteFunc(clientlog.Names(), func(name string) bool {
		path, ok := clientlog.FieldPath(name)
		return !ok || path != name
	})
	testkit.Property(t, func(r *rapid.T) {
		name := rapid.SampledFrom(names).Draw(r, "name")
		var spelled strings.Builder
		for _, letter := range name {
			choices := []string{string(letter), strings.ToUpper(string(letter))}
			if letter == '.' || letter == '_' {
				choices = []string{"", ".", "_", "-", " ", "/"}
			}
			spelled.WriteString(rapid.SampledFrom(choices).Draw(r, "letter"))
		}
		if got, _ := clientlog.FieldPath(spelled.String()); got != name {
			r.Fatalf("%q is read as %q, want %q", spelled.String(), got, name)
		}
	})
}

// A crash may cut a log anywhere. What was written whole is kept, and the rest is never misread.
func TestALogCutAnywhereKeepsItsWholeLines(t *testing.T) {
	source := string(testkit.Read(t, "testdata/logs/good.jsonl"))
	whole := summary(read(t, source, task.LogOptions{}).Trace())
	testkit.Property(t, func(r *rapid.T) {
		cut := source[:rapid.IntRange(len(source)/2, len(source)).Draw(r, "length")]
		log := read(t, cut, task.LogOptions{})
		if !strings.HasPrefix(whole, summary(log.Trace())) {
			r.Fatalf("it says\n%s\nwhich the whole log does not", summary(log.Trace()))
		}
		isWhole := strings.HasSuffix(strings.TrimSpace(cut), "}}")
		if isWhole != (len(log.Warnings()) == 0) {
			r.Fatalf("the warnings are %q for a log that ends in %q", log.Warnings(), cut[len(cut)-20:])
		}
	})
}
