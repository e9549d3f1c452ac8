package devserver

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	_ "embed" // for the script that only a served page has
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/andybalholm/brotli"

	"github.com/acmotion/motionlab/internal/devserver/site"
)

//go:embed dev.js
var devScript []byte

// contentTypes is a table of our own, because the system's can be wrong about .js and .wasm.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".wasm": "application/wasm",
}

type asset struct {
	hash   string
	bodies map[string]func() []byte // by content encoding; compressed when first asked for
}

func newAsset(data []byte) *asset {
	compressed := func(wrap func(io.Writer) io.WriteCloser) func() []byte {
		return sync.OnceValue(func() []byte {
			var out bytes.Buffer
			w := wrap(&out)
			_, _ = w.Write(data) // writing to memory cannot fail
			_ = w.Close()
			return out.Bytes()
		})
	}
	return &asset{fmt.Sprintf("%.8x", sha256.Sum256(data)), map[string]func() []byte{
		"identity": func() []byte { return data },
		"gzip":     compressed(func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }),
		"br":       compressed(func(w io.Writer) io.WriteCloser { return brotli.NewWriterLevel(w, 4) }), // quick, for the sake of reloads
	}}
}

// prepare adds what only a served page has, and names the build.
func prepare(files site.Files, shareBase string) (assets map[string]*asset, id string) {
	assets = map[string]*asset{"dev.js": newAsset(devScript)}
	all := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		assets[name] = newAsset(files[name])
		all.Write([]byte(assets[name].hash))
	}
	id = fmt.Sprintf("%.8x", all.Sum([]byte{}))
	extras := fmt.Sprintf(`<meta name="share-base" content="%s"><script src="dev.js" data-build="%s" defer></script></head>`, html.EscapeString(shareBase), id)
	assets["index.html"] = newAsset(bytes.Replace(files["index.html"], []byte("</head>"), []byte(extras), 1))
	return assets, id
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	s.mu.Lock()
	a := s.assets[name]
	s.mu.Unlock()
	if a == nil {
		http.NotFound(w, r)
		return
	}
	header, encoding := w.Header(), chooseEncoding(r.Header.Get("Accept-Encoding"))
	if encoding != "identity" {
		header.Set("Content-Encoding", encoding)
	}
	header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], "application/octet-stream"))
	header.Set("ETag", `"`+a.hash+"-"+encoding+`"`)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	header.Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(a.bodies[encoding]()))
}

func chooseEncoding(accepted string) string {
	for _, encoding := range []string{"br", "gzip"} {
		for offer := range strings.SplitSeq(strings.ReplaceAll(accepted, " ", ""), ",") {
			if name, quality, weighed := strings.Cut(offer, ";q="); name == encoding && (!weighed || strings.Trim(quality, "0.") != "") {
				return encoding
			}
		}
	}
	return "identity"
}
