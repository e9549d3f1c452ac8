package clientlog_test

import (
	"math"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/clientlog"
)

func wantRefusal(t *testing.T, source, words string) {
	t.Helper()
	_, err := clientlog.Read(strings.NewReader(source), clientlog.Options{})
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s gives the error %v, want one with %q", source, err, words)
	}
}

func TestAnEmptyVectorIsRefused(t *testing.T) {
	for _, value := range []string{`"Position": {}`, `"pos": []`, `"heading": []`, `"Rotation": {}`, `"StateVelocity": {}`} {
		wantRefusal(t, `{"time": 1, `+value+`}`, "is empty")
	}
	read(t, `{"time": 1, "heading": 0, "fields": {}, "player": null, "pending_motions": [], "mine": {}}`, clientlog.Options{})
}

func TestANullVectorIsNotANumber(t *testing.T) {
	for name, path := range map[string]string{"rotation": "heading", "state_velocity": "state_velocity.x"} {
		samples := read(t, `{"time": 1, "`+name+`": null}`, clientlog.Options{}).Trace().Samples
		if len(samples) != 1 || samples[0].Readings[0].Field.Path != path || !math.IsNaN(samples[0].Readings[0].Number) {
			t.Errorf("a null %s gives %v, want a NaN for %s", name, samples, path)
		}
	}
}

func TestTwoPosesInARecordMustAgree(t *testing.T) {
	wantRefusal(t, `{"time": 1, "position": [0, 0, 0], "origin": [0, 9, 0]}`, `origin.1: it differs from "position.1"`)
	wantRefusal(t, `{"time": 1, "y": 9, "location": "<0, 0, 0>"}`, `location: it differs from "y"`)
	read(t, `{"time": 1, "Pos": {"X": 1.2345}, "PositionX": 1.23}`, clientlog.Options{})
}

func TestWhatMayBeMisreadGetsAWarning(t *testing.T) {
	typo := clientlog.Options{Renames: []clientlog.Rename{{Theirs: "jaw", Ours: "heading"}, {Theirs: "loc", Ours: "position"}}}
	run := twice(`{"time": %s, "position": [0, 0, 0]}`, "0", "5")
	events := twice(`{"time": %s, "event": "down forward"}`, "0", "5")
	for _, c := range []struct {
		source  string
		options clientlog.Options
		want    string
	}{
		{source: `{"time": 1, "rotation": {"x": 0, "y": 0, "z": 90}}`, want: "line 1 has a rotation that is no quaternion"},
		{source: `{"time": 1, "rotation": [0, 0, 90]}`, want: "line 1 has a rotation that is no quaternion"},
		{source: `{"time": 1, "rotation": [0, 0, 90], "heading": 90}`},
		{source: `{"time": 1, "loc": [0, 0, 0], "yaw": 0}`, options: typo, want: `--map jaw=heading did nothing`},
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
	wantRefusal(t, "time,x\r0,0\r1,0\r", "carriage return")
}
