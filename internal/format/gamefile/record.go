package gamefile

import (
	"compress/zlib"
	"fmt"
	"io"
)

// record is an entry of the directory.
type record struct {
	id           uint32
	offset       uint32 // of its first block
	size         uint32 // as it is stored
	isCompressed bool
}

// content reads a record from its start, and inflates it if it is compressed.
type content struct {
	stored *chain
	source io.Reader
	size   int64 // once inflated
}

// open starts on a record. The kind, such as "table", is for messages.
func (b *blocks) open(kind string, rec record) (*content, error) {
	name := fmt.Sprintf("%s 0x%08X", kind, rec.id)
	size := int64(rec.size)
	if size > b.fileSize {
		return nil, damaged(name + " is larger than the file")
	}
	stored := b.chain(name, rec.offset, size)
	c := &content{stored: stored, source: stored, size: size}
	if !rec.isCompressed {
		return c, nil
	}

	inflatedSize, err := c.read(4)
	if err != nil {
		return nil, err
	}
	c.size = int64(uint32At(inflatedSize, 0))
	c.source, err = zlib.NewReader(stored)
	if err != nil {
		return nil, c.failure()
	}
	return c, nil
}

// read returns the next bytes. The caller bounds their number.
func (c *content) read(size int) ([]byte, error) {
	data := make([]byte, size)
	_, err := io.ReadFull(c.source, data)
	if err != nil {
		return nil, c.failure()
	}
	return data, nil
}

// readAll reads on to the end, which is where zlib tests its checksum.
func (c *content) readAll(limit int64) ([]byte, error) {
	if c.size > limit {
		return nil, c.damaged(fmt.Sprintf("is said to have %d bytes, and the limit is %d", c.size, limit))
	}
	data, err := io.ReadAll(io.LimitReader(c.source, c.size+1))
	if err != nil || int64(len(data)) != c.size {
		return nil, c.failure()
	}
	return data, nil
}

// failure says why a read fell short.
func (c *content) failure() error {
	switch {
	case c.stored.err != nil:
		return c.stored.err
	case c.source == c.stored:
		return c.damaged("ends too soon")
	default:
		return c.damaged("cannot be inflated")
	}
}

// damaged is an error that starts its cause with the record's name.
func (c *content) damaged(fault string) error {
	return damaged(c.stored.name + " " + fault)
}
