//go:build unix

package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	twoCases = `{"name":"first","steps":[{"call":"InqStyle","want":{"ret":"0x8000003D"}}]}` + "\n" +
		`{"name":"second","steps":[{"call":"InqStyle","want":{"ret":"0x8000003D"}}]}`
	rightAnswer = `echo '{"steps":[{"ret":"NonCombat"}]}'`
)

func forEachCase(script string) string { return "while read -r line; do " + script + "; done" }

// runScript tests a port that is a shell script.
func runScript(t *testing.T, script string, flags ...string) result {
	t.Helper()
	return run(t, twoCases, append([]string{"conform", "-", "--exec", "sh '" + saved(t, script) + "'"}, flags...)...)
}

func TestConformWithCarelessPorts(t *testing.T) {
	for _, c := range []struct {
		name, script string
		status       int
		want         string
	}{
		{"leaves much out", forEachCase(rightAnswer), 0, "Left out of 2 steps, so not compared: interp.actions,"},
		{"Windows' lines", `printf '\357\273\277'; ` + forEachCase(`printf '{"steps":[{"host":[]}]}\r\n\r\n'`), 0, "2 passed"},
		{"shows its input", forEachCase(`echo "$line" >&2; ` + rightAnswer), 0, `{"name":"first","steps":[{"call":"InqStyle"}]}`},
		{"logs in colour", `printf '\033[31mred\r\n' >&2; ` + forEachCase(rightAnswer), 0, "\\u001b[31mred\n"},
		{"answers in colour", forEachCase(`printf '\033[31m\n'`), 2, `printed \u001b[31m, which is not`},
		{"lacks one call", `read l; echo '{"unsupported":"InqStyle"}'; read l; ` + rightAnswer, 0,
			"1 of 2 SKIPPED: not tested, and not counted as failed\n1 passed, 0 failed\n"},
		{"lacks every call", forEachCase(`echo '{"unsupported":"InqStyle"}'`), 1, "the port lacks InqStyle (2)"},
		{"says nothing", forEachCase(`echo '{"steps":[{}]}'`), 1, "Nothing was compared"},
		{"misspells a key", forEachCase(`echo '{"steps":[{"rte":0}]}'`), 2, `unknown key "rte"; did you mean "ret"?`},
		{"camel case", forEachCase(`echo '{"steps":[{"pendingMotions":[]}]}'`), 2, `did you mean "pending_motions"?`},
		{"a key of its own", forEachCase(`echo '{"steps":[{"debug":0}]}'`), 2, `unknown key "debug"; docs/vectors.md`},
		{"a state that is a list", forEachCase(`echo '{"steps":[{"raw":[]}]}'`), 2, "raw, which must be an object"},
		{"fails, and leaves much out", forEachCase(`echo '{"steps":[{"ret":0}]}'`), 1, "to locate faults better"},
		{"too few steps", forEachCase(`echo '{"steps":[]}'`), 2, "case first (1 of 2): the port answered 0 steps"},
		{"too many steps", forEachCase(`echo '{"steps":[{},{}]}'`), 2, "answered 2 steps"},
		{"other JSON", forEachCase(`echo '[{}]'`), 2, `printed [{}], not {"steps"`},
		{"too many lines", forEachCase(rightAnswer + "; " + rightAnswer), 2, "one line too many"},
		{"crashes", "read l; " + rightAnswer + "; exit 3", 2, "case second (2 of 2): the port ended (exit status 3)"},
		{"crashes, and leaves a child", "sleep 60 & exit 3", 2, "the port ended (exit status 3)"},
		{"an endless line", `yes | tr -d '\n'`, 2, "a line of more than 16 MB"},
		{"never exits", forEachCase(rightAnswer) + "; sleep 60", 0, "2 passed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := runScript(t, c.script)
			r.expect(t, c.status, c.want)
			if strings.Contains(r.stdout+r.stderr, "\033") {
				t.Error("the port's escape reached the terminal")
			}
		})
	}
}

func TestConformUsesNoShell(t *testing.T) {
	run(t, twoCases, "conform", "-", "--exec", "cat | cat").expect(t, 2, "no shell")
	run(t, twoCases, "conform", "-", "--exec", "cat 'x").expect(t, 2, "unclosed quote")
	run(t, twoCases, "conform", "-", "--exec", `echo $HOME 'C:\new'`).expect(t, 2, `printed $HOME C:`)
}

func TestConformEndsAHungPortAndItsChildren(t *testing.T) {
	// The child holds a named pipe open, so reading that ends when the child does.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() {
		file, err := os.Open(pipe)
		if err == nil {
			_, err = io.ReadAll(file)
			_ = file.Close()
		}
		ended <- err
	}()

	r := runScript(t, "sleep 60 > '"+pipe+"' & wait", "--timeout", "2")
	r.expect(t, 2, "case first (1 of 2): the port gave no answer in 2s")
	r.expect(t, 2, "flush")
	select {
	case err := <-ended:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(30 * time.Second):
		t.Error("the port's child still runs")
	}
}
