package gamefile_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/table"
)

// realSize is about that of the game's own file.
const realSize = 900 << 20

// countingFile notes what is read.
type countingFile struct {
	source  io.ReaderAt
	offsets []int64 // of each read
	bytes   int
}

func (f *countingFile) ReadAt(p []byte, offset int64) (int, error) {
	f.offsets = append(f.offsets, offset)
	f.bytes += len(p)
	return f.source.ReadAt(p, offset)
}

func countReads(t *testing.T, data []byte, id table.ID) int {
	t.Helper()
	counted := &countingFile{source: bytes.NewReader(data)}
	if err := loadFrom(counted, len(data), id, nil); err != nil {
		t.Fatal(err)
	}
	return len(counted.offsets)
}

// paddedSample is sample.dat at the real size. Most file systems give the padding no room on disk.
func paddedSample(tb testing.TB) *os.File {
	tb.Helper()
	file, err := os.Create(filepath.Join(tb.TempDir(), "client_portal.dat"))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = file.Close() })
	if _, err := file.Write(patched(testkit.GameFile(tb, "sample.dat"), fileSizeAt, realSize)); err != nil {
		tb.Fatal(err)
	}
	if err := file.Truncate(realSize); err != nil {
		tb.Fatal(err)
	}
	return file
}

func TestLittleOfALargeFileIsRead(t *testing.T) {
	counted := &countingFile{source: paddedSample(t)}
	if err := loadFrom(counted, realSize, table.HumanID, nil); err != nil {
		t.Fatal(err)
	}
	if counted.bytes >= 5_000_000 {
		t.Errorf("%d bytes were read, want under 5 MB", counted.bytes)
	}
	// The table names 88 animations. Each read costs the page about a millisecond.
	if reads := len(counted.offsets); reads > 150 {
		t.Errorf("there were %d reads, want at most 150", reads)
	}
}

func BenchmarkLoadHuman(b *testing.B) {
	file := paddedSample(b)
	var counted countingFile
	b.ReportAllocs()
	for b.Loop() {
		counted = countingFile{source: file}
		if err := loadFrom(&counted, realSize, table.HumanID, nil); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(counted.bytes), "bytes-read")
	b.ReportMetric(float64(len(counted.offsets)), "reads")
}
