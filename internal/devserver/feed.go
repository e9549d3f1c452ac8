package devserver

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"github.com/acmotion/motionlab/internal/format/clientlog"
)

// complaint is the only thing that a feeding client is ever sent.
type complaint struct {
	Error string `json:"error"`
}

func (s *Server) serveFeed(w http.ResponseWriter, r *http.Request) {
	conn, done := s.upgrade(w, r, clientlog.MaxLineBytes)
	if conn == nil {
		return
	}
	defer done()
	f, checker := new(feed), new(clientlog.Log)
	s.update(func() { s.feed = f })
	defer s.update(func() { f.ended = true })
	for {
		_, message, err := conn.ReadMessage()
		if err != nil {
			return
		}
		var good []byte
		for line := range bytes.Lines(message) {
			if err := checker.Add(line); err == nil {
				good = append(append(good, bytes.TrimSpace(line)...), '\n')
			} else if good = append(good, '\n'); send(conn, complaint{err.Error()}) != nil { // a blank keeps the line numbers
				return
			}
		}
		checker.Samples = nil // only the pages need them
		if s.update(func() { err = s.extend(f, good) }); err != nil {
			_ = send(conn, complaint{err.Error()}) // it is closing either way
			return
		}
	}
}

func (s *Server) extend(f *feed, lines []byte) error {
	switch {
	case s.feed != f:
		return errors.New("another client has taken over the feed")
	case len(f.lines)+len(lines) > maxFeedBytes:
		return fmt.Errorf("the feed has reached its limit of %d MB; connect again to start a new run", maxFeedBytes>>20)
	}
	f.lines = append(f.lines, lines...)
	return nil
}
