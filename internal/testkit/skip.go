package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// runsAll reports whether every test must run in full, as it does in CI.
func runsAll() bool {
	return os.Getenv("MOTIONLAB_TEST_ALL") == "1"
}

// Long skips a slow test, unless MOTIONLAB_TEST_ALL=1.
func Long(tb testing.TB) {
	tb.Helper()
	if !runsAll() {
		skip(tb, "the long ones run only with MOTIONLAB_TEST_ALL=1")
	}
}

// Count chooses how many cases a test tries: all under MOTIONLAB_TEST_ALL=1, and otherwise everyday.
func Count(everyday, all int) int {
	if runsAll() {
		return all
	}
	return everyday
}

// Missing skips a test that lacks something, or fails it under MOTIONLAB_TEST_ALL=1.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if runsAll() {
		tb.Fatalf("MOTIONLAB_TEST_ALL is set, but %s", what)
	}
	skip(tb, what)
}

// skip also notes the reason in a file that "make test" prints, since "go test" shows no reason for a skip.
func skip(tb testing.TB, reason string) {
	tb.Helper()
	path := filepath.Join(Root(tb), "bin", "skipped.txt")
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err == nil { // a plain "go test" may have no bin folder, and needs no note
		_, _ = fmt.Fprintln(file, "SKIPPED some tests:", reason)
		_ = file.Close()
	}
	tb.Skip(reason)
}
