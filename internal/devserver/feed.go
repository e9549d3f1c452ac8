package devserver

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"github.com/gorilla/websocket"

	"github.com/acmotion/motionlab/internal/format/clientlog"
)

const maxFeedBytes = 32 << 20

// feed is the lines that one client has sent. Each page reads it at its
// own pace, so there is no queue for a slow one to fill.
type feed struct {
	lines []byte
	ended bool
}

// feedError is the only message that a feeding client is ever sent.
type feedError struct {
	Error string `json:"error"`
}

// serveFeed takes one client's log as the new feed.
func (s *Server) serveFeed(w http.ResponseWriter, r *http.Request) {
	s.withSocket(w, r, clientlog.MaxLineBytes, func(conn *websocket.Conn) {
		f := new(feed)
		s.update(func() {
			s.feed = f
		})
		s.receiveLines(conn, f)
		s.update(func() {
			f.ended = true
		})
	})
}

// receiveLines adds to a feed until the client leaves or is turned away.
func (s *Server) receiveLines(conn *websocket.Conn, f *feed) {
	var checker clientlog.Log
	for {
		_, message, err := conn.ReadMessage()
		if err != nil {
			return
		}
		lines, err := answerBadLines(conn, &checker, message)
		if err != nil {
			return
		}
		if err := s.extendFeed(f, lines); err != nil {
			_ = send(conn, feedError{Error: err.Error()}) // the socket closes either way
			return
		}
	}
}

// answerBadLines tells the client about each bad line. It returns all the lines, since the page
// shows the bad ones too, and fails only if the client cannot be told.
func answerBadLines(conn *websocket.Conn, checker *clientlog.Log, message []byte) ([]byte, error) {
	var lines []byte
	for line := range bytes.Lines(message) {
		fault := checker.Add(line)
		if fault != nil {
			if err := send(conn, feedError{Error: fault.Error()}); err != nil {
				return nil, err
			}
		}
		lines = append(lines, bytes.TrimSpace(line)...)
		lines = append(lines, '\n')
	}
	checker.Forget() // only the pages need them
	return lines, nil
}

func (s *Server) extendFeed(f *feed, lines []byte) error {
	var err error
	s.update(func() {
		switch {
		case s.feed != f:
			err = errors.New("another client has taken over the feed")
		case len(f.lines)+len(lines) > maxFeedBytes:
			err = fmt.Errorf("the feed has reached its limit of %d MB; connect again to start a new run",
				maxFeedBytes>>20)
		default:
			f.lines = append(f.lines, lines...)
		}
	})
	return err
}
