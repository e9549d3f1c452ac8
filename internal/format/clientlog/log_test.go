package clientlog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
)

func read(t *testing.T, source string, options task.LogOptions) *clientlog.Log {
	t.Helper()
	log, err := clientlog.Read(strings.NewReader(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestEventLinesBecomeAScript(t *testing.T) {
	trace := read(t, `
		{"event": "set run-skill 300"}
		{"time": 1, "event": "up forward"}
		{"time": 0, "event": "set observer on"}
		{"tick": 15, "event": "down forward"}
		{"time": 2, "event": "end"}`, task.LogOptions{}).Trace()

	want := []sim.Event{sim.DownEvent(15, sim.Forward), sim.UpEvent(30, sim.Forward)}
	if !slices.Equal(trace.Script.Events, want) {
		t.Errorf("the events are %v, want %v", trace.Script.Events, want)
	}
	if got := trace.Script.Settings.RunSkill(); got != 300 {
		t.Errorf("the run skill is %d, want 300", got)
	}
	if !trace.Script.Settings.HasObserver() {
		t.Error("the observer is off, want on")
	}
	if trace.End != 60 {
		t.Errorf("it ends at tick %d, want 60", trace.End)
	}
}

func TestBadLogs(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"no time", `{"heading": 1}`, `line 1: it has neither "tick" nor "time"`},
		{"half an object", "\n{", "line 2"},
		{"null", "null", "line 1: there is no JSON object here; write one like"},
		{"two clocks", `{"time": 1.7e9}` + "\n" + `{"time": 1}`, "line 2: its time is 1699999999 s from another line's"},
		{"two names for the time", `{"t": 1}` + "\n" + `{"time": 1}`, `have "t" read as the time`},
		{"an event with no time", `{"event": "down forward"}`, "line 1: the event has no time"},
		{"a setting with a misnamed time", `{"when": 3, "event": "set run-rate 2"}`, "say which key holds the time"},
		{"bare keys", `{time: 1}`, "line 1:"},
		{"a cut line before the last", `{"time": 0, "x": 1}` + "\n" + `{"time": 1, "x"` + "\n" + `{"time": 2}`, "line 2:"},
		{"a word for a number", `{"time": 1, "heading": "north"}`, "line 1: heading:"},
		{"a list for a number", `{"time": 1, "run_rate": [1, 2]}`, "should hold one"},
		{"CSV with no time", "clock,x,y\n1,2,3", `line 2: it has neither "tick" nor "time"`},
		{"CSV with a long row", "time,x\n1,2,5\n2,3\n", "line 2: it has 3 cells under 2 names"},
		{"damaged gzip", "\x1F\x8B\x08", "gzipped file is damaged"},
		{"misspelt event", `{"time": 1, "event": "dwon forward"}`, `did you mean "down"`},
		{"late fixed setting", `{"time": 0, "event": "tap jump"}{"time": 1, "event": "set observer on"}`, "can only be set at the start"},
		{"unknown command", `{"time": 1, "interp": {"forward": "Sprint"}}`, "unknown command"},
		{"lost minus sign", "\n{\"time\": 1, \"heading\": \x9690}", "minus sign"},
		{"lost minus sign in a string", "{\"time\": 1, \"heading\": \"\x9690\"}", "not a finite number"},
		{"lost minus sign in an event", "{\"time\": 0, \"event\": \"do WalkForward \x961\"}", "minus sign"},
		{"long line", strings.Repeat("x", 2<<20), "limit of 1 MB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := clientlog.Read(strings.NewReader(c.source), task.LogOptions{})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the error is %v, want one with %q", err, c.want)
			}
		})
	}
}

func TestStrayBytesOutsideStringsAreGaps(t *testing.T) {
	source := "\xA0{\"time\":\xA0 1, \"heading\": 90},\xA0\n\xA0\n\xA0# \x965\n\x1A"
	log := read(t, source, task.LogOptions{})
	samples := log.Trace().Samples
	if len(samples) != 1 || samples[0].Pose[clientlog.Heading] != 90 {
		t.Errorf("the samples are %v, want one heading of 90", samples)
	}
	if warnings := log.Warnings(); len(warnings) != 4 {
		t.Errorf("the warnings are %q, want one for each of the 4 lines", warnings)
	}
}
