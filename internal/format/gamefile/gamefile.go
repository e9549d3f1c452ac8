// Package gamefile reads motion tables from the user's own copy of the game's client_portal.dat.
//
// The file is some 900 MB, so it is read by offset: a few nodes of its directory, the table's record,
// and the start of each animation that the table names. In the page's worker each read is a slow call to the
// browser, which makes their number matter more than their size.
//
// The layouts are those on which several public readers agree. No real file has been tried.
package gamefile

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/table"
)

// File is an open client_portal.dat. It never changes, so loads may run side by side.
type File struct {
	source io.ReaderAt
	header header
	tables map[table.ID]record
}

// Open checks a file's header and lists its tables. The file must stay readable for as long as tables are loaded.
func Open(r io.ReaderAt, size int64, onProgress progress.Func) (*File, error) {
	h, err := readHeader(r, size)
	if err != nil {
		return nil, err
	}
	f := &File{source: r, header: h, tables: map[table.ID]record{}}

	records, err := newDirectory(f.newBlocks(onProgress)).list(uint32(table.HumanID), uint32(table.LastID))
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, errors.New("this data file has no motion tables; " + choosePortal)
	}
	for _, rec := range records {
		f.tables[table.ID(rec.id)] = rec
	}
	return f, nil
}

func (f *File) newBlocks(onProgress progress.Func) *blocks {
	return &blocks{source: f.source, header: f.header, onProgress: onProgress, total: 1}
}

// Tables lists the file's motion tables in order. Those of doors and props are among them.
func (f *File) Tables() []table.ID {
	return slices.Sorted(maps.Keys(f.tables))
}

// Load reads a creature's table.
func (f *File) Load(id table.ID, onProgress progress.Func) (*task.LoadedTable, error) {
	rec, ok := f.tables[id]
	if !ok {
		return nil, f.lacks(id)
	}
	b := f.newBlocks(onProgress)
	stored, err := readTable(b, rec)
	if err != nil {
		return nil, err
	}
	numbers, err := f.findNumbering(b, stored)
	if err != nil {
		return nil, err
	}
	if err := checkIsCreature(stored, numbers); err != nil {
		return nil, err
	}
	animations, err := readAnimations(b, stored.animationIDs())
	if err != nil {
		return nil, err
	}

	loaded, err := convert(stored, numbers, animations)
	if err != nil {
		return nil, err
	}
	if id == table.HumanID {
		loaded.Checks = checkHuman(stored, animations)
	}
	return loaded, nil
}

func (f *File) lacks(id table.ID) error {
	ids := f.Tables()
	if len(ids) == 1 {
		return fmt.Errorf("the game file has no table %v; it has 1 table, %v", id, ids[0])
	}
	return fmt.Errorf("the game file has no table %v; it has %d tables, from %v to %v",
		id, len(ids), ids[0], ids[len(ids)-1])
}

// findNumbering asks the human table, which it reads unless that is the one at hand.
func (f *File) findNumbering(b *blocks, atHand *storedTable) (numbering, error) {
	if atHand.id == table.HumanID {
		return numberingOf(atHand), nil
	}
	rec, ok := f.tables[table.HumanID]
	if !ok {
		return finalNumbering, nil
	}
	human, err := readTable(b, rec)
	if err != nil {
		return finalNumbering, err
	}
	return numberingOf(human), nil
}

// damaged is the error for bytes that cannot be what the format says they are.
func damaged(cause string) error {
	return fmt.Errorf("the game file is damaged: %s; %s", cause, chooseAnotherCopy)
}

// What the user can do about a file that is refused.
const (
	choosePortal      = "choose client_portal.dat from the game's folder"
	chooseAnotherCopy = "choose another copy of client_portal.dat"
)
