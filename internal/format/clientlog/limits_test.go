package clientlog_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
)

// endless is a stream that repeats a text.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestAnEndlessStreamIsRefused(t *testing.T) {
	for _, c := range []struct{ name, start, repeated, want string }{
		{"comments", "", strings.Repeat("#", 1000) + "\n", "limit of 256 MB"},
		{"blank lines", "", "\n", "limit of 1.5 million records"},
		{"blank rows", "time,x\n", "\n", "limit of 1.5 million records"},
		{"rows at one time", "time,x\n", "1,0\n", "does its clock stand still?"},
		{"an array at one time", "[", `{"t": 1, "x": 0},`, "does its clock stand still?"},
		{"cells", "time,x\n1", ",", "limit of 1 MB"},
		{"an open quotation mark", "time,x\n1,\"", "2,0\n", "never closed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			stream := io.MultiReader(strings.NewReader(c.start), &endless{text: strings.Repeat(c.repeated, 1000)})
			_, err := clientlog.Read(stream, task.LogOptions{})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the error is %v, want one with %q", err, c.want)
			}
		})
	}
}

func TestASmallFileThatUnpacksPastTheLimitIsNotRead(t *testing.T) {
	var megabyte strings.Builder
	packer, _ := gzip.NewWriterLevel(&megabyte, gzip.BestCompression) // the level is a valid one
	_, err := io.WriteString(packer, strings.Repeat("?\n", 1<<19))
	if err := errors.Join(err, packer.Close()); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, strings.Repeat(megabyte.String(), 257), "limit of 256 MB")
}

func TestKeysHaveLimits(t *testing.T) {
	var keys strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&keys, `"k%d": 0, `, i)
	}
	wantRefusal(t, `{`+keys.String()+`"time": 0}`, "limit of 8192 different keys")
	wantRefusal(t, `{"`+strings.Repeat("k", 501)+`": 0}`, "limit of 500 bytes")
	wantSame(t, `{"others": {`+keys.String()+`"last": 0}, "time": 0, "x": 1}`, `{"time": 0, "x": 1}`)
}

func TestAnHourAt144HzIsRead(t *testing.T) {
	const rows = 3600 * 144
	var source strings.Builder
	source.WriteString("time,x\n")
	for i := range rows {
		fmt.Fprintf(&source, "%.4f,0\n", float64(i)/144)
	}
	if got := len(read(t, source.String(), task.LogOptions{}).Trace().Samples); got != rows {
		t.Errorf("it has %d samples, want %d", got, rows)
	}
}
