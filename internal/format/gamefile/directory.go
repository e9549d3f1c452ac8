package gamefile

import (
	"cmp"
	"io"
	"slices"
)

// The layout of a node: the offsets of its children, a count, and that many entries.
const (
	maxNodeEntries = 61
	nodeCountAt    = 4 * (maxNodeEntries + 1)
	nodeEntriesAt  = nodeCountAt + 4
	nodeEntrySize  = 24
	nodeSize       = nodeEntriesAt + maxNodeEntries*nodeEntrySize

	unsetChild     = 0xCDCDCDCD // marks a leaf as 0 does, in files that DatReaderWriter wrote
	compressedFlag = 1
)

// maxDepth stops a search in a directory that runs in a circle. The game's has three or four levels.
const maxDepth = 16

// directory is the file's B-tree of records. It reads each node once.
type directory struct {
	blocks *blocks
	nodes  map[uint32]*node // by offset
}

// node has records in order of id. Child i has the ids that come just before record i.
type node struct {
	records  []record
	children []uint32 // one more than the records, or none in a leaf
}

func newDirectory(b *blocks) *directory {
	return &directory{blocks: b, nodes: map[uint32]*node{}}
}

func (d *directory) node(offset uint32) (*node, error) {
	if n, ok := d.nodes[offset]; ok {
		return n, nil
	}
	data := make([]byte, nodeSize)
	_, err := io.ReadFull(d.blocks.chain("its directory", offset, nodeSize), data)
	if err != nil {
		return nil, err
	}
	n, err := decodeNode(data)
	if err != nil {
		return nil, err
	}
	d.nodes[offset] = n
	return n, nil
}

func decodeNode(data []byte) (*node, error) {
	count := uint32At(data, nodeCountAt)
	if count > maxNodeEntries {
		return nil, damaged("a part of its directory has too many entries")
	}

	n := &node{}
	for i := range int(count) {
		entry := data[nodeEntriesAt+i*nodeEntrySize:]
		rec := record{
			isCompressed: entry[0]&compressedFlag != 0,
			id:           uint32At(entry, 4),
			offset:       uint32At(entry, 8),
			size:         uint32At(entry, 12),
		}
		if i > 0 && rec.id <= n.records[i-1].id {
			return nil, damaged("its directory is out of order")
		}
		n.records = append(n.records, rec)
	}

	firstChild := uint32At(data, 0)
	if firstChild == 0 || firstChild == unsetChild {
		return n, nil
	}
	for i := range int(count) + 1 {
		n.children = append(n.children, uint32At(data, 4*i))
	}
	return n, nil
}

// search returns the place of the first record that is not below an id, and whether it has that id.
func (n *node) search(id uint32) (int, bool) {
	return slices.BinarySearchFunc(n.records, id, func(rec record, id uint32) int {
		return cmp.Compare(rec.id, id)
	})
}

func (d *directory) find(id uint32) (rec record, found bool, err error) {
	offset := d.blocks.root
	for range maxDepth {
		n, err := d.node(offset)
		if err != nil {
			return record{}, false, err
		}
		i, found := n.search(id)
		if found {
			return n.records[i], true, nil
		}
		if n.children == nil {
			return record{}, false, nil
		}
		offset = n.children[i]
	}
	return record{}, false, endlessDirectory()
}

// list returns the records whose ids lie from first to last, in no order.
func (d *directory) list(first, last uint32) ([]record, error) {
	var records []record
	seen := map[uint32]bool{}
	level := []uint32{d.blocks.root}
	for depth := 0; len(level) > 0; depth++ {
		var below []uint32
		for _, offset := range level {
			if seen[offset] || depth == maxDepth {
				return nil, endlessDirectory()
			}
			seen[offset] = true
			n, err := d.node(offset)
			if err != nil {
				return nil, err
			}

			from, _ := n.search(first)
			to, _ := n.search(last + 1)
			records = append(records, n.records[from:to]...)
			if n.children != nil {
				below = append(below, n.children[from:to+1]...)
			}
		}
		level = below
	}
	return records, nil
}

func endlessDirectory() error {
	return damaged("its directory runs in a circle, or is too deep")
}
