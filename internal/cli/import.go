package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/recordcast"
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
			"The scenario's note says what could not be reproduced.",
		Example: "  motionlab import play.pcap --from 20 --to 45 --svg path.svg > play.motion",
		Args:    cobra.ExactArgs(1),
	}
	options := addCaptureFlags(c)
	c.Flags().Float64Var(&options.from, "from", options.from, "start of the stretch, in seconds")
	c.Flags().Float64Var(&options.to, "to", options.to, "its end")
	svgFile := &outputFile{}
	c.Flags().Var(svgFile, "svg", "also draw the captured positions beside the simulated path, into this file")

	c.RunE = func(c *cobra.Command, args []string) error {
		inOrder := options.from <= options.to // false for NaN too
		if !inOrder {
			return errors.New("--from must not be after --to")
		}
		onProgress, done := t.watch(c.Context(), "reading")
		defer done()
		var run *imported.Run
		err := t.open(args[0], capture.MaxBytes, capture.ErrTooLarge, onProgress, func(r io.Reader) (err error) {
			run, err = t.readImported(r, options)
			return err
		}, format.Capture, format.CastLog)
		if err != nil {
			return err
		}
		return t.printImported(run, svgFile)
	}
	return c
}

// readImported turns an open capture or /recordcast log into a run that plays the table of --game-file.
// It prints the file's warnings.
func (t *tool) readImported(r io.Reader, options *importOptions) (*imported.Run, error) {
	whole, err := t.wholeTable(table.HumanID)
	if err != nil {
		return nil, err
	}

	in := bufio.NewReaderSize(r, format.HeadSize)
	head, _ := in.Peek(format.HeadSize) // a fault comes up again when the rest is read
	read := t.importFromCapture
	if format.Detect(head) == format.CastLog {
		read = t.importFromCastLog
	}
	run, err := read(in, whole, options)
	if errors.Is(err, imported.ErrTooLong) {
		return nil, fmt.Errorf("%w with import's --from and --to", err)
	}
	if errors.Is(err, capture.ErrNotCapture) {
		return nil, fmt.Errorf("%w, nor is it ACE's /recordcast log", err)
	}
	if err != nil {
		return nil, err
	}
	if err := tables.Attach(run.Scenario, whole); err != nil { // the table may lack the file's stance
		return nil, err
	}
	return run, nil
}

func (t *tool) importFromCapture(r io.Reader, whole *table.Table, options *importOptions) (*imported.Run, error) {
	found, err := t.readCapture(r, options)
	if err != nil {
		return nil, err
	}
	client, err := t.chooseClient(found, options.client)
	if err != nil {
		return nil, err
	}
	return found.Import(whole, client, options.from, options.to)
}

func (t *tool) importFromCastLog(r io.Reader, whole *table.Table, options *importOptions) (*imported.Run, error) {
	if options.client != "" || options.ports != "" {
		return nil, errors.New("--client and --port are for a capture, and this is a /recordcast log")
	}
	log, err := recordcast.Read(r)
	if err != nil {
		return nil, err
	}
	t.warnAll(log.Warnings)

	isFirst := true
	for _, recording := range log.Recordings() {
		if recording.To < options.from || recording.From > options.to {
			continue
		}
		if !isFirst {
			t.warn("warning: a later recording (%v) is left out; import takes it with --from %.0f",
				recording, math.Floor(recording.From))
		}
		isFirst = false
	}
	return log.Import(whole, options.from, options.to)
}

func (t *tool) printImported(run *imported.Run, svgFile *outputFile) error {
	t.warn("%s", run.Distance())
	t.print(portableText(run.Scenario))
	if svgFile.path == "" {
		return nil
	}
	picture := viz.SVG(tape.New(run.Scenario), nil, run.Scenario.End)
	return svgFile.save([]byte(picture))
}
