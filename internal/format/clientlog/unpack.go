package clientlog

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"sync"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/acmotion/motionlab/internal/format/gzipped"
	"github.com/acmotion/motionlab/motion/text"
)

// openText unpacks a file and decodes it to UTF-8. It does so on another goroutine, one block ahead of the caller.
// Once stop has returned, the file is read no further.
func openText(file io.Reader) (source *bufio.Reader, stop func()) {
	const blockSize = 256 << 10 // work can report progress and be cancelled only between blocks
	out, in := io.Pipe()
	var decoding sync.WaitGroup
	decoding.Go(func() {
		blocks := bufio.NewWriterSize(in, blockSize)
		err := decode(blocks, file)
		in.CloseWithError(cmp.Or(blocks.Flush(), err))
	})
	stop = func() {
		out.CloseWithError(nil)
		decoding.Wait()
	}
	return bufio.NewReaderSize(out, blockSize), stop
}

func decode(out *bufio.Writer, file io.Reader) error {
	unpacked, err := unpack(file)
	if err != nil {
		return err
	}
	_, err = out.ReadFrom(text.NewReader(&limitedReader{source: unpacked}))
	return err
}

// withLineFeeds returns a text with \n at the end of each line, and the first bytes of that.
func withLineFeeds(source *bufio.Reader) (_ *bufio.Reader, head []byte, err error) {
	head, err = peek(source, HeadSize)
	if err != nil || bytes.Contains(head, []byte("\n")) {
		return source, head, err
	}
	if bytes.Count(head, []byte("\r")) > 1 { // as Excel for Mac ends its lines
		source = bufio.NewReaderSize(transform.NewReader(source, runes.Map(returnAsLineFeed)), HeadSize)
	}
	head, err = peek(source, HeadSize)
	return source, head, err
}

func returnAsLineFeed(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

// peek is source.Peek for a file that may be shorter.
func peek(source *bufio.Reader, size int) ([]byte, error) {
	head, err := source.Peek(size)
	if errors.Is(err, io.EOF) {
		return head, nil
	}
	return head, err
}

// unpack is [gzipped.Unpack]. Unpacking is far quicker than reading, so it first refuses a small file that unpacks past the limit.
func unpack(file io.Reader) (io.Reader, error) {
	const smallFile = 1 << 20
	source := bufio.NewReaderSize(file, smallFile)
	head, err := peek(source, smallFile)
	if err != nil {
		return nil, err
	}
	start, err := gzipped.Unpack(bytes.NewReader(head))
	if err != nil {
		return nil, err
	}
	size, _ := io.CopyN(io.Discard, start, MaxBytes+1) // a fault comes up again when the file is read
	if size > MaxBytes {
		return nil, ErrTooLarge
	}
	return gzipped.Unpack(source)
}

// limitedReader fails past MaxBytes.
type limitedReader struct {
	source io.Reader
	size   int
}

func (r *limitedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	r.size += n
	if r.size > MaxBytes {
		return 0, ErrTooLarge
	}
	return n, err
}
