package devserver

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

// startServer serves on a port of its own, and returns its WebSocket address.
func startServer(t *testing.T) string {
	t.Helper()
	web := httptest.NewServer(newServer(t))
	t.Cleanup(web.Close)
	return "ws://" + web.Listener.Addr().String()
}

// peer is a page or a feeding client.
type peer struct {
	t    *testing.T
	conn *websocket.Conn
}

func dial(t *testing.T, address string) peer {
	t.Helper()
	conn, response, err := websocket.DefaultDialer.Dial(address, nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	t.Cleanup(func() { _ = conn.Close() })
	return peer{t: t, conn: conn}
}

// send ignores errors, since some tests go on sending after the server has hung up.
func (p peer) send(text string) {
	_ = p.conn.WriteMessage(websocket.TextMessage, []byte(text))
}

// await reads until a message holds the text.
func (p peer) await(want string) {
	p.t.Helper()
	for {
		_, message, err := p.conn.ReadMessage()
		if err != nil {
			p.t.Fatalf("no message held %s: %v", want, err)
		}
		if strings.Contains(string(message), want) {
			return
		}
	}
}

func TestFeed(t *testing.T) {
	server := startServer(t)
	page := dial(t, server+"/events")
	client := dial(t, server+"/feed")

	// A bad line is reported, and reaches the page, which shows that it was skipped.
	client.send(`{"tick": 1, "heading": 11}` + "\nnonsense\n" + `{"tick": 2, "heading": 22}`)
	client.await("line 2: there is no JSON object")
	page.await(`11}\nnonsense\n{\"tick\": 2`)

	// A page that opens late catches up.
	latePage := dial(t, server+"/events")
	latePage.await("22}")

	// A second client takes over. The answer to its bad line shows that it has.
	second := dial(t, server+"/feed")
	second.send("nonsense")
	second.await("line 1")
	client.send(`{"tick": 3, "heading": 33}`)
	client.await("taken over")
	second.send(`{"tick": 1, "heading": 44}`)
	page.await("44}")

	_ = second.conn.Close()
	page.await(`"end":true`)
}

func TestASlowPageAndAFloodHarmNobody(t *testing.T) {
	const padding = 512 << 10
	server := startServer(t)
	dial(t, server+"/events") // this page never reads
	page := dial(t, server+"/events")
	client := dial(t, server+"/feed")

	line := `{"tick": 1, "padding": "` + strings.Repeat("x", padding) + `"}`
	go func() {
		for range maxFeedBytes/padding + 2 {
			client.send(line)
		}
	}()
	page.await(`"end":true`)
}

func TestAnOversizedMessageEndsTheFeed(t *testing.T) {
	client := dial(t, startServer(t)+"/feed")
	client.send(strings.Repeat("x", 2<<20))
	_, message, err := client.conn.ReadMessage()
	if err == nil {
		t.Errorf("the server answered %.100s, want the connection closed", message)
	}
}
