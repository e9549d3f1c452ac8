package gamefile_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// This file writes small game files, for the cases that the samples lack.

// Offsets in a file's header.
const (
	oldMagicAt  = 0x12C
	magicAt     = 0x140
	blockSizeAt = 0x144
	fileSizeAt  = 0x148
	dataSetAt   = 0x14C
	subsetAt    = 0x150
	rootAt      = 0x160
)

// The layout of an invented file. Its directory is one leaf, which comes first, and records follow in order of id.
const (
	blockSize = 256
	nodeAt    = 2 * blockSize
	recordsAt = nodeAt + 7*blockSize

	nodeCountAt  = nodeAt + 4 + 248
	firstEntryAt = nodeAt + blockSize + 4
)

const (
	poseID  = 0x03000001
	otherID = 0x03000002

	readyKey = 0x003D0003 // in NonCombat
)

func words(values ...uint32) (data []byte) {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	return data
}

// patched returns a copy with some words written over.
func patched(data []byte, offset int, values ...uint32) []byte {
	data = slices.Clone(data)
	copy(data[offset:], words(values...))
	return data
}

func list(items ...[]byte) []byte {
	return append(words(uint32(len(items))), slices.Concat(items...)...)
}

func clip(animation uint32, low, high int32, rate float32) []byte {
	return words(animation, uint32(low), uint32(high), math.Float32bits(rate))
}

func entry(key uint32, clips ...[]byte) []byte {
	return append(words(key, uint32(len(clips))), slices.Concat(clips...)...)
}

func group(source uint32, links ...[]byte) []byte {
	return append(words(source), list(links...)...)
}

// tableRecord is a creature that stands in poseID, and has some groups of links.
func tableRecord(id table.ID, groups ...[]byte) []byte {
	return slices.Concat(
		words(uint32(id), uint32(motion.NonCombat)),
		list(words(uint32(motion.NonCombat), uint32(motion.Ready))),
		list(entry(readyKey, clip(poseID, 0, -1, 30))),
		list(),
		list(groups...),
	)
}

// animationRecord has no parts, and a frame for each step forward.
func animationRecord(id uint32, steps ...float32) []byte {
	data := words(id, 1, 0, uint32(len(steps)))
	for _, step := range steps {
		data = append(data, words(0, math.Float32bits(step), 0, math.Float32bits(1), 0, 0, 0)...)
	}
	return append(data, make([]byte, 4*len(steps))...)
}

type record struct {
	data         []byte
	isCompressed bool
}

func compressed(data []byte) record {
	out := bytes.NewBuffer(words(uint32(len(data))))
	deflater := zlib.NewWriter(out)
	_, _ = deflater.Write(data) // a buffer cannot fail
	_ = deflater.Close()
	return record{data: out.Bytes(), isCompressed: true}
}

type records map[uint32]record

// creature has a human table with some groups of links, and a pose of four frames.
func creature(groups ...[]byte) records {
	return records{
		uint32(table.HumanID): {data: tableRecord(table.HumanID, groups...)},
		poseID:                {data: animationRecord(poseID, 0.1, 0.2, 0.3, 0.4)},
	}
}

// waving is a creature whose wave has the given clips.
func waving(clips ...[]byte) records {
	return creature(group(readyKey, entry(uint32(motion.Wave), clips...)))
}

func (r records) with(id uint32, rec record) records {
	r[id] = rec
	return r
}

func (r records) file() []byte {
	node := append(make([]byte, 248), words(uint32(len(r)))...)
	file := make([]byte, recordsAt)
	for _, id := range slices.Sorted(maps.Keys(r)) {
		flags := uint32(0)
		if r[id].isCompressed {
			flags = 1
		}
		node = append(node, words(flags, id, uint32(len(file)), uint32(len(r[id].data)), 0, 0)...)
		file = append(file, chain(len(file), r[id].data)...)
	}
	node = append(node, make([]byte, 1716-len(node))...)
	copy(file[nodeAt:], chain(nodeAt, node))
	copy(file[magicAt:], words(0x5442, blockSize, uint32(len(file)), 1))
	copy(file[rootAt:], words(nodeAt))
	return file
}

// chain lays data out in blocks that follow one another from an offset.
func chain(offset int, data []byte) (blocks []byte) {
	for payload := range slices.Chunk(data, blockSize-4) {
		block := make([]byte, blockSize)
		copy(block, words(uint32(offset+len(blocks)+blockSize)))
		copy(block[4:], payload)
		blocks = append(blocks, block...)
	}
	clear(blocks[len(blocks)-blockSize:][:4])
	return blocks
}
