package devserver

import (
	"bytes"
	"cmp"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

const (
	maxFeedBytes = 32 << 20
	batchBytes   = 64 << 10
	writeTimeout = 5 * time.Second // after which a peer that does not read is dropped
)

var upgrader = websocket.Upgrader{CheckOrigin: sameOrigin}

// feed is the good lines that one client has sent. Pages read it each at their
// own pace, so there is no queue for a slow one to fill.
type feed struct {
	lines []byte
	ended bool
}

// feedNews is a stretch of a feed, for a page.
type feedNews struct {
	Start bool   `json:"start"`
	Lines string `json:"lines"`
	End   bool   `json:"end"`
}

// news is one message to a page.
type news struct {
	Build *buildState `json:"build,omitempty"`
	Feed  *feedNews   `json:"feed,omitempty"`
}

// upgrade opens a socket that is closed when the server is, or when the handler calls done.
func (s *Server) upgrade(w http.ResponseWriter, r *http.Request, readLimit int64) (conn *websocket.Conn, done func()) {
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil, nil // Upgrade has answered
	}
	conn.SetReadLimit(readLimit)
	finished := make(chan struct{})
	go func() {
		select {
		case <-s.closed:
		case <-finished:
		}
		_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), time.Now().Add(time.Second))
		_ = conn.Close()
	}()
	return conn, func() { close(finished) }
}

func send[T any](conn *websocket.Conn, message T) error {
	return cmp.Or(conn.SetWriteDeadline(time.Now().Add(writeTimeout)), conn.WriteJSON(message))
}

// reader is how much one page has been told.
type reader struct {
	build  *buildState
	feed   *feed
	offset int
	ended  bool
}

func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	conn, done := s.upgrade(w, r, 512)
	if conn == nil {
		return
	}
	defer done()
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		for err := error(nil); err == nil; {
			_, _, err = conn.NextReader()
		}
	}()
	for page := new(reader); ; {
		message, changed := s.nextFor(page)
		if message != nil {
			if send(conn, message) != nil {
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
}

// nextFor returns a page's next message, or else a channel that closes when there may be one.
func (s *Server) nextFor(page *reader) (*news, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if page.build == nil && s.feed != nil && s.feed.ended {
		page.feed, page.ended = s.feed, true // a feed that is over must not replace a new page's work
	}
	if page.build == nil || *page.build != s.build {
		page.build = new(s.build)
		return &news{Build: page.build}, nil
	}
	start := page.feed != s.feed
	if start {
		*page = reader{build: page.build, feed: s.feed}
	}
	if page.feed == nil || page.ended {
		return nil, s.changed
	}
	rest := page.feed.lines[page.offset:]
	if len(rest) > batchBytes {
		rest = rest[:batchBytes+bytes.IndexByte(rest[batchBytes:], '\n')+1]
	}
	page.offset += len(rest)
	page.ended = page.feed.ended && page.offset == len(page.feed.lines)
	if !start && !page.ended && len(rest) == 0 {
		return nil, s.changed
	}
	return &news{Feed: &feedNews{start, string(rest), page.ended}}, nil
}
