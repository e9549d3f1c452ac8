package clientlog_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
)

func wantRefusal(t *testing.T, source, words string) {
	t.Helper()
	_, err := clientlog.Read(strings.NewReader(source), task.LogOptions{})
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s gives the error %v, want one with %q", source, err, words)
	}
	if err != nil && strings.Contains(err.Error(), "--") {
		t.Errorf("the error names a flag, which the page lacks: %v", err)
	}
}

// wantSame checks that two logs have the same samples, and returns the first's trace.
func wantSame(t *testing.T, source, plain string) *clientlog.Trace {
	t.Helper()
	trace := read(t, source, task.LogOptions{}).Trace()
	got, want := summary(trace), summary(read(t, plain, task.LogOptions{}).Trace())
	if got != want || want == "" {
		t.Errorf("%s\nsays\n%s\nwant\n%s", source, got, want)
	}
	return trace
}

func TestAnEmptyVectorIsRefused(t *testing.T) {
	for _, value := range []string{`"Position": {}`, `"pos": []`, `"heading": []`, `"Rotation": {}`, `"StateVelocity": {}`} {
		wantRefusal(t, `{"time": 1, `+value+`}`, "is empty")
	}
	read(t, `{"time": 1, "heading": 0, "fields": {}, "player": null, "pending_motions": [], "mine": {}}`, task.LogOptions{})
}

func TestANullVectorIsNotANumber(t *testing.T) {
	for name, path := range map[string]string{"rotation": "heading", "state_velocity": "state_velocity.x"} {
		samples := read(t, `{"time": 1, "`+name+`": null}`, task.LogOptions{}).Trace().Samples
		if len(samples) != 1 || samples[0].Readings[0].Field.Path != path || !math.IsNaN(samples[0].Readings[0].Number) {
			t.Errorf("a null %s gives %v, want a NaN for %s", name, samples, path)
		}
	}
}

func TestTwoPosesInARecordMustAgree(t *testing.T) {
	wantRefusal(t, `{"time": 1, "pos": [0, 0, 0], "origin": [0, 9, 0]}`, `origin.1: it differs from "pos.1"`)
	wantRefusal(t, `{"time": 1, "y": 9, "location": "<0, 0, 0>"}`, `location: it differs from "y"`)
	read(t, `{"time": 1, "Pos": {"X": 1.2345}, "PositionX": 1.23}`, task.LogOptions{})
}

func TestWhatMayBeMisreadGetsAWarning(t *testing.T) {
	typo := task.LogOptions{Renames: []task.Rename{{Theirs: "jaw", Ours: "heading"}, {Theirs: "loc", Ours: "position"}}}
	run := twice(`{"time": %s, "position": [0, 0, 0]}`, "0", "5")
	events := twice(`{"time": %s, "event": "down forward"}`, "0", "5")
	for _, c := range []struct {
		source  string
		options task.LogOptions
		want    string
	}{
		{source: `{"time": 1, "rotation": {"x": 0, "y": 0, "z": 90}}`, want: "line 1 has a rotation that is no quaternion"},
		{source: `{"time": 1, "rotation": [0, 0, 90]}`, want: "line 1 has a rotation that is no quaternion"},
		{source: `{"time": 1, "rotation": [0, 0, 90], "heading": 90}`},
		{source: `{"time": 1, "loc": [0, 0, 0], "yaw": 0}`, options: typo, want: `the trace has no key "jaw"`},
		{source: run + run, want: "time goes back at line 3"},
		{source: events + run},
	} {
		warnings := read(t, c.source, c.options).Warnings()
		if c.want == "" && len(warnings) == 0 {
			continue
		}
		if c.want == "" || len(warnings) != 1 || !strings.Contains(warnings[0], c.want) {
			t.Errorf("%s gives the warnings %q, want %q", c.source, warnings, c.want)
		}
	}
}

func TestAFileOfAnotherShapeIsToldWhatWouldDo(t *testing.T) {
	wantRefusal(t, `{"frames": [{"time": 0, "x": 0}, {"time": 1, "x": 0}]}`, "save that list by itself")
	wantRefusal(t, `{"client": "mine", "version": 3}`+"\n"+`{"time": 0, "x": 0}`, "start it with #")
	wantRefusal(t, gzipped(t, "time,x\n0,0\n")+"and something after it", "gzipped file is damaged")
	wantRefusal(t, gzipped(t, "")[:10]+"\xFF\xFF\xFF\xFF", "gzipped file is damaged")
}

func TestARowThatStartsWithAnErrorValueIsNoComment(t *testing.T) {
	const plain = "time,x\n0,0\n1,30\n"
	for _, value := range []string{"#DIV/0!", "#N/A", "#NAME?", "#NV", "#¡VALOR!", "#Н/Д", "#####"} {
		wantSame(t, "speed,time,x\n0,0,0\n"+value+",1,30\n", plain)
		wantRefusal(t, "time,x\n0,0\n"+value+",30\n", "line 3: time:")
	}
	wantRefusal(t, "id,time,x\n#1,0,0\n", "line 2: it starts with #, and has a row's cells")
	wantSame(t, "id,time,x\n\"#1\",0,0\n# 2,0.5,9\n#later\n\"#3\",1,30\n", plain)
	wantSame(t, "time,x\n0,0\n#0.5,9\n# a 5\" step, or so\n1,30\n", plain)
	wantSame(t, "time,x,note\n0,0,\"two\n# lines\"\n1,30,\n", plain)
}

func TestASeparatorThatMayMarkThousandsIsNotGuessed(t *testing.T) {
	for _, source := range []string{
		"time_ms,x\n500,0\n\"1,000\",2\n",
		"time_ms,x\n500,0.5\n\"1,000\",2\n",
		"time_ms;x\n500;0\n1.000;1,8\n",
		"time_ms,x\n500,0.5\n1.000,2.5\n2.000,4.5\n",
		"time_ms,x\n0,0.5\n1.000,2.5\n2.000,4.5\n",
		"time_ms;x\n500;0,5\n1,000;2,5\n",
		"time,x\n500,0.5\n1.000,2.5\n",
		"tick,x\n0,0.5\n1.020,2.5\n",
		"time,x\n0.5,998\n1,1.002\n",
		"time_ms;x\n500;0\n1.000;2\n",
		"time\tx\n0.5\t0\n1\t-1,200\n",
		"time;x\n0,5;0.5\n1.000;2\n",
		"\n" + twice(`{"time_ms": "%s", "x": 1.5}`, "500", "1,000"),
	} {
		wantRefusal(t, source, "line 3")
		wantRefusal(t, source, "is ambiguous")
	}

	const plain = "time,x\n1,1.125\n2,0.5\n"
	for _, source := range []string{
		"time;x\n1,000;1,125\n2,000;0,500\n",
		"time;x\n1.000;1.125\n2.000;0.500\n",
		"time,x\n1.000,\"1,125\"\n2.0,\"0,5\"\n",
	} {
		wantSame(t, source, plain)
	}
	wantSame(t, "time,x\n1.000,1.125\n", `{"time": 1, "x": 1.125}`)
	wantSame(t, "time,x\n0,0.5\n1.000,2\n", "time,x\n0,0.5\n1,2\n")
	wantSame(t, "time_ms,x\n0.000,0\n500.000,2\n", "time,x\n0,0\n0.5,2\n")
}

func TestADecimalCommaDoesNotShiftTheValuesAfterIt(t *testing.T) {
	for _, value := range []string{
		`"position": [1,8,0,0]`, `"pos": [1,8,0,0]`, `"state_velocity": [0,2,5,0]`,
		`"rotation": [0,7,0,0,0,7]`, `"observer": {"position": [1,8,0,0]}`,
	} {
		wantRefusal(t, `{"time": 1, `+value+`}`, "a decimal comma has this effect")
	}
	wantRefusal(t, "time,x,y,note\n0,0,0,\n1,1,8,0,\n", "line 3: it has 5 cells under 4 names")
	wantSame(t, "time,x,note\n0,0,a,\n1,2,b,\n", "time,x\n0,0\n1,2\n")
}

func TestOurNameWinsAndAGuessThatDoesNotFitIsUnused(t *testing.T) {
	const own = `"time": 1, "position": [1, 2, 3], "interp": {"style": "Magic"}`
	for extra, unused := range map[string]string{
		`"location": "Holtburg"`:    "location",
		`"location": "12 Main St"`:  "location",
		`"location": {}`:            "location",
		`"location": null`:          "location",
		`"origin": [7, 8, 9]`:       "origin.0",
		`"origin": [7, 8, 9, 10]`:   "origin",
		`"x": "left"`:               "x",
		`"stance": "NonCombat"`:     "stance",
		`"cell": "the crypt"`:       "cell",
		`"on_ground": "mostly"`:     "on_ground",
		`"on_ground": {"since": 3}`: "on_ground.since",
		`"t": "move"`:               "",
		`"timestamp": "Monday"`:     "",
	} {
		for _, source := range []string{"{" + own + ", " + extra + "}", "{" + extra + ", " + own + "}"} {
			trace := wantSame(t, source, "{"+own+"}")
			if unused != "" && !slices.Contains(trace.Unknown, unused) {
				t.Errorf("%s has the unused keys %q, want %s", source, trace.Unknown, unused)
			}
		}
	}
	wantSame(t, `{"t": "move", "ts": 1, "location": "Holtburg", "y": 2}`, `{"time": 1, "y": 2}`)
}

func TestABadValueUnderAGuessThatFitsIsAnError(t *testing.T) {
	const line = `{"time": 1, "pos": "%s"}`
	wantRefusal(t, twice(line, "<1, 2, 3>", "lost"), `line 2: pos: "lost" is not a position`)
	wantRefusal(t, twice(line, "lost", "<1, 2, 3>"), `could not be on line 1`)
	wantRefusal(t, "time,x,y\n0,n/a,0\n", "line 2: x:")
	wantRefusal(t, `{"t": "noon", "x": 1}`, `"noon" is not a time`)
}
