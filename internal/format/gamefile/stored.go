package gamefile

import (
	"maps"
	"slices"

	"github.com/acmotion/motionlab/motion/table"
)

// maxTableSize is in bytes. The game's 436 tables have under 2 MB between them.
const maxTableSize = 1 << 20

// storedTable is a motion table as the file has it, with commands in the file's own numbering.
// Where a key repeats, the last has won.
type storedTable struct {
	id           table.ID
	defaultStyle uint32
	rests        map[uint32]uint32 // by style
	cycles       storedEntries     // by packed key
	modifiers    storedEntries     // by packed key

	links map[uint32]storedEntries // by the source's packed key, and then by the target's whole id
}

type storedEntries map[uint32]storedEntry

type storedEntry struct {
	flags    uint8
	clips    []storedClip
	velocity vector // m/s
	omega    vector // rad/s, anticlockwise
}

// The bits of an entry's flags.
const (
	exclusiveFlag = 1
	fromRestFlag  = 2
)

// The bits that say what follows an entry's clips.
const (
	hasVelocity = 1
	hasOmega    = 2
)

type storedClip struct {
	animation uint32
	low, high int32   // frames, both included; they may lie outside the animation
	rate      float32 // frames a second
}

func readTable(b *blocks, rec record) (*storedTable, error) {
	c, err := b.open("table", rec)
	if err != nil {
		return nil, err
	}
	data, err := c.readAll(maxTableSize)
	if err != nil {
		return nil, err
	}
	d := &decoder{data: data}
	t := decodeTable(d, rec.id)
	if d.fault != "" {
		return nil, c.damaged(d.fault)
	}
	return t, nil
}

func decodeTable(d *decoder, id uint32) *storedTable {
	t := &storedTable{id: table.ID(id), rests: map[uint32]uint32{}, links: map[uint32]storedEntries{}}
	d.id(id)
	t.defaultStyle = d.uint32()
	d.list(func() {
		style := d.uint32()
		t.rests[style] = d.uint32()
	})
	t.cycles = decodeEntries(d)
	t.modifiers = decodeEntries(d)
	d.list(func() {
		source := d.uint32()
		t.links[source] = decodeEntries(d)
	})
	return t
}

func decodeEntries(d *decoder) storedEntries {
	entries := storedEntries{}
	d.list(func() {
		key := d.uint32()
		entries[key] = decodeEntry(d)
	})
	return entries
}

func decodeEntry(d *decoder) storedEntry {
	head := d.uint32() // three bytes and a pad
	clipCount, flags, follows := uint8(head), uint8(head>>8), uint8(head>>16)

	e := storedEntry{flags: flags}
	for range clipCount {
		clip := storedClip{animation: d.uint32(), low: int32(d.uint32()), high: int32(d.uint32()), rate: d.float()}
		e.clips = append(e.clips, clip)
	}
	if follows&hasVelocity != 0 {
		e.velocity = d.vector()
	}
	if follows&hasOmega != 0 {
		e.omega = d.vector()
	}
	return e
}

// animationIDs lists the animations that the table names, each once and in order.
func (t *storedTable) animationIDs() []uint32 {
	lists := slices.AppendSeq([]storedEntries{t.cycles, t.modifiers}, maps.Values(t.links))
	var ids []uint32
	for _, entries := range lists {
		for _, entry := range entries {
			for _, clip := range entry.clips {
				ids = append(ids, clip.animation)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
