//go:build unix

package cli_test

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/internal/testkit"
)

const shortRun = "0 down forward\n0.1 end\n"

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inFolderWith moves the test to a new folder with some files. It returns a check that they are still as they were.
func inFolderWith(t *testing.T, files map[string]string) (checkUnchanged func()) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		succeed(t, os.WriteFile(name, []byte(content), 0o640))
	}
	return func() {
		t.Helper()
		for name, want := range files {
			if got := contentOf(t, name); got != want {
				t.Errorf("%s has become %.40q", name, got)
			}
		}
	}
}

func contentOf(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	succeed(t, err)
	return string(content)
}

// runRedirected takes the words of a shell, among which "<FILE" and ">>FILE" redirect.
func runRedirected(t *testing.T, line string) result {
	t.Helper()
	var args []string
	var printed, stderr strings.Builder
	var stdin io.Reader
	var stdout io.Writer = &printed
	for word := range strings.FieldsSeq(line) {
		name := strings.TrimLeft(word, "<>")
		if name == word {
			args = append(args, word)
			continue
		}
		file, err := os.OpenFile(name, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
		succeed(t, err)
		t.Cleanup(func() { _ = file.Close() })
		if word[0] == '<' {
			stdin = file
		} else {
			stdout = file
		}
	}
	status := cli.Main(t.Context(), args, stdin, stdout, &stderr)
	return result{status: status, stdout: printed.String(), stderr: stderr.String()}
}

func TestNoOutputOverwritesAnInputOrAnotherOutput(t *testing.T) {
	game := testkit.GameFile(t, "sample.dat")
	checkUnchanged := inFolderWith(t, map[string]string{
		"a.motion": shortRun, "cast.log": castLog, "game.dat": string(game), "old": "old",
	})
	succeed(t, os.Symlink("a.motion", "soft"))
	succeed(t, os.Link("a.motion", "hard"))
	succeed(t, os.Symlink(".", "here"))

	for _, line := range []string{
		"animate a.motion --gif a.motion",
		"animate a.motion --gif here/a.motion",
		"animate a.motion --gif soft",
		"animate soft --gif hard",
		"animate - --gif a.motion <a.motion",
		"animate a.motion --game-file game.dat --gif game.dat",
		"import cast.log --svg ./cast.log",
		"import cast.log --svg old >>old",
		"text a.motion >>hard",
		"diff a.motion cast.log >>cast.log",
		"check cast.log --scenario a.motion >>a.motion",
		"table --game-file game.dat >>game.dat",
	} {
		t.Run(line, func(t *testing.T) { runRedirected(t, line).expect(t, 2, "is the same file as") })
	}
	checkUnchanged()
}

func TestAnOutputIsCheckedBeforeTheInputIsRead(t *testing.T) {
	inFolderWith(t, nil)
	run(t, "junk", "animate", "-", "--gif", "no/a.gif").expect(t, 2, "cannot write no/a.gif: its folder does not exist")
	run(t, "junk", "import", "-", "--svg", ".").expect(t, 2, "cannot write .: it is a folder")

	run(t, "junk", "animate", "-", "--gif", "a.gif").expect(t, 2, "line 1")
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("a failed command left %v", left)
	}
}

func TestAFailedWriteLeavesTheOldFileWhole(t *testing.T) {
	// A limit on the size of files would also stop the log that "go test" keeps, so the test runs itself without one.
	if os.Getenv("MOTIONLAB_TEST_CHILD") == "" {
		t.Setenv("MOTIONLAB_TEST_CHILD", "1")
		output, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name()).CombinedOutput()
		if err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}

	checkUnchanged := inFolderWith(t, map[string]string{"old.gif": "old"})
	var usual syscall.Rlimit
	succeed(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: usual.Max}))
	overOld := run(t, shortRun, "animate", "-", "--gif", "old.gif")
	asNew := run(t, shortRun, "animate", "-", "--gif", "new.gif")
	succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	overOld.expect(t, 2, "cannot write old.gif: file too large")
	asNew.expect(t, 2, "cannot write new.gif: file too large")
	checkUnchanged()
	if left, _ := os.ReadDir("."); len(left) != 1 {
		t.Errorf("the folder has %v, want only the old file", left)
	}
}

func TestAnOutputKeepsItsLinkAndItsMode(t *testing.T) {
	inFolderWith(t, map[string]string{"old.gif": "old"})
	succeed(t, os.Symlink("old.gif", "to-old"))
	succeed(t, os.Symlink("new.gif", "to-new"))
	defer syscall.Umask(syscall.Umask(0o007))

	for name, want := range map[string]os.FileMode{"old": 0o640, "new": 0o660} {
		run(t, shortRun, "animate", "-", "--gif", "to-"+name).expect(t, 0, "")
		info, err := os.Lstat(name + ".gif")
		succeed(t, err)
		if content := contentOf(t, name+".gif"); info.Mode() != want || !strings.HasPrefix(content, "GIF89a") {
			t.Errorf("the %s file has the mode %v and begins %.6q, want %v and a GIF", name, info.Mode(), content, want)
		}
	}
}

func TestAnOutputMayBeAPipeOrStandardOutput(t *testing.T) {
	inFolderWith(t, map[string]string{"a.motion": shortRun, "printed": "before "})
	run(t, "", "animate", "a.motion", "--gif", "a.gif").expect(t, 0, "")
	want := contentOf(t, "a.gif")

	runRedirected(t, "animate a.motion --gif printed >>printed").expect(t, 0, "")
	if got := contentOf(t, "printed"); got != "before "+want {
		t.Errorf("standard output has %.20q, want the GIF after what was there", got)
	}

	succeed(t, syscall.Mkfifo("pipe", 0o600))
	piped := make(chan []byte)
	go func() {
		content, _ := os.ReadFile("pipe")
		piped <- content
	}()
	run(t, "", "animate", "a.motion", "--gif", "pipe").expect(t, 0, "")
	if got := <-piped; string(got) != want {
		t.Errorf("the pipe gave %.20q, want the GIF", got)
	}
}
