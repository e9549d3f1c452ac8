// Package devserver serves the page, reloads it when the source changes, and
// passes a client's live feed on to it.
package devserver

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

// The answers to requests that are refused.
const (
	foreignHost   = "This server answers only to its own address. The Host header names another."
	foreignOrigin = "This server answers only its own page. The Origin header names another."
)

// Server is an http.Handler. Call Publish before serving.
type Server struct {
	host      string // that it was told to listen on
	shareBase string
	closed    chan struct{}

	mu      sync.Mutex // guards what follows
	assets  map[string]*asset
	build   buildState
	feed    *feed         // the latest; nil before the first
	changed chan struct{} // closed, and replaced, whenever the build or the feed changes
}

// buildState is what an open page is told about the source.
type buildState struct {
	ID    string `json:"id"`              // of the last good build
	Error string `json:"error,omitempty"` // from the latest attempt
}

// New returns a server for the given listening host. Links that the page makes point at shareBase, if there is one.
func New(host, shareBase string) *Server {
	return &Server{
		host:      host,
		shareBase: shareBase,
		closed:    make(chan struct{}),
		changed:   make(chan struct{}),
	}
}

// Close ends the WebSockets, which http.Server.Shutdown leaves alone.
func (s *Server) Close() {
	close(s.closed)
}

// Publish serves a new build. After a failed one, the last good page stays, with the error over it.
func (s *Server) Publish(files site.Files, failure error) {
	if failure != nil {
		s.update(func() {
			s.build.Error = failure.Error()
		})
		return
	}
	assets, id := newAssets(files, s.shareBase)
	s.update(func() {
		s.assets = assets
		s.build = buildState{ID: id}
	})
}

// update changes the state under the lock, and wakes every page's socket.
func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case !s.isOwnHost(r.Host):
		http.Error(w, foreignHost, http.StatusForbidden)
	case !sameOrigin(r):
		http.Error(w, foreignOrigin, http.StatusForbidden)
	case r.URL.Path == "/events":
		s.serveEvents(w, r)
	case r.URL.Path == "/feed":
		s.serveFeed(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "Only GET and HEAD are served.", http.StatusMethodNotAllowed)
	default:
		s.serveFile(w, r)
	}
}

// isOwnHost keeps out a foreign site that has pointed its name at this machine (DNS rebinding).
func (s *Server) isOwnHost(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = strings.Trim(hostPort, "[]") // there is no port
	}
	if host == "" {
		return false
	}
	if strings.EqualFold(host, "localhost") || strings.EqualFold(host, s.host) {
		return true
	}

	address, err := netip.ParseAddr(host)
	if err != nil {
		return false
	}
	return address.IsLoopback() || isEveryInterface(s.host)
}

// isEveryInterface reports whether listening on a host means listening on all of the machine's addresses.
func isEveryInterface(host string) bool {
	return host == "" || net.ParseIP(host).IsUnspecified()
}

// sameOrigin lets in programs, which send no Origin, and the page itself.
func sameOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return true
	}
	origin, err := url.Parse(header)
	return err == nil && strings.EqualFold(origin.Host, r.Host)
}
