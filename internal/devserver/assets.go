package devserver

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	_ "embed" // for go:embed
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

// devScript is the script that only a served page has.
//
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

// encoding is a value of the Content-Encoding header.
type encoding string

const (
	identityEncoding encoding = "identity"
	gzipEncoding     encoding = "gzip"
	brotliEncoding   encoding = "br"
)

// brotliLevel is low, so that a reload does not wait for it.
const brotliLevel = 4

// asset is one file of the page.
type asset struct {
	hash   string
	bodies map[encoding]func() []byte // each is compressed when first asked for
}

func newAsset(data []byte) *asset {
	return &asset{
		hash: fmt.Sprintf("%.8x", sha256.Sum256(data)),
		bodies: map[encoding]func() []byte{
			identityEncoding: func() []byte { return data },
			gzipEncoding:     sync.OnceValue(func() []byte { return compress(data, gzipEncoding) }),
			brotliEncoding:   sync.OnceValue(func() []byte { return compress(data, brotliEncoding) }),
		},
	}
}

func compress(data []byte, how encoding) []byte {
	var out bytes.Buffer
	var w io.WriteCloser
	if how == brotliEncoding {
		w = brotli.NewWriterLevel(&out, brotliLevel)
	} else {
		w = gzip.NewWriter(&out)
	}
	_, _ = w.Write(data) // writing to memory cannot fail
	_ = w.Close()
	return out.Bytes()
}

// newAssets returns a site's files with what only a served page has, and an id that changes with any of them.
func newAssets(files site.Files, shareBase string) (assets map[string]*asset, id string) {
	assets = map[string]*asset{"dev.js": newAsset(devScript)}
	hashes := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		assets[name] = newAsset(files[name])
		hashes.Write([]byte(assets[name].hash))
	}
	id = fmt.Sprintf("%.8x", hashes.Sum(nil))

	meta := fmt.Sprintf(`<meta name="share-base" content="%s">`, html.EscapeString(shareBase))
	script := fmt.Sprintf(`<script src="dev.js" data-build="%s" defer></script>`, id)
	index := bytes.Replace(files["index.html"], []byte("</head>"), []byte(meta+script+"</head>"), 1)
	assets["index.html"] = newAsset(index)
	return assets, id
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	s.mu.Lock()
	file := s.assets[name]
	s.mu.Unlock()
	if file == nil {
		http.NotFound(w, r)
		return
	}

	chosen := chooseEncoding(r.Header.Get("Accept-Encoding"))
	header := w.Header()
	if chosen != identityEncoding {
		header.Set("Content-Encoding", string(chosen))
	}
	header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], "application/octet-stream"))
	header.Set("ETag", fmt.Sprintf(`"%s-%s"`, file.hash, chosen))
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	if site.IsImmutable(name) {
		header.Set("Cache-Control", "max-age=31536000, immutable")
	}
	header.Set("X-Content-Type-Options", "nosniff")

	body := file.bodies[chosen]()
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}

// chooseEncoding picks the smallest that an Accept-Encoding header allows.
func chooseEncoding(header string) encoding {
	switch {
	case accepts(header, brotliEncoding):
		return brotliEncoding
	case accepts(header, gzipEncoding):
		return gzipEncoding
	default:
		return identityEncoding
	}
}

// accepts reports whether an Accept-Encoding header lists an encoding, other than with a quality of zero.
func accepts(header string, wanted encoding) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(header, " ", ""), ",") {
		name, quality, hasQuality := strings.Cut(offer, ";q=")
		refused := hasQuality && strings.Trim(quality, "0.") == ""
		if encoding(name) == wanted && !refused {
			return true
		}
	}
	return false
}
