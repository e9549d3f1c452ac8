package devserver

import (
	"bytes"
	"net/http"

	"github.com/gorilla/websocket"
)

const (
	batchBytes    = 64 << 10 // of a feed in one message, rounded up to a whole line
	pageReadLimit = 512      // a page sends nothing
)

// pageMessage is one message to a page. It has one of its two parts.
type pageMessage struct {
	Build *buildState `json:"build,omitempty"`
	Feed  *feedBatch  `json:"feed,omitempty"`
}

// feedBatch is a stretch of a feed.
type feedBatch struct {
	Start bool   `json:"start"` // a new feed begins with it
	Lines string `json:"lines"`
	End   bool   `json:"end"` // there will be no more
}

// pageState is what one open page has been sent.
type pageState struct {
	build  *buildState // nil before the first message
	feed   *feed
	offset int  // bytes of that feed
	ended  bool // its end too
}

// serveEvents keeps one page up to date with the build and the feed.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	s.withSocket(w, r, pageReadLimit, func(conn *websocket.Conn) {
		gone := make(chan struct{})
		go func() {
			waitForClose(conn)
			close(gone)
		}()

		var page pageState
		for {
			message, changed := s.nextMessage(&page)
			if message != nil {
				if err := send(conn, message); err != nil {
					return
				}
				continue
			}
			select {
			case <-changed:
			case <-gone:
				return
			}
		}
	})
}

// waitForClose reads and discards, since only a read can tell that the peer has gone.
func waitForClose(conn *websocket.Conn) {
	for {
		if _, _, err := conn.NextReader(); err != nil {
			return
		}
	}
}

// nextMessage returns a page's next message, or else a channel that closes when there may be one.
func (s *Server) nextMessage(page *pageState) (*pageMessage, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()

	justOpened := page.build == nil
	if justOpened && s.feed != nil && s.feed.ended {
		// A feed that is over must not replace the work in a new page, so it counts as sent.
		page.feed = s.feed
		page.ended = true
	}
	if justOpened || *page.build != s.build {
		page.build = new(s.build)
		return &pageMessage{Build: page.build}, nil
	}

	batch := page.takeBatch(s.feed)
	if batch == nil {
		return nil, s.changed
	}
	return &pageMessage{Feed: batch}, nil
}

// takeBatch returns the next stretch of the latest feed, and counts it as sent. It is nil if there is nothing new.
func (page *pageState) takeBatch(latest *feed) *feedBatch {
	start := page.feed != latest
	if start {
		*page = pageState{build: page.build, feed: latest}
	}
	if latest == nil || page.ended {
		return nil
	}

	lines := latest.lines[page.offset:]
	if len(lines) > batchBytes {
		restOfLine := bytes.IndexByte(lines[batchBytes:], '\n') + 1
		lines = lines[:batchBytes+restOfLine]
	}
	page.offset += len(lines)
	page.ended = latest.ended && page.offset == len(latest.lines)

	if !start && !page.ended && len(lines) == 0 {
		return nil
	}
	return &feedBatch{Start: start, Lines: string(lines), End: page.ended}
}
