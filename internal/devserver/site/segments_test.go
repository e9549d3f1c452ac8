package site

import (
	"bytes"
	"slices"
	"testing"
)

func TestDataIsJoinedAndTheRestIsLeftAlone(t *testing.T) {
	header := []byte("\x00asm\x01\x00\x00\x00")
	other := []byte{10, 2, 0xAA, 0xBB}
	twoSegments := []byte{11, 14, 2, 0, 0x41, 2, 0x0B, 2, 'a', 'b', 0, 0x41, 6, 0x0B, 1, 'c'}
	oneSegment := []byte{11, 13, 1, 0, 0x41, 0, 0x0B, 7, 0, 0, 'a', 'b', 0, 0, 'c'}

	program := slices.Concat(header, other, twoSegments, other)
	got, err := joinData(program)
	if want := slices.Concat(header, other, oneSegment, other); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got % X, %v\nwant % X", got, err, want)
	}
	if _, err := joinData(program[:len(program)-6]); err == nil {
		t.Error("a program that is cut off gives no error")
	}
}
