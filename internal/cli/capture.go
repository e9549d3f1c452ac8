package cli

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/task/run"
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
		source := task.Source{Wanted: []task.Kind{task.Capture, task.Hex}, Ports: options.ports}
		found, err := t.inspect(args[0], &source, onProgress)
		t.warnOfReading(found)
		if err != nil {
			return err
		}
		if found.Kind == task.Hex {
			return t.printPasted(found.Traffic.Records)
		}
		return inFile(args[0], t.printTraffic(found.Traffic, options))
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

// printTraffic prints the messages of --client, or of all the clients.
func (t *tool) printTraffic(found task.Traffic, options *importOptions) error {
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
	found, err := run.DecodeHex(task.DecodeHex{Text: source})
	t.warnOfReading(found)
	if err != nil {
		return err
	}
	return t.printPasted(found.Traffic.Records)
}

func (t *tool) printPasted(records []task.Record) error {
	for _, record := range records {
		if err := t.printMessage(record, delivery{}); err != nil {
			return err
		}
	}
	return nil
}

// warnOfReading prints a file's warnings, with the flags that may put each right.
func (t *tool) warnOfReading(found task.Inspected) {
	for _, advice := range found.Warnings {
		t.warn("warning: %v", withFlags(advice))
	}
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

func (t *tool) printMessage(record task.Record, sent delivery) error {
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
