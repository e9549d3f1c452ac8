// Package devserver is the dev server: it serves the page, reloads it when the
// source changes, and passes a client's live feed on to it.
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

// Server is an http.Handler. Call Publish before serving.
type Server struct {
	host      string // that it was told to listen on
	shareBase string

	mu      sync.Mutex
	assets  map[string]*asset
	build   buildState
	feed    *feed
	changed chan struct{} // closed, and replaced, whenever the build or the feed changes
	closed  chan struct{}
}

// buildState is what an open page is told about the source.
type buildState struct {
	ID    string `json:"id"`              // of the last good build
	Error string `json:"error,omitempty"` // from the latest attempt
}

// New returns a server for the given listening host. Links that the page makes point at shareBase, if there is one.
func New(host, shareBase string) *Server {
	return &Server{host: host, shareBase: shareBase, changed: make(chan struct{}), closed: make(chan struct{})}
}

// Close ends the sockets, which http.Server.Shutdown leaves alone.
func (s *Server) Close() { close(s.closed) }

// update changes the state under the lock, and wakes every page's socket.
func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// Publish serves a new build. After a failed one, the last good page stays, with the error over it.
func (s *Server) Publish(files site.Files, failure error) {
	if failure != nil {
		s.update(func() { s.build.Error = failure.Error() })
		return
	}
	assets, id := prepare(files, s.shareBase)
	s.update(func() { s.assets, s.build = assets, buildState{ID: id} })
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case !s.ownHost(r.Host):
		http.Error(w, "This server answers only to its own address. The Host header names another.", http.StatusForbidden)
	case !sameOrigin(r):
		http.Error(w, "This server answers only its own page. The Origin header names another.", http.StatusForbidden)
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

// ownHost keeps out a foreign site that has pointed its name at this machine.
func (s *Server) ownHost(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = strings.Trim(hostPort, "[]")
	}
	if strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, s.host) {
		return true
	}
	address, err := netip.ParseAddr(host)
	everywhere := s.host == "" || s.host == "0.0.0.0" || s.host == "::"
	return err == nil && (address.IsLoopback() || everywhere)
}

// sameOrigin lets in programs, which send no Origin, and the page itself.
func sameOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	origin, err := url.Parse(header)
	return header == "" || err == nil && strings.EqualFold(origin.Host, r.Host)
}
