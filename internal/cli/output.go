package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/text"
)

// Progress is first shown after a delay, so that quick work shows none.
const (
	progressDelay    = time.Second
	progressInterval = time.Second / 2
)

// say prints a line on standard output. Line breaks and tabs in users' text are escaped.
func (t *tool) say(format string, args ...any) {
	t.print(text.Visible(fmt.Sprintf(format, args...), "") + "\n")
}

// print prints any number of lines on standard output.
func (t *tool) print(lines string) {
	_, _ = t.out.WriteString(lines)
}

// warn prints one line on standard error, even if a file's name in it has a line break.
func (t *tool) warn(format string, args ...any) {
	line := text.Visible(fmt.Sprintf(format, args...), "")
	_, _ = fmt.Fprintln(t.stderr, "motionlab:", line)
}

// writeJSON prints a value as one line of JSON.
func writeJSON[T any](t *tool, value T) error {
	encoder := json.NewEncoder(t.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// watch shows the progress of long work on standard error, and lets Ctrl+C cancel it.
// Call finish when the work is over.
func (t *tool) watch(ctx context.Context, what string) (onProgress progress.Func, finish func()) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	next := time.Now().Add(progressDelay)
	shown := false

	onProgress = func(done, total int) bool {
		if time.Now().After(next) {
			_, _ = fmt.Fprintf(t.status, "%s: %d%% (Ctrl+C stops)  \r", what, 100*done/max(total, 1))
			next = time.Now().Add(progressInterval)
			shown = true
		}
		return ctx.Err() == nil
	}
	finish = func() {
		stop()
		if shown {
			_, _ = fmt.Fprintln(t.stderr)
		}
	}
	return onProgress, finish
}
