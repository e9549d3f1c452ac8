package gamefile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// HeadSize is how much of a file's start [Recognise] needs.
const HeadSize = 400

// The offsets of the header's fields.
const (
	magicAt     = 0x140
	blockSizeAt = 0x144
	fileSizeAt  = 0x148
	dataSetAt   = 0x14C
	subsetAt    = 0x150
	rootAt      = 0x160

	oldMagicAt = 0x12C // in the files from before mid-2005
)

// The values that tell the game's files apart.
const (
	magic = 0x5442

	portalSet   = 1
	cellSet     = 2
	languageSet = 3

	highResSubset = 0x69466948 // "HiFi"
)

// The block sizes that are believed. The game's own is 1024.
const (
	minBlockSize = 64
	maxBlockSize = 65536
)

type header struct {
	fileSize  int64 // as it is on disk
	blockSize int64 // counting the link
	root      uint32
}

func uint32At(data []byte, offset int) uint32 {
	return binary.LittleEndian.Uint32(data[offset:])
}

// Recognise reports whether head is the start of any of the game's data files.
// It accepts the wrong and the old ones too, so that [Open] can name them.
func Recognise(head []byte) bool {
	if len(head) < HeadSize {
		return false
	}
	return uint32At(head, magicAt) == magic || uint32At(head, oldMagicAt) == magic
}

func readHeader(source io.ReaderAt, size int64) (header, error) {
	head := make([]byte, min(max(size, 0), HeadSize))
	if err := readAt(source, head, 0); err != nil {
		return header{}, err
	}
	if err := checkIsPortal(head); err != nil {
		return header{}, err
	}

	h := header{fileSize: size, blockSize: int64(uint32At(head, blockSizeAt)), root: uint32At(head, rootAt)}
	if h.blockSize < minBlockSize || h.blockSize > maxBlockSize {
		return header{}, damaged(fmt.Sprintf("its header gives a block size of %d bytes", h.blockSize))
	}
	fullSize := int64(uint32At(head, fileSizeAt))
	if size < fullSize {
		return header{}, fmt.Errorf("the game file is cut off: it has %d of its %d bytes; %s",
			size, fullSize, chooseAnotherCopy)
	}
	return h, nil
}

// checkIsPortal names any file but a client_portal.dat.
func checkIsPortal(head []byte) error {
	if !Recognise(head) {
		return errors.New("this is not one of the game's data files; " + choosePortal)
	}
	if uint32At(head, magicAt) != magic {
		return errors.New("this is a portal.dat or cell.dat from before mid-2005, whose format is not read; " +
			"choose client_portal.dat from a later copy of the game")
	}

	set := uint32At(head, dataSetAt)
	switch {
	case set == portalSet && uint32At(head, subsetAt) == highResSubset:
		return errors.New("this is client_highres.dat, which has nothing but textures; " + choosePortal)
	case set == portalSet:
		return nil
	case set == cellSet:
		return errors.New("this is client_cell_1.dat, which has the land and the dungeons; " + choosePortal)
	case set == languageSet:
		return errors.New("this is a language file such as client_local_English.dat; " + choosePortal)
	default:
		return fmt.Errorf("this data file is of an unknown kind (set %d); %s", set, choosePortal)
	}
}
