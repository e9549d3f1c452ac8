package clientlog_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestEventLinesBecomeAScript(t *testing.T) {
	clientLog, err := clientlog.Read(strings.NewReader(`
		{"event": "set run-skill 300"}
		{"time": 1, "event": "up forward"}
		{"time": 0, "event": "set observer on"}
		{"tick": 15, "event": "down forward"}
		{"time": 2, "event": "end"}`))
	if err != nil {
		t.Fatal(err)
	}

	want := []sim.Event{sim.DownEvent(15, sim.Forward), sim.UpEvent(30, sim.Forward)}
	if !slices.Equal(clientLog.Script.Events, want) {
		t.Errorf("the events are %v, want %v", clientLog.Script.Events, want)
	}
	if got := clientLog.Script.Settings.RunSkill(); got != 300 {
		t.Errorf("the run skill is %d, want 300", got)
	}
	if !clientLog.Script.Settings.HasObserver() {
		t.Error("the observer is off, want on")
	}
	if clientLog.End != 60 {
		t.Errorf("it ends at tick %d, want 60", clientLog.End)
	}
}

func TestBadLogs(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"no time", `{"heading": 1}`, `line 1: it has neither "tick" nor "time"`},
		{"half an object", "\n{", "line 2"},
		{"null", "null", "this is not one: null"},
		{"wall-clock time", `{"time": 1.7e9}`, "4 hours"},
		{"misspelt event", `{"time": 1, "event": "dwon forward"}`, `did you mean "down"`},
		{"late fixed setting", `{"time": 1, "event": "set observer on"}`, "can only be set at the start"},
		{"unknown command", `{"time": 1, "interp": {"forward": "Sprint"}}`, "unknown command"},
		{"lost minus sign", "\n{\"time\": 1, \"heading\": \x9690}", "minus sign"},
		{"lost minus sign in a string", "{\"time\": 1, \"heading\": \"\x9690\"}", "not a finite number"},
		{"lost minus sign in an event", "{\"event\": \"do WalkForward \x961\"}", "minus sign"},
		{"long line", strings.Repeat("x", 2<<20), "limit of 1 MB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := clientlog.Read(strings.NewReader(c.source))
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the error is %v, want one with %q", err, c.want)
			}
		})
	}
}

func TestStrayBytesOutsideStringsAreGaps(t *testing.T) {
	source := "\xA0{\"time\":\xA0 1, \"heading\": 90},\xA0\n\xA0\n\xA0# \x965\n\x1A"
	clientLog, err := clientlog.Read(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	if len(clientLog.Samples) != 1 || clientLog.Samples[0].Readings[0].Number != 90 {
		t.Errorf("the samples are %v, want one heading of 90", clientLog.Samples)
	}
	if warnings := clientLog.Warnings(); len(warnings) != 4 {
		t.Errorf("the warnings are %q, want one for each of the 4 lines", warnings)
	}
}

// endlessComments is a stream of comment lines.
type endlessComments struct{}

var commentLine = strings.Repeat("#", 1000) + "\n"

func (endlessComments) Read(p []byte) (int, error) {
	return copy(p, commentLine), nil
}

func TestAnEndlessStreamIsRefused(t *testing.T) {
	_, err := clientlog.Read(endlessComments{})
	if !errors.Is(err, clientlog.ErrTooLarge) {
		t.Errorf("the error is %v, want %v", err, clientlog.ErrTooLarge)
	}
}
