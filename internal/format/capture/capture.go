// Package capture pulls the motion messages out of a packet capture or pasted hex, and turns a player's messages
// into a scenario. Nothing else in a capture is kept.
//
// A capture is unwrapped in layers: the file gives frames (pcap.go, pcapng.go), a frame gives a UDP datagram
// (network.go), and datagrams give fragments, which are joined into messages (packet.go).
package capture

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/acmotion/motionlab/internal/format/gzipped"
	"github.com/acmotion/motionlab/internal/task"
)

// ErrNotCapture is returned for any other kind of file.
var ErrNotCapture = errors.New("this is not a pcap or pcapng file")

// Capture is the motion messages of a file.
type Capture struct {
	task.Traffic
	Warnings []string

	losses []loss // in order of time
}

// Recognise reports whether a file starts like a capture, plain or gzipped.
func Recognise(head []byte) bool {
	head = gzipped.Head(head)
	return isPcap(head) || isPcapng(head) || isListing(head)
}

// Read finds the motion messages that go to or from a server's ports. Damage part of the way through is a warning,
// and what came before it counts. A file with no such message gives an *EmptyError.
func Read(r io.Reader, ports Ports) (*Capture, error) {
	unpacked, err := gzipped.Unpack(r)
	if err != nil {
		return nil, err
	}
	s := newScanner(ports)
	s.in = bufio.NewReaderSize(limitedReader{source: unpacked, scanner: s}, bufferSize)

	head, _ := s.in.Peek(bufferSize) // a listing's first line may be long; a fault comes up again when the rest is read
	switch {
	case isPcap(head):
		err = s.readPcap()
	case isPcapng(head):
		err = s.readPcapng()
	case isListing(head):
		err = s.readListing()
	default:
		return nil, ErrNotCapture
	}

	if err := s.checkLimits(); err != nil {
		return nil, err
	}

	// Each reader goes on until something stops it. At the end of a whole file, that is io.EOF.
	var fault damage
	var warnings []string
	switch {
	case errors.Is(err, gzipped.ErrDamaged):
		warnings = append(warnings, fmt.Sprintf("%v; %d packets were read from it", err, s.packets))
	case errors.Is(err, io.ErrUnexpectedEOF):
		warnings = append(warnings, fmt.Sprintf("the file is cut off after %d whole packets; those were read", s.packets))
	case errors.As(err, &fault):
		warnings = append(warnings, fmt.Sprintf("the file is damaged after %d packets (%s); those were read", s.packets, fault))
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	warnings = append(warnings, s.warnings()...)

	if len(s.records) == 0 {
		return nil, s.emptyError(warnings)
	}
	found := s.inOrder()
	found.losses = s.losses()
	found.Warnings = warnings
	return found, nil
}
