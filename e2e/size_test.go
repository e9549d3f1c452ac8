package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"

	"github.com/andybalholm/brotli"
)

// BenchmarkDownload reports what the page's files come to, each compressed by itself as a server would send it.
func BenchmarkDownload(b *testing.B) {
	files := builtPage(b)
	var brotlied, gzipped bytes.Buffer
	for b.Loop() {
		brotlied.Reset()
		gzipped.Reset()
		for _, data := range files {
			best := brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24}
			compress(b, brotli.NewWriterOptions(&brotlied, best), data)
			compress(b, gzip.NewWriter(&gzipped), data)
		}
	}
	b.ReportMetric(float64(brotlied.Len()), "brotli-bytes")
	b.ReportMetric(float64(gzipped.Len()), "gzip-bytes")
}

func compress(b *testing.B, w io.WriteCloser, data []byte) {
	b.Helper()
	must(w.Write(data))(b)
	check(b, w.Close())
}
