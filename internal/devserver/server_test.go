package devserver

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

func newServer(t *testing.T) *Server {
	t.Helper()
	s := New("127.0.0.1", `https://example.org/"><b>`)
	s.Publish(site.Files{"index.html": []byte("<head></head>"), "main.wasm": []byte("program")}, nil)
	t.Cleanup(s.Close)
	return s
}

// get calls the handler directly, with headers such as "Origin: null".
func get(s *Server, path string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, "http://127.0.0.1:8080"+path, nil)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if name == "Host" {
			request.Host = value
		} else {
			request.Header.Set(name, value)
		}
	}
	response := httptest.NewRecorder()
	s.ServeHTTP(response, request)
	return response
}

func wantStatus(t *testing.T, response *httptest.ResponseRecorder, want int) {
	t.Helper()
	if response.Code != want {
		t.Errorf("the status is %d, want %d", response.Code, want)
	}
}

func wantHeader(t *testing.T, response *httptest.ResponseRecorder, name, want string) {
	t.Helper()
	if got := response.Header().Get(name); got != want {
		t.Errorf("%s is %q, want %q", name, got, want)
	}
}

func decodedBody(t *testing.T, response *httptest.ResponseRecorder) string {
	t.Helper()
	var body io.Reader = response.Body
	switch response.Header().Get("Content-Encoding") {
	case "br":
		body = brotli.NewReader(body)
	case "gzip":
		unzipped, err := gzip.NewReader(body)
		if err != nil {
			t.Fatal(err)
		}
		body = unzipped
	}
	data, err := io.ReadAll(body)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTypesCompressionAndETags(t *testing.T) {
	s := newServer(t)
	for _, c := range []struct{ name, accept, want string }{
		{"plain", "", ""},
		{"brotli", "gzip, br", "br"},
		{"brotli refused", "gzip, br;q=0", "gzip"},
	} {
		t.Run(c.name, func(t *testing.T) {
			accept := "Accept-Encoding: " + c.accept
			response := get(s, "/main.wasm", accept)
			wantHeader(t, response, "Content-Type", "application/wasm")
			wantHeader(t, response, "Content-Encoding", c.want)
			if body := decodedBody(t, response); body != "program" {
				t.Errorf(`the body is %q, want "program"`, body)
			}

			again := get(s, "/main.wasm", accept, "If-None-Match: "+response.Header().Get("ETag"))
			wantStatus(t, again, http.StatusNotModified)
		})
	}
}

func TestOnlyAFileNamedByItsContentIsImmutable(t *testing.T) {
	const program = "main.0123456789abcdef.wasm"
	s := newServer(t)
	s.Publish(site.Files{"index.html": []byte("<head></head>"), program: []byte("program")}, nil)
	wantHeader(t, get(s, "/"+program), "Cache-Control", "max-age=31536000, immutable")
	wantHeader(t, get(s, "/"), "Cache-Control", "no-cache")
	wantHeader(t, get(s, "/dev.js"), "Cache-Control", "no-cache")
}

func TestTheShareBaseIsEscaped(t *testing.T) {
	const want = `content="https://example.org/&#34;&gt;&lt;b&gt;"`
	page := get(newServer(t), "/").Body.String()
	if !strings.Contains(page, want) {
		t.Errorf("want %s in %s", want, page)
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	wantStatus(t, get(newServer(t), "/go.mod"), http.StatusNotFound)
}

func TestOwnHostsAndOriginsAreServed(t *testing.T) {
	s := newServer(t)
	for _, header := range []string{"Host: localhost:8080", "Host: [::1]:8080", "Origin: http://127.0.0.1:8080"} {
		t.Run(header, func(t *testing.T) {
			wantStatus(t, get(s, "/", header), http.StatusOK)
		})
	}
}

func TestForeignHostsAndOriginsAreRefused(t *testing.T) {
	s := newServer(t)
	for _, header := range []string{
		"Host: evil.example",
		"Host: 127.0.0.1.evil.example:8080",
		"Host: 192.0.2.1",
		"Origin: https://evil.example",
		"Origin: http://127.0.0.1:9999",
		"Origin: null",
	} {
		t.Run(header, func(t *testing.T) {
			wantStatus(t, get(s, "/", header), http.StatusForbidden)
			wantStatus(t, get(s, "/feed", header), http.StatusForbidden)
		})
	}
}

func TestTheNextFreePort(t *testing.T) {
	taken, err := listen(t.Context(), "127.0.0.1:0", 1)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	address := taken.Addr().String()

	if _, err := listen(t.Context(), address, 1); err == nil {
		t.Error("an address that was asked for must not be swapped for another")
	}

	next, err := listen(t.Context(), address, portsToTry)
	if err != nil {
		t.Fatal(err)
	}
	defer next.Close()
	if next.Addr().String() == address {
		t.Errorf("it listens on %s, which was taken", address)
	}
}
