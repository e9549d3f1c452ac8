package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

func (t *tool) importCapture() *cobra.Command {
	c := &cobra.Command{
		Use:   "import FILE",
		Short: "Turn a capture, or ACE's /recordcast log, into a scenario",
		Long: "Turn the player's messages in a capture, or ACE's /recordcast log, into a scenario.\n" +
			"Times are those that decode prints, or seconds from the log's first line.\n" +
			"It first says how many legs, from one reported position to the next, the model followed.",
		Example: "  motionlab import play.pcap --from 20 --to 45 --follow --svg path.svg > play.motion",
		Args:    cobra.ExactArgs(1),
	}
	options := addCaptureFlags(c)
	c.Flags().Float64Var(&options.from, "from", options.from, "start of the stretch, in seconds")
	c.Flags().Float64Var(&options.to, "to", options.to, "its end")
	follow := c.Flags().Bool("follow", false, "stay on the reported path, by placing the body at each report")
	svgFile := &outputFile{}
	c.Flags().Var(svgFile, "svg", "also draw the captured positions beside the simulated path, into this file")

	c.RunE = func(c *cobra.Command, args []string) error {
		inOrder := options.from <= options.to // false for NaN too
		if !inOrder {
			return errors.New("--from must not be after --to")
		}
		onProgress, done := t.watch(c.Context(), "reading")
		defer done()
		source := task.Source{Wanted: []task.Kind{task.CastLog, task.Capture}, Ports: options.ports}
		found, err := t.inspect(args[0], &source, onProgress)
		if err != nil {
			return err
		}
		request, err := t.chooseImport(source, found, options)
		if err != nil {
			return inFile(args[0], err)
		}
		request.Follow = *follow
		made, err := t.runner.Import(request, onProgress)
		if err != nil {
			return inFile(args[0], adviseStretch(err))
		}
		return t.printImported(made, svgFile)
	}
	return c
}

// chooseImport applies the flags to a capture or a /recordcast log, and prints the file's warnings.
func (t *tool) chooseImport(source task.Source, found task.Inspected, options *importOptions) (task.Import, error) {
	whole, err := t.wholeTable(table.HumanID)
	if err != nil {
		return task.Import{}, err
	}
	if found.Kind == task.CastLog && (options.client != "" || options.ports != "") {
		return task.Import{}, errors.New("--client and --port are for a capture, and this is a /recordcast log")
	}
	t.warnOfReading(found)

	request := task.Import{Source: source, Stretch: task.Stretch{From: options.from, To: options.to}, Table: whole}
	if found.Kind == task.Capture {
		request.Client, err = t.chooseClient(found.Traffic, options.client)
	} else {
		t.warnOfLaterRecordings(found.Recordings, request.Stretch)
	}
	return request, err
}

func (t *tool) warnOfLaterRecordings(recordings []task.Recording, stretch task.Stretch) {
	isFirst := true
	for _, recording := range recordings {
		if recording.To < stretch.From || recording.From > stretch.To {
			continue
		}
		if !isFirst {
			t.warn("warning: a later recording (%v) is left out; import takes it with --from %.0f",
				recording, math.Floor(recording.From))
		}
		isFirst = false
	}
}

func adviseStretch(err error) error {
	if errors.Is(err, imported.ErrTooLong) {
		return fmt.Errorf("%w with import's --from and --to", err)
	}
	return err
}

func (t *tool) printImported(made task.Imported, svgFile *outputFile) error {
	t.warn("%s", made.Summary)
	for _, line := range made.Unfollowed {
		t.warn("%s", line)
	}
	t.print(portableText(made.Scenario))
	if svgFile.path == "" {
		return nil
	}
	picture := viz.SVG(tape.New(made.Scenario), nil, made.Scenario.End)
	return svgFile.save([]byte(picture))
}
