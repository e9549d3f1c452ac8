package site

import (
	"encoding/binary"
	"errors"
)

// The parts of WebAssembly's binary format that joinData meets.
const (
	wasmHeaderSize = 8
	dataSectionID  = 11
	opConstant     = 0x41 // i32.const
	opEnd          = 0x0B
)

var errUnknownLayout = errors.New("the compiler's output is not laid out as expected")

// joinData rewrites a WebAssembly program so that its data is one segment.
//
// Go's linker cuts the data into 100,000 segments, to leave out runs of zeros. Zeros
// compress to nothing, but the segments' addresses do not, and came to a fifteenth of the download.
func joinData(program []byte) ([]byte, error) {
	r := &wasmReader{rest: program}
	out := append([]byte{}, r.take(wasmHeaderSize)...)
	for len(r.rest) > 0 {
		id := r.number()
		content := r.take(r.number())
		if id == dataSectionID {
			joined, err := joinSegments(content)
			if err != nil {
				return nil, err
			}
			content = joined
		}
		out = append(out, byte(id))
		out = binary.AppendUvarint(out, uint64(len(content)))
		out = append(out, content...)
	}
	return out, r.err
}

// joinSegments returns a data section with one segment, which starts at address 0.
func joinSegments(section []byte) ([]byte, error) {
	r := &wasmReader{rest: section}
	var memory []byte
	for range r.number() {
		kind, opening := r.number(), r.number()
		address := r.number() // it is signed, but never negative, and so reads the same
		closing := r.number()
		data := r.take(r.number())
		if r.err != nil || kind != 0 || opening != opConstant || closing != opEnd {
			return nil, errUnknownLayout
		}
		missing := max(address+len(data)-len(memory), 0)
		memory = append(memory, make([]byte, missing)...)
		copy(memory[address:], data)
	}

	const count, kind, address = 1, 0, 0
	joined := []byte{count, kind, opConstant, address, opEnd}
	joined = binary.AppendUvarint(joined, uint64(len(memory)))
	return append(joined, memory...), r.err
}

// wasmReader keeps its first fault, and gives nothing after it.
type wasmReader struct {
	rest []byte
	err  error
}

func (r *wasmReader) number() int {
	number, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(number)
}

func (r *wasmReader) take(size int) []byte {
	if size < 0 || size > len(r.rest) {
		r.fail()
		return nil
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *wasmReader) fail() {
	r.rest = nil
	r.err = errUnknownLayout
}
