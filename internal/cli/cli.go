// Package cli is the motionlab command.
package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/internal/version"
)

// The exit statuses.
const (
	fine = iota
	differs
	badInput

	interrupted = 130
)

// errDiffers ends a command that has already reported a failed expectation or a difference.
var errDiffers = errors.New("differs")

// tool is one invocation.
type tool struct {
	stdin  io.Reader
	out    *bufio.Writer // it remembers a failed write until it is flushed
	stderr io.Writer
	rules  rulesFlag
	json   bool
}

// Main runs the command and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	t := &tool{stdin: stdin, out: bufio.NewWriter(stdout), stderr: stderr}
	root := &cobra.Command{
		Use:   "motionlab",
		Short: "Play, explain and compare the movement of the retail Asheron's Call client",
		Long: "Play, explain and compare the movement of the retail Asheron's Call client.\n\n" +
			"SCENARIO is a .motion file, a link, or - for standard input.\n" +
			"Exit status: 0 fine, 1 a failed expectation or a difference, 2 bad input.",
		Example: "  echo '0 down forward' | motionlab explain -\n  motionlab diff run.motion --against ace\n  motionlab check my-client.jsonl",
		Version: version.String(), SilenceUsage: true, SilenceErrors: true,
	}
	root.PersistentFlags().Var(&t.rules, "rules", `use these rules, not the scenario's: retail, ace or acdream, then any of +quirk and -quirk`)
	completeRules(root, "rules")
	root.AddCommand(t.run(), t.text(), t.link(), t.explain(), t.svg(), t.diff(), t.shrink(), t.explore(), t.check(), t.quirks(), t.conform(), t.decode(), t.importCapture())
	root.SetArgs(append([]string{}, args...))
	root.SetOut(t.out)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if failed := t.out.Flush(); failed != nil {
		err = failed
	}
	switch {
	case err == nil:
		return fine
	case errors.Is(err, errDiffers):
		return differs
	}
	if t.warn("%v", err); errors.Is(err, progress.ErrCancelled) {
		return interrupted
	}
	return badInput
}

func (t *tool) say(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format+"\n", args...) }
func (t *tool) print(text string)              { _, _ = t.out.WriteString(text) }

func (t *tool) warn(format string, args ...any) {
	_, _ = fmt.Fprintf(t.stderr, "motionlab: "+format+"\n", args...)
}

func writeJSON[T any](t *tool, value T) error {
	encoder := json.NewEncoder(t.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// withJSON gives a report its --json flag.
func (t *tool) withJSON(c *cobra.Command) *cobra.Command {
	c.Flags().BoolVar(&t.json, "json", false, "print JSON")
	return c
}

func differsIf(different bool) error {
	if different {
		return errDiffers
	}
	return nil
}

// watch shows the progress of long work on standard error, and lets Ctrl+C cancel it.
func (t *tool) watch(ctx context.Context, what string) (report progress.Func, done func()) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	next, shown := time.Now().Add(time.Second), false
	report = func(done, total int) bool {
		if time.Now().After(next) {
			_, _ = fmt.Fprintf(t.stderr, "%s: %d%% (Ctrl+C stops)  \r", what, 100*done/max(total, 1))
			next, shown = time.Now().Add(time.Second/2), true
		}
		return ctx.Err() == nil
	}
	return report, func() {
		if stop(); shown {
			_, _ = fmt.Fprintln(t.stderr)
		}
	}
}
