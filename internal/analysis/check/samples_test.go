package check_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
)

// The logs in testdata/logs each once got a wrong answer.
func TestSampleLogs(t *testing.T) {
	cases := []struct {
		file    string
		verdict task.Outcome
		says    []string
	}{
		{"good.jsonl", task.Clean, []string{"0.00 m at worst, 0.00 RMS", "Followed 5 of 5 legs"}},
		{"comment-first.jsonl", task.Clean, []string{"Compared 312 values"}},
		{"prefix.log", task.Clean, []string{"Compared 312 values"}},
		{"last-line-cut.jsonl", task.Clean, []string{"Compared 300 values"}},
		{"world-coordinates.jsonl", task.Clean, []string{"anchored on its first pose, at (84.00, 7.10)"}},
		{"own-run-rate.jsonl", task.Clean, []string{"The run rate, 2, is taken from the log"}},
		{"real-cast.jsonl", task.Clean, []string{"0.22 m at worst"}},

		{"idle-at-60hz.jsonl", task.Clean, []string{"Compared 20 values"}},
		{"correct-60hz.jsonl.gz", task.Clean, []string{"It agrees in strafing."}},
		{"mouse-with-events.jsonl", task.Clean, []string{"Followed 3 of 3 legs"}},
		{"mouse-raw-only.jsonl", task.Clean, []string{"Followed 3 of 3 legs"}},

		{"no-scale-60hz.jsonl.gz", task.Explained, []string{"like retail + no-sidestep-scale.", "2.375  2.964"}},
		{"state-velocity-jump.jsonl", task.Explained, []string{"like retail + velocity-from-state."}},
		{"ace-natural.jsonl", task.Explained, []string{"like retail + velocity-from-state.", "derived from the raw states"}},
		{"idle-speed.jsonl", task.Explained, []string{"like retail + no-sidestep-scale.", "idle channel"}},
		{"too-fast.jsonl", task.Explained, []string{"like retail + run-rate-twice."}},

		{"never-jumps.jsonl", task.Unexplained, []string{"It never left the ground.", "0.00 m  3.01 m"}},
		{"null-position.jsonl", task.Unexplained, []string{"line 3, where the client's position.x is not a number"}},
		{"nan.jsonl", task.Unexplained, []string{"line 13, where the client's position.x is not a number"}},
		{"leak.jsonl", task.Unexplained, []string{"pending_motions.count is 2", "no clip's length accounts for"}},
		{"instant-start.jsonl", task.Unexplained, []string{"It starts at full speed.", "2.39 m  1.87 m", "(1.5% slow)"}},
		{"frozen.jsonl", task.Unexplained, []string{"It never moved."}},
		{"turn-8-percent.jsonl", task.Unexplained, []string{"139.23 °/s  128.92 °/s", "no known cause"}},
		{"two-bugs.jsonl", task.Unexplained, []string{"in two ways", "Turn speed", "Backing speed"}},

		{"two-lines-4h.jsonl", task.Inconclusive, []string{"nothing to compare but the run rate"}},
	}
	for _, c := range cases {
		t.Run(c.file, func(t *testing.T) {
			r := diagnose(t, string(testkit.Read(t, "testdata/logs/"+c.file)))
			wantVerdict(t, r, c.verdict)
			wantWords(t, r, c.says...)
			if r.Verdict == task.Unexplained && r.Closest != nil {
				t.Errorf("%v is named, and removes nothing", r.Closest.Quirks)
			}
		})
	}
}

func wantWords(t *testing.T, r *check.Report, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(wording(r), want) {
			t.Errorf("the diagnosis does not say %q:\n%s", want, wording(r))
		}
	}
}
