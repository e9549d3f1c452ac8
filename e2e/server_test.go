package e2e

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/acmotion/motionlab/internal/devserver"
	"github.com/acmotion/motionlab/internal/devserver/site"
)

var buildOnce = sync.OnceValues(func() (site.Files, error) {
	return site.Build(context.Background(), site.Checkout("."))
})

// builtPage returns the page's files. All tests share them, so clone them before a change.
func builtPage(tb testing.TB) site.Files {
	tb.Helper()
	return must(buildOnce())(tb)
}

// servePage starts the real dev server's handler on the built page.
func servePage(tb testing.TB) (server *devserver.Server, address string) {
	tb.Helper()
	return serveFiles(tb, builtPage(tb))
}

// serveFiles starts the real dev server's handler on any site.
func serveFiles(tb testing.TB, files site.Files) (server *devserver.Server, address string) {
	tb.Helper()
	server = devserver.New("127.0.0.1", "")
	server.Publish(files, nil)
	address = serve(tb, server)
	tb.Cleanup(server.Close)
	return server, address
}

// serveFolder serves files as a static host would, and returns its address.
func serveFolder(tb testing.TB, dir string) string {
	tb.Helper()
	return serve(tb, http.FileServer(http.Dir(dir)))
}

func serve(tb testing.TB, handler http.Handler) string {
	tb.Helper()
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL + "/"
}
