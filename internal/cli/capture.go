package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

func (t *tool) decode() *cobra.Command {
	return t.withJSON(&cobra.Command{
		Use:   "decode FILE-OR-HEX",
		Short: "List the motion messages in a capture or in pasted hex, as JSON Lines",
		Example: "  motionlab decode play.pcap\n" +
			"  motionlab decode '4c f7 00 00 01 00 00 50 01 00 02 00 01 00 01 00 00 00 3d 00 00 00 00 00'",
		Args: cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) > 1 || !isFile(args[0]) {
				return t.decodeArgs(args)
			}
			onProgress, done := t.watch(c.Context(), "decoding")
			defer done()
			return t.open(args[0], capture.MaxBytes, capture.ErrTooLarge, onProgress, t.decodeFile)
		},
	})
}

// decodeArgs decodes hex that was typed on the command line.
func (t *tool) decodeArgs(args []string) error {
	err := t.decodeHex(strings.Join(args, " "))
	looksLikePath := len(args) == 1 && strings.ContainsAny(args[0], "./") && !strings.Contains(args[0], " ")
	if err != nil && looksLikePath {
		return fmt.Errorf("%s: no such file", args[0])
	}
	return err
}

// decodeFile decodes a capture, or a text file of hex.
func (t *tool) decodeFile(r io.Reader) error {
	in := bufio.NewReader(r)
	head, _ := in.Peek(format.HeadSize) // a fault comes up again when the rest is read
	if format.Detect(head) == format.Capture {
		return t.decodeCapture(in)
	}

	source, err := io.ReadAll(io.LimitReader(in, capture.MaxHexBytes+1))
	if err == nil {
		err = t.decodeHex(string(source))
	}
	if err != nil {
		return fmt.Errorf("%w (unpack it if it is compressed), and as hex: %w", capture.ErrNotCapture, err)
	}
	return nil
}

func (t *tool) decodeCapture(r io.Reader) error {
	var printErr error
	warnings, err := capture.Scan(r, func(record capture.Record, _ *wire.Message) {
		if printErr == nil {
			seconds := strconv.FormatFloat(record.Time, 'f', 6, 64)
			printErr = t.printMessage(record, json.Number(seconds))
		}
	})
	t.warnAll(warnings)
	return errors.Join(err, printErr)
}

func (t *tool) decodeHex(source string) error {
	data, err := capture.ParseHex(source)
	if err != nil {
		return err
	}
	t.warnAll(text.Warnings(text.Decode(source)))

	records, err := capture.Pasted(data)
	if err != nil {
		return err
	}
	for _, record := range records {
		if err := t.printMessage(record, ""); err != nil {
			return err
		}
	}
	return nil
}

func (t *tool) warnAll(warnings []string) {
	for _, warning := range warnings {
		t.warn("warning: %s", warning)
	}
}

// delivery is what decode prints ahead of a message's own members.
type delivery struct {
	Time      json.Number `json:"t,omitempty"` // seconds; pasted hex has none
	Direction string      `json:"dir"`
}

func (t *tool) printMessage(record capture.Record, seconds json.Number) error {
	description, err := wire.Describe(record.Bytes)
	if err != nil {
		return err
	}
	message, err := description.MarshalJSON()
	if err != nil {
		return err
	}

	direction := "s2c"
	if record.Kind.FromClient() {
		direction = "c2s"
	}
	head, err := json.Marshal(delivery{Time: seconds, Direction: direction})
	if err != nil {
		return err
	}

	// The line is one object, so join the two without the braces between them.
	t.say("%s,%s", head[:len(head)-1], message[1:])
	return nil
}
