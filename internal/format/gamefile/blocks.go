package gamefile

import (
	"errors"
	"fmt"
	"io"

	"github.com/acmotion/motionlab/motion/progress"
)

const (
	linkSize = 4       // a block starts with the offset of the next
	freeMark = 1 << 31 // in a link

	// readAhead is the most that one read fetches. A chain's blocks usually follow one another,
	// so this takes in a node of the directory, or the start of nearly any animation, in one call.
	readAhead = 4096
)

// The limits of one Open or Load. The game's human table should need a tenth of them.
const (
	maxReads   = 5000
	maxPayload = maxReads * readAhead // bytes; a chain that runs in a circle needs no new reads
)

// blocks reads the file for one Open or Load, within the limits.
type blocks struct {
	source io.ReaderAt
	header

	onProgress  progress.Func // told at each read
	done, total int

	reads   int
	payload int // bytes
}

func (b *blocks) fetch(offset, size int64) ([]byte, error) {
	if err := b.onProgress.Step(b.done, b.total); err != nil {
		return nil, err
	}
	b.reads++
	if b.reads > maxReads {
		return nil, damaged(fmt.Sprintf("it takes more than %d reads to find what is wanted", maxReads))
	}
	data := make([]byte, size)
	err := readAt(b.source, data, offset)
	return data, err
}

// readAt fills data, from a place that the file's size says is there.
func readAt(source io.ReaderAt, data []byte, offset int64) error {
	if len(data) == 0 {
		return nil
	}
	n, err := source.ReadAt(data, offset)
	switch {
	case n == len(data):
		return nil // a read that ends with the file may also report io.EOF
	case err == nil || errors.Is(err, io.EOF):
		return errors.New("the game file has become shorter since it was opened; choose it again")
	default:
		return fmt.Errorf("the game file could not be read: %w", err)
	}
}

// chain is an io.Reader of a record's or a node's bytes, which lie in linked blocks.
type chain struct {
	blocks *blocks
	name   string // for messages
	left   int64  // bytes that are still to come

	at, blockEnd int64  // offsets in the file
	next         uint32 // the present block's link

	window   []byte // the latest read
	windowAt int64

	err error // the first failure, which tells a broken chain from bad content
}

func (b *blocks) chain(name string, first uint32, size int64) *chain {
	return &chain{blocks: b, name: name, left: size, next: first}
}

func (c *chain) Read(p []byte) (n int, err error) {
	if c.left == 0 {
		return 0, io.EOF
	}
	if c.err == nil {
		n, c.err = c.readInBlock(p)
	}
	return n, c.err
}

func (c *chain) readInBlock(p []byte) (int, error) {
	if c.at == c.blockEnd {
		if err := c.enterNextBlock(); err != nil {
			return 0, err
		}
	}
	data, err := c.take(min(int64(len(p)), c.left, c.blockEnd-c.at, readAhead))
	if err != nil {
		return 0, err
	}
	c.left -= int64(len(data))
	c.blocks.payload += len(data)
	if c.blocks.payload > maxPayload {
		return 0, damaged(c.name + " goes on for too long")
	}
	return copy(p, data), nil
}

func (c *chain) enterNextBlock() error {
	if c.next == 0 || c.next&freeMark != 0 {
		return damaged(c.name + " breaks off")
	}
	c.at = int64(c.next)
	c.blockEnd = c.at + c.blocks.blockSize
	link, err := c.take(linkSize)
	if err != nil {
		return err
	}
	c.next = uint32At(link, 0)
	return nil
}

// take returns the file's next bytes, and reads it only if the window lacks them.
func (c *chain) take(size int64) ([]byte, error) {
	end := c.at + size
	if end > c.blocks.fileSize {
		return nil, damaged(c.name + " runs past the end of the file")
	}
	if c.at < c.windowAt || end > c.windowAt+int64(len(c.window)) {
		links := 1 + c.left/(c.blocks.blockSize-linkSize) + 1 // the first and the last may be of part blocks
		window, err := c.blocks.fetch(c.at, min(c.left+links*linkSize, readAhead, c.blocks.fileSize-c.at))
		if err != nil {
			return nil, err
		}
		c.window, c.windowAt = window, c.at
	}
	data := c.window[c.at-c.windowAt : end-c.windowAt]
	c.at = end
	return data, nil
}
