package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/text"
)

// importOptions say which part of a file to read.
type importOptions struct {
	client, ports string  // as they were typed
	from, to      float64 // seconds
}

// addCaptureFlags gives a command the flags that choose a capture's traffic. The stretch is the whole file.
func addCaptureFlags(c *cobra.Command) *importOptions {
	options := &importOptions{to: math.Inf(1)}
	c.Flags().StringVar(&options.client, "client", "", "which of a capture's clients to take: its number, address or port")
	c.Flags().StringVar(&options.ports, "port", "",
		"the server's UDP ports in a capture, such as 19000 or 19000-19010 (default "+capture.Ports{}.String()+")")
	return options
}

// chooseClient returns the index of the client that --client names, or without it of the only one that played.
// Where that is not just one, it lists them all.
func (t *tool) chooseClient(found task.Traffic, word string) (int, error) {
	matches := found.Senders()
	if word != "" {
		matches = found.FindClients(word)
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case word == "" && len(matches) == 0:
		return 0, errors.New("the capture has only the server's messages, and none that a player sent")
	}

	t.listClients(found)
	if word == "" {
		return 0, fmt.Errorf("the capture has %d clients; choose one with --client NUMBER", len(found.Clients))
	}
	return 0, fmt.Errorf("--client %s names %d of the capture's clients; give the number of one", text.Quote(word), len(matches))
}

func (t *tool) listClients(found task.Traffic) {
	for _, client := range found.Clients {
		t.warn("client %v", client)
	}
}
