package terminal_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/terminal"
)

func TestControlsAreEscapedHoweverTheTextIsSplit(t *testing.T) {
	const source = "é\x1b[2J\r\x7f\u009b\u202e\u2066 \x9b\t日本\n"
	const want = `é\u001b[2J\u000d\u007f\u009b\u202e\u2066 ` + "\uFFFD\t日本\n"
	for size := 1; size <= len(source); size++ {
		var out strings.Builder
		w := terminal.NewWriter(&out)
		for chunk := range slices.Chunk([]byte(source), size) {
			if _, err := w.Write(chunk); err != nil {
				t.Fatal(err)
			}
		}
		if out.String() != want {
			t.Errorf("in writes of %d bytes: got %q, want %q", size, out.String(), want)
		}
	}
}
