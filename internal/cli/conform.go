package cli

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/conform"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

// conformReport is conform's JSON.
type conformReport struct {
	Passed     int                 `json:"passed"`
	Failed     int                 `json:"failed"`
	Mismatches []*conform.Mismatch `json:"mismatches"`
}

func (t *tool) conform() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "conform FILE...",
		Short: "Run call vectors against the interpreter, or the managers of move-to",
		Args:  cobra.MinimumNArgs(1),
		Example: "  motionlab conform testdata/conformance/retail.jsonl\n" +
			"  motionlab conform --rules ace testdata/conformance/ace.jsonl",
	})
	c.RunE = func(_ *cobra.Command, args []string) (err error) {
		r := conformReport{Mismatches: []*conform.Mismatch{}}
		for _, name := range args {
			add := func(file io.Reader) error { return r.add(t, file) }
			if err := t.readAs(task.ClientLog, name, add); err != nil {
				return err
			}
		}
		if t.json {
			err = writeJSON(t, r)
		} else {
			for _, mismatch := range r.Mismatches {
				t.say("FAIL %v", mismatch)
			}
			t.say("%d passed, %d failed", r.Passed, r.Failed)
		}
		return cmp.Or(err, differsIf(r.Failed > 0))
	}
	return c
}

func (r *conformReport) add(t *tool, file io.Reader) error {
	in := bufio.NewReaderSize(file, task.HeadSize)
	head, _ := in.Peek(task.HeadSize) // a fault comes up again when the rest is read
	hasSteps := strings.Contains(text.Decode(string(head)), `"steps"`)

	cases, warnings, err := conform.Read(in)
	t.warnAll(warnings)
	switch {
	case err != nil && !hasSteps:
		return errors.New(`there are no cases in it; a call vector is a line of JSON with "name" and "steps"`)
	case errors.Is(err, bufio.ErrTooLong):
		return errors.New("a line is too long to be one case; put each on a line of its own")
	}
	for _, c := range cases {
		mismatch, err := c.Run(t.rules.or(motion.Retail))
		switch {
		case err != nil:
			return err
		case mismatch == nil:
			r.Passed++
		default:
			r.Failed, r.Mismatches = r.Failed+1, append(r.Mismatches, mismatch)
		}
	}
	return err
}
