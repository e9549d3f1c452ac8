package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
	"github.com/acmotion/motionlab/viz"
)

func (t *tool) decode() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use: "decode FILE-OR-HEX", Short: "List the motion messages in a capture or in pasted hex, as JSON Lines", Args: cobra.MinimumNArgs(1),
		Example: "  motionlab decode play.pcap\n  motionlab decode '4c f7 00 00 01 00 00 50 01 00 02 00 01 00 01 00 00 00 3d 00 00 00 00 00'",
	})
	c.RunE = func(c *cobra.Command, args []string) error {
		if len(args) > 1 || !isFile(args[0]) {
			err := t.decodeHex(strings.Join(args, " "))
			if err != nil && len(args) == 1 && strings.ContainsAny(args[0], "./") && !strings.Contains(args[0], " ") {
				return fmt.Errorf("%s: no such file", args[0])
			}
			return err
		}
		progress, done := t.watch(c.Context(), "decoding")
		defer done()
		return t.open(args[0], capture.MaxBytes, capture.ErrTooLarge, progress, func(r io.Reader) error {
			in := bufio.NewReader(r)
			if head, _ := in.Peek(64); !capture.Recognise(head) {
				text, err := io.ReadAll(io.LimitReader(in, capture.MaxHexBytes+1))
				if err = cmp.Or(err, t.decodeHex(string(text))); err != nil {
					return fmt.Errorf("%w (unpack it if it is compressed), and as hex: %w", capture.ErrNotCapture, err)
				}
				return nil
			}
			warnings, err := capture.Scan(in, func(r capture.Record, _ *wire.Message) { t.printMessage(r, true) })
			t.warnAll(warnings)
			return err
		})
	}
	return c
}

func (t *tool) warnAll(warnings []string) {
	for _, warning := range warnings {
		t.warn("warning: %s", warning)
	}
}

func (t *tool) decodeHex(source string) error {
	data, err := capture.ParseHex(source)
	if err != nil {
		return err
	}
	t.warnAll(text.Warnings(text.Decode(source)))
	records, err := capture.Pasted(data)
	for _, r := range records {
		t.printMessage(r, false)
	}
	return err
}

func (t *tool) printMessage(r capture.Record, timed bool) {
	d, err := wire.Describe(r.Bytes)
	switch direction := map[bool]string{true: "c2s", false: "s2c"}[r.Kind.FromClient()]; {
	case err != nil: // the caller has reported it
	case timed:
		t.say(`{"t":%.6f,"dir":%q,%s}`, r.Time, direction, d.JSONMembers())
	default:
		t.say(`{"dir":%q,%s}`, direction, d.JSONMembers())
	}
}

func (t *tool) importCapture() *cobra.Command {
	c := &cobra.Command{
		Use: "import FILE", Short: "Turn the player's messages in a capture into a scenario", Args: cobra.ExactArgs(1),
		Long:    "Turn the player's messages in a capture into a scenario. Times are those that decode prints.\nThe scenario's note says what could not be reproduced.",
		Example: "  motionlab import play.pcap --from 20 --to 45 --svg path.svg > play.motion",
	}
	from, to := c.Flags().Float64("from", 0, "start of the stretch, in seconds"), c.Flags().Float64("to", math.Inf(1), "its end")
	picture := c.Flags().String("svg", "", "also draw the captured positions beside the simulated path, into this file")
	c.RunE = func(c *cobra.Command, args []string) error {
		if !(*from <= *to) {
			return errors.New("--from must not be after --to")
		}
		progress, done := t.watch(c.Context(), "reading")
		defer done()
		return t.open(args[0], capture.MaxBytes, capture.ErrTooLarge, progress, func(r io.Reader) error {
			records, warnings, err := capture.Read(r)
			if t.warnAll(warnings); err != nil {
				return err
			}
			s, err := capture.Import(records, *from, *to)
			if err != nil {
				return err
			}
			if t.print(s.String()); *picture == "" {
				return nil
			}
			return os.WriteFile(*picture, []byte(viz.SVG(tape.New(s), nil, s.End)), 0o666)
		})
	}
	return c
}
