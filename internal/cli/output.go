package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/acmotion/motionlab/motion/progress"
)

// Progress is first shown after a delay, so that quick work shows none.
const (
	progressDelay    = time.Second
	progressInterval = time.Second / 2
)

// say prints a line on standard output.
func (t *tool) say(format string, args ...any) {
	_, _ = fmt.Fprintf(t.out, format+"\n", args...)
}

// print prints text on standard output as it is.
func (t *tool) print(text string) {
	_, _ = t.out.WriteString(text)
}

// warn prints a line on standard error.
func (t *tool) warn(format string, args ...any) {
	_, _ = fmt.Fprintf(t.stderr, "motionlab: "+format+"\n", args...)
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
			_, _ = fmt.Fprintf(t.stderr, "%s: %d%% (Ctrl+C stops)  \r", what, 100*done/max(total, 1))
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
