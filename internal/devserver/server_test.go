package devserver

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/gorilla/websocket"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

func newServer(t *testing.T) *Server {
	t.Helper()
	s := New("127.0.0.1", `https://example.org/"><b>`)
	s.Publish(site.Files{"index.html": []byte("<head></head>"), "main.wasm": []byte("program")}, nil)
	t.Cleanup(s.Close)
	return s
}

func get(s *Server, path string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, "http://127.0.0.1:8080"+path, nil), httptest.NewRecorder()
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if r.Header.Set(name, value); name == "Host" {
			r.Host = value
		}
	}
	s.ServeHTTP(w, r)
	return w
}

func TestTypesCompressionAndETags(t *testing.T) {
	s := newServer(t)
	for accept, unpack := range map[string]func(io.Reader) io.Reader{
		"":             func(r io.Reader) io.Reader { return r },
		"gzip, br":     func(r io.Reader) io.Reader { return brotli.NewReader(r) },
		"gzip, br;q=0": func(r io.Reader) io.Reader { z, _ := gzip.NewReader(r); return z },
	} {
		w := get(s, "/main.wasm", "Accept-Encoding: "+accept)
		if body, err := io.ReadAll(unpack(w.Body)); string(body) != "program" || err != nil || w.Header().Get("Content-Type") != "application/wasm" {
			t.Errorf("%q: %q, %v, %v", accept, body, err, w.Header())
		}
		if again := get(s, "/main.wasm", "Accept-Encoding: "+accept, "If-None-Match: "+w.Header().Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%q: asking again gave %d", accept, again.Code)
		}
	}
	if page := get(s, "/").Body.String(); !strings.Contains(page, `content="https://example.org/&#34;&gt;&lt;b&gt;"`) || get(s, "/go.mod").Code != http.StatusNotFound {
		t.Error(page)
	}
}

func TestForeignHostsAndOriginsAreRefused(t *testing.T) {
	s := newServer(t)
	for header, want := range map[string]int{
		"Host: localhost:8080": 200, "Host: [::1]:8080": 200, "Origin: http://127.0.0.1:8080": 200,
		"Host: evil.example": 403, "Host: 127.0.0.1.evil.example:8080": 403, "Host: 192.0.2.1": 403,
		"Origin: https://evil.example": 403, "Origin: http://127.0.0.1:9999": 403, "Origin: null": 403,
	} {
		if got := get(s, "/", header).Code; got != want || want == 403 && get(s, "/feed", header).Code != want {
			t.Errorf("%s gives %d, want %d", header, got, want)
		}
	}
}

func TestTheNextFreePort(t *testing.T) {
	taken, err := listen(t.Context(), "127.0.0.1:0", false)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if _, err := listen(t.Context(), taken.Addr().String(), false); err == nil {
		t.Error("an address that was asked for must not be swapped for another")
	}
	next, err := listen(t.Context(), taken.Addr().String(), true)
	if err != nil || next.Addr().String() == taken.Addr().String() || next.Close() != nil {
		t.Error(next, err)
	}
}

type peer struct {
	*testing.T
	*websocket.Conn
}

func dialer(t *testing.T) func(path string) peer {
	t.Helper()
	web := httptest.NewServer(newServer(t))
	t.Cleanup(web.Close)
	return func(path string) peer {
		conn, response, err := websocket.DefaultDialer.Dial("ws"+web.URL[4:]+path, nil)
		if err != nil || response.Body.Close() != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return peer{t, conn}
	}
}

func (p peer) say(text string) { _ = p.WriteMessage(websocket.TextMessage, []byte(text)) }

// hear reads until a message holds the text.
func (p peer) hear(want string) {
	p.Helper()
	for {
		if _, message, err := p.ReadMessage(); err != nil {
			p.Fatalf("never heard %s: %v", want, err)
		} else if strings.Contains(string(message), want) {
			return
		}
	}
}

func TestFeed(t *testing.T) {
	dial := dialer(t)
	early, feeder := dial("/events"), dial("/feed")
	feeder.say(`{"tick": 1, "heading": 11}` + "\nnonsense\n" + `{"tick": 2, "heading": 22}`)
	feeder.hear("line 2: a trace has one JSON object")
	early.hear(`11}\n\n{\"tick\": 2`)
	dial("/events").hear("22}") // a page that opens late catches up

	second := dial("/feed")
	second.say("nonsense")
	second.hear("line 1")
	feeder.say(`{"tick": 3, "heading": 33}`)
	feeder.hear("taken over")
	second.say(`{"tick": 1, "heading": 44}`)
	early.hear("44}")
	_ = second.Close()
	early.hear(`"end":true`)
}

func TestASlowPageAndAFloodHarmNobody(t *testing.T) {
	dial := dialer(t)
	_, watcher, feeder := dial("/events"), dial("/events"), dial("/feed") // the first never reads
	go func() {
		for range maxFeedBytes/(1<<19) + 2 {
			feeder.say(`{"tick": 1, "padding": "` + strings.Repeat("x", 1<<19) + `"}`)
		}
	}()
	watcher.hear(`"end":true`)
	oversized := dial("/feed")
	oversized.say(strings.Repeat("x", 2<<20))
	if _, _, err := oversized.ReadMessage(); err == nil {
		t.Error("an oversized message should end the connection")
	}
}
