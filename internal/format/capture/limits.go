package capture

import (
	"fmt"
	"io"
)

// The limits of a capture. Real traffic reaches MaxBytes before any of the others.
const (
	MaxBytes    = 256 << 20 // after it is unpacked
	maxPackets  = 5_000_000
	maxMessages = 2_000_000 // of each of: motion messages, clients' actions, and messages that were cut short
	maxClients  = 1000
)

// ErrTooLarge is returned past MaxBytes.
var ErrTooLarge = fmt.Errorf("the capture is larger than the limit of %d MB", MaxBytes>>20)

// checkLimits refuses a capture by what has been read of it so far.
func (s *scanner) checkLimits() error {
	const tooMany = "the capture has more than the limit of %d %s; filter it down to one player, or to less time"
	switch {
	case s.size > MaxBytes:
		return ErrTooLarge
	case max(s.packets, s.fragments) > maxPackets:
		return fmt.Errorf(tooMany, maxPackets, "packets or fragments")
	case max(len(s.records), s.actionCount, len(s.cuts.suspect)) > maxMessages:
		return fmt.Errorf(tooMany, maxMessages, "messages")
	case max(len(s.clients), len(s.actions)) > maxClients:
		return fmt.Errorf(tooMany, maxClients, "clients")
	default:
		return nil
	}
}

// limitedReader fills a scanner's buffer, until the scanner is past a limit.
type limitedReader struct {
	source  io.Reader
	scanner *scanner
}

func (r limitedReader) Read(p []byte) (int, error) {
	if err := r.scanner.checkLimits(); err != nil {
		return 0, err
	}
	n, err := r.source.Read(p)
	r.scanner.size += n
	return n, err
}
