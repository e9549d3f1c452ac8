// Package gzipped lets a reader take its kind of file plain or gzipped.
package gzipped

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
)

// ErrDamaged is what reading gives in place of package gzip's errors.
var ErrDamaged = errors.New("the gzipped file is damaged or cut short")

const magic = "\x1F\x8B"

// Recognise reports whether a file starts like a gzipped one.
func Recognise(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }

// Unpack passes a file on as it is, or unpacked if it is gzipped. The caller must limit how much it reads.
func Unpack(file io.Reader) (io.Reader, error) {
	source := bufio.NewReader(file)
	head, err := source.Peek(len(magic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !Recognise(head) {
		return source, nil
	}
	unpacked, err := gzip.NewReader(source)
	if err != nil {
		return nil, inPlainWords(err)
	}
	return reader{unpacked}, nil
}

// Head is Unpack for a file's first bytes. It gives up to 64 kB.
func Head(head []byte) []byte {
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return head
	}
	start, _ := io.ReadAll(io.LimitReader(unpacked, 64<<10)) // a head ends too soon, which is no fault
	return start
}

type reader struct {
	unpacked *gzip.Reader
}

func (r reader) Read(p []byte) (int, error) {
	n, err := r.unpacked.Read(p)
	return n, inPlainWords(err)
}

func inPlainWords(err error) error {
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	if isCorrupt || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) {
		return ErrDamaged
	}
	return err
}
