package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// must wraps a call that returns a value and an error: must(os.ReadFile(name))(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		check(tb, err)
		return value
	}
}

// check stops the test at an error.
func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// contains fails the test for each wanted piece that the text lacks.
func contains(tb testing.TB, text string, wants ...string) {
	tb.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			tb.Errorf("no %q in:\n%.2000s", want, text)
		}
	}
}

// shell is where programs run: a folder, and variables to add to the test's own environment.
type shell struct {
	dir string
	env []string
}

func (s shell) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), s.env...)
	return cmd
}

// run runs a program that must succeed, and returns all that it printed.
func (s shell) run(tb testing.TB, program string, args ...string) string {
	tb.Helper()
	out, err := s.command(program, args...).CombinedOutput()
	if err != nil {
		tb.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return strings.TrimSpace(string(out))
}
