package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/motion/wire"
)

func (t *tool) decode() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "decode FILE-OR-HEX",
		Short: "List the motion messages in a capture or in pasted hex, as JSON Lines",
		Example: "  motionlab decode play.pcap\n" +
			"  motionlab decode '4c f7 00 00 01 00 00 50 01 00 02 00 01 00 01 00 00 00 3d 00 00 00 00 00'",
		Args: cobra.MinimumNArgs(1),
	})
	options := addCaptureFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if len(args) > 1 || !isFile(args[0]) {
			return t.decodeArgs(args)
		}
		onProgress, done := t.watch(c.Context(), "decoding")
		defer done()
		return t.open(args[0], capture.MaxBytes, capture.ErrTooLarge, onProgress, func(r io.Reader) error {
			return t.decodeFile(r, options)
		}, format.Capture)
	}
	return c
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
func (t *tool) decodeFile(r io.Reader, options *importOptions) error {
	in := bufio.NewReaderSize(r, format.HeadSize)
	head, _ := in.Peek(format.HeadSize) // a fault comes up again when the rest is read
	if capture.Recognise(head) {
		return t.decodeCapture(in, options)
	}

	source, err := io.ReadAll(io.LimitReader(in, capture.MaxHexBytes+1))
	if err == nil {
		err = t.decodeHex(string(source))
	}
	if err != nil {
		return fmt.Errorf("%w, and as hex: %w", capture.ErrNotCapture, err)
	}
	return nil
}

// decodeCapture prints the messages of --client, or of all the clients.
func (t *tool) decodeCapture(r io.Reader, options *importOptions) error {
	found, err := t.readCapture(r, options)
	if err != nil {
		return err
	}
	records := found.Records
	hasSeveral := len(found.Clients) > 1
	if options.client != "" {
		client, err := t.chooseClient(found, options.client)
		if err != nil {
			return err
		}
		records = found.RecordsOf(client)
	} else if hasSeveral {
		t.warn(`the capture has %d clients; each line's "client" says whose it is, and --client keeps one`, len(found.Clients))
		t.listClients(found)
	}

	for _, record := range records {
		var sent delivery
		if !record.Untimed {
			sent.Time = json.Number(strconv.FormatFloat(record.Time, 'f', 6, 64))
		}
		if hasSeveral {
			sent.Client = found.Clients[record.Client].Number
		}
		if err := t.printMessage(record, sent); err != nil {
			return err
		}
	}
	return nil
}

func (t *tool) decodeHex(source string) error {
	records, warnings, err := capture.Pasted(source)
	t.warnAll(warnings)
	if err != nil {
		return err
	}
	for _, record := range records {
		if err := t.printMessage(record, delivery{}); err != nil {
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
	Time      json.Number `json:"t,omitempty"` // seconds, if they are known
	Direction string      `json:"dir"`
	Client    int         `json:"client,omitempty"` // its number, if the capture has several
}

func (t *tool) printMessage(record capture.Record, sent delivery) error {
	description, err := wire.Describe(record.Bytes)
	if err != nil {
		return err
	}
	message, err := description.MarshalJSON()
	if err != nil {
		return err
	}

	sent.Direction = "s2c"
	if record.Kind.FromClient() {
		sent.Direction = "c2s"
	}
	head, err := json.Marshal(sent)
	if err != nil {
		return err
	}

	// The line is one object, so join the two without the braces between them.
	t.say("%s,%s", head[:len(head)-1], message[1:])
	return nil
}
