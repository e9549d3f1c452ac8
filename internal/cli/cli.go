// Package cli is the motionlab command.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/task/run"
	"github.com/acmotion/motionlab/internal/terminal"
	"github.com/acmotion/motionlab/internal/version"
	"github.com/acmotion/motionlab/motion/progress"
)

// The exit statuses.
const (
	exitOK           = 0
	exitDiffers      = 1
	exitBadInput     = 2
	exitInconclusive = 3
	exitInterrupted  = 130
)

// errDiffers ends a command that has already reported a failed expectation or a difference.
var errDiffers = errors.New("differs")

// errInconclusive ends a check that has already reported why it cannot judge.
var errInconclusive = errors.New("inconclusive")

func differsIf(different bool) error {
	if different {
		return errDiffers
	}
	return nil
}

// tool is what the commands of one invocation share.
type tool struct {
	stdin  io.Reader
	stdout io.Writer     // as it was given; commands print to out
	out    *bufio.Writer // it keeps the error of a failed write, so only the last Flush needs checking
	stderr io.Writer
	status io.Writer // standard error without the escaping of control characters, for the line of progress
	rules  rulesFlag // --rules
	json   bool      // --json
	game   *gameFile // --game-file; nil without one
	runner run.Runner

	stdinTaken bool // an argument has named standard input
}

// Main runs the command and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	t := &tool{
		stdin:  stdin,
		stdout: stdout,
		out:    bufio.NewWriter(terminal.NewWriter(stdout)),
		stderr: terminal.NewWriter(stderr),
		status: stderr,
	}
	root := t.root()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetOut(t.out)
	root.SetErr(t.stderr)

	command, err := root.ExecuteContextC(ctx)
	if t.game != nil {
		_ = t.game.source.Close() // nothing was written
	}
	if flushErr := t.out.Flush(); flushErr != nil {
		err = flushErr
	}

	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errDiffers):
		return exitDiffers
	case errors.Is(err, errInconclusive):
		return exitInconclusive
	case errors.Is(err, progress.ErrCancelled):
		t.warn("%v", err)
		return exitInterrupted
	case command == root: // for a mistyped command, cobra's suggestions take several lines
		_, _ = fmt.Fprintln(t.stderr, "motionlab:", err)
		return exitBadInput
	default:
		t.warn("%v", err)
		return exitBadInput
	}
}

func (t *tool) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "motionlab",
		Short: "Play, explain and compare the movement of the retail Asheron's Call client",
		Long: "Play, explain and compare the movement of the retail Asheron's Call client.\n\n" +
			"SCENARIO is a .motion file, a link, or - for standard input.\n" +
			"Exit status: 0 fine, 1 a failed expectation or a difference, 2 bad input, 3 an inconclusive check.",
		Example: "  echo '0 down forward' | motionlab explain -\n" +
			"  motionlab diff run.motion --against ace\n" +
			"  motionlab check my-client.jsonl",
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().Var(&t.rules, "rules",
		"use these rules, not the scenario's: retail, ace or acdream, then any of +quirk and -quirk")
	completeRules(root, "rules")
	root.PersistentFlags().String(gameFileFlag, "", "play the motion tables of this `FILE`, your own client_portal.dat")
	root.PersistentPreRunE = func(c *cobra.Command, args []string) error {
		if err := t.checkOutputs(c, args); err != nil {
			return err
		}
		return t.openGameFileOf(c)
	}
	root.AddCommand(
		t.run(), t.text(), t.link(), t.report(), t.explain(), t.svg(), t.animate(),
		t.diff(), t.shrink(), t.explore(), t.check(), t.quirks(), t.conform(),
		t.decode(), t.importCapture(), t.table(),
	)
	return root
}
