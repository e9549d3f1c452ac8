package clientlog_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
)

// outcome is all that reading a text gives.
func outcome(source string) string {
	log, err := clientlog.Read(strings.NewReader(source), task.LogOptions{})
	return fmt.Sprintln(err, log.Warnings(), log.Keys(), summary(log.Trace()))
}

// A line that starts with its brace takes a shorter way through the reader.
func TestIndentingALineChangesNothing(t *testing.T) {
	line := rapid.SampledFrom([]string{
		`{"time": 1, "x": 2, "heading": 3}`,
		`{"heading": 4, "time": 2, "note": "}{\"` + "\x96" + `"},` + "\r",
		`{"time": 3, "run_rate": "1,5"}{"time": 4, "run_rate": "1,5"}`,
		`{"time": 5, "run_rate": Infinity}`,
		`{"time":` + "\x00" + `6, "x": 1}`,
		`{"time": 7, "x": 1} done`,
		`{"time": 8, "x"`,
		"{\n" + `"time": 9, "x": 1}`,
		`INFO {"time": 10, "x": 1}`,
		`{}`,
		``,
	})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 5).Draw(t, "lines")
		got := outcome(strings.Join(lines, "\n"))
		want := outcome(" " + strings.Join(lines, "\n "))
		if got != want {
			t.Errorf("they give %s, but indented %s", got, want)
		}
	})
}

func TestAFailedReadIsTheFault(t *testing.T) {
	failure := errors.New("the disk is gone")
	for _, start := range []string{
		strings.Repeat(`{"time": 1, "x": 2}`+"\n", 60_000) + `{"time": 1, "x`,
		"time,note,x\n" + strings.Repeat("1,some words of a note,2\n", 60_000) + "1,,-",
	} {
		_, err := clientlog.Read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure)), task.LogOptions{})
		if !errors.Is(err, failure) {
			t.Errorf("after %.12q the error is %v, want %v", start, err, failure)
		}
	}
}

// synctest fails a test that leaves a goroutine blocked.
func TestABadLineEndsTheReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := clientlog.Read(&endless{text: `{"heading": 1}` + "\n"}, task.LogOptions{})
		if err == nil || !strings.HasPrefix(err.Error(), "line 1:") {
			t.Errorf("the error is %v, want one about line 1", err)
		}
	})
}
