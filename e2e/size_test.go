package e2e

import (
	"bytes"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/acmotion/motionlab/internal/testkit"
)

// downloadLimit is the most that the page's files may come to under brotli, in bytes.
const downloadLimit = 1_700_000

func TestDownloadSize(t *testing.T) {
	testkit.Long(t)
	var packed bytes.Buffer
	for _, data := range builtPage(t) {
		w := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
		must(w.Write(data))(t)
		check(t, w.Close())
	}

	t.Logf("all files, brotli: %d bytes", packed.Len())
	if packed.Len() > downloadLimit {
		t.Errorf("the download is %d bytes, over the limit of %d", packed.Len(), downloadLimit)
	}
}
