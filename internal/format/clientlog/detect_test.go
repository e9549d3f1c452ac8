package clientlog_test

import (
	"io"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
)

func wantFormat(t *testing.T, source string, want *format.Format) {
	t.Helper()
	got := format.Detect([]byte(source[:min(len(source), task.HeadSize)]))
	if got != want {
		t.Errorf("it is taken for a %s, want a %s:\n%.400s", got.Name, want.Name, source)
	}
}

func TestACommentDoesNotMakeAScenarioALog(t *testing.T) {
	for _, source := range []string{
		"# watch x, y, heading\n1 down forward",
		"1 down forward # watch x, y, heading",
		"1 down forward #watch x, y, heading",
		"1 dwon forward # watch x, y, heading",
		"set run-skill 300 # time, x\n1 down forward",
		`1 down forward # as in {"time": 1}`,
		`1 dwon forward # as in {"time": 1}`,
		"Look at time, x and y:\n```\nmotionlab 1\n1 down forward\n```",
	} {
		wantFormat(t, source, format.Scenario)
	}
}

func TestWhatWeWriteIsReadBackAsWhatItIs(t *testing.T) {
	const busy = `title time, x, y
		note watch x, y, heading
		note {"time": 1, "x": 2}
		set observer on
		set server-copy key-edge
		target guard 3 9
		0.5 down forward
		1 tap jump
		1.1 tap jump
		3 up forward
		3 do Wave
		4 server move-to guard
		8 end`
	for name, s := range map[string]*scenario.Scenario{
		"busy":  testkit.Scenario(t, busy),
		"plain": testkit.Scenario(t, "0 down forward\n1 end"),
		"keys":  randomplay.Keys(1, 40),
	} {
		t.Run(name, func(t *testing.T) {
			wantScenarioBack(t, s)
			wantFramesBack(t, s, func(w io.Writer, s *scenario.Scenario, onProgress progress.Func) error {
				return export.JSONLines(w, s, export.MaxInFile, onProgress)
			})
			wantFramesBack(t, s, export.CSV)
		})
	}
}

func wantScenarioBack(t *testing.T, s *scenario.Scenario) {
	t.Helper()
	run, err := tape.Play(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	link := s.Link("https://example.org/", 15)
	longLink := link + "&" + strings.Repeat("x", task.HeadSize)
	for _, source := range []string{s.String(), link, report.Bug(run, 15, link, "example.org").Text, report.Bug(run, 15, longLink, "example.org").Text} {
		wantFormat(t, source, format.Scenario)
		opened, err := scenario.Open(source)
		if err != nil || opened.String() != s.String() {
			t.Errorf("it does not open as it was (%v):\n%.400s", err, source)
		}
	}
}

func wantFramesBack(t *testing.T, s *scenario.Scenario, write func(io.Writer, *scenario.Scenario, progress.Func) error) {
	t.Helper()
	var written strings.Builder
	if err := write(&written, s, nil); err != nil {
		t.Fatal(err)
	}
	wantFormat(t, written.String(), format.ClientLog)

	log := read(t, written.String(), task.LogOptions{})
	trace := log.TraceFor(s.Script)
	if len(log.Warnings()) > 0 || len(trace.Unknown) > 0 {
		t.Errorf("the warnings are %q and the unused keys %q, want none", log.Warnings(), trace.Unknown)
	}
	r, err := check.Check{Rules: s.Rules, Tolerance: task.DefaultTolerance()}.Run(trace)
	if err != nil {
		t.Fatal(err)
	}
	if r.Verdict != task.Clean || r.Samples != int(s.LastTick())+1 {
		t.Errorf("want every frame clean, got:\n%s", strings.Join(r.Sentences(), "\n"))
	}
}
