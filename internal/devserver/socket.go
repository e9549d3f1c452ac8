package devserver

import (
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

const (
	writeTimeout = 5 * time.Second // after which a peer that does not read is dropped
	closeTimeout = time.Second
)

var upgrader = websocket.Upgrader{CheckOrigin: sameOrigin}

// withSocket turns a request into a WebSocket, and hands that to serve.
// The socket is closed when serve returns, or when the server is closed.
func (s *Server) withSocket(w http.ResponseWriter, r *http.Request, readLimit int64, serve func(*websocket.Conn)) {
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	conn.SetReadLimit(readLimit)

	finished := make(chan struct{})
	defer close(finished)
	go func() {
		select {
		case <-s.closed:
		case <-finished:
		}
		goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
		_ = conn.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(closeTimeout))
		_ = conn.Close()
	}()
	serve(conn)
}

// send writes a message as JSON.
func send[T any](conn *websocket.Conn, message T) error {
	if err := conn.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	return conn.WriteJSON(message)
}
