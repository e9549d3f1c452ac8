package clientlog

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/acmotion/motionlab/motion/text"
)

var (
	gzipMagic      = []byte{0x1F, 0x8B}
	errDamagedGzip = errors.New("the gzipped file is damaged or cut short; unpack what is left with gunzip -c, and check that")
)

// openText returns a file as UTF-8 with \n at the end of each line, and the first bytes of that.
func openText(file io.Reader) (source *bufio.Reader, head []byte, err error) {
	unpacked, err := unpack(file)
	if err != nil {
		return nil, nil, err
	}
	source = bufio.NewReaderSize(text.NewReader(&limitedReader{source: unpacked}), HeadSize)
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

// unpack passes a file on as it is, or unpacked if it is gzipped.
func unpack(file io.Reader) (io.Reader, error) {
	const smallFile = 1 << 20
	source := bufio.NewReaderSize(file, HeadSize)
	magic, err := peek(source, len(gzipMagic))
	if err != nil || !bytes.Equal(magic, gzipMagic) {
		return source, err
	}

	// Unpacking is far quicker than reading, so a small file that unpacks past the limit is refused first.
	source = bufio.NewReaderSize(source, smallFile)
	head, err := peek(source, smallFile)
	if err != nil {
		return nil, err
	}
	size, _ := io.CopyN(io.Discard, unpackHead(head), MaxBytes+1) // a fault comes up again when it is read
	if size > MaxBytes {
		return nil, ErrTooLarge
	}

	unpacked, err := gzip.NewReader(source)
	if err != nil {
		return nil, errDamagedGzip
	}
	return unpacked, nil
}

// unpackHead is unpack for a file's first bytes.
func unpackHead(head []byte) io.Reader {
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return bytes.NewReader(head)
	}
	return unpacked
}

// limitedReader fails past MaxBytes, and puts gzip's errors in plain words.
type limitedReader struct {
	source io.Reader
	size   int
}

func (r *limitedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	r.size += n
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case r.size > MaxBytes:
		return 0, ErrTooLarge
	case isCorrupt, errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader):
		return n, errDamagedGzip
	default:
		return n, err
	}
}
