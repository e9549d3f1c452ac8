package layout

import (
	"strconv"

	"github.com/acmotion/motionlab/web/internal/library"
)

// Border is a line between two parts of the page, which the user can drag. It is also the key of its preference.
type Border string

// The borders.
const (
	ColumnBorder   Border = "column-width"
	TimelineBorder Border = "timeline-height"
)

// Limits are the least and the most pixels that a border can give its part. The stylesheet also keeps room for the stage.
func (b Border) Limits() (least, most int) {
	if b == ColumnBorder {
		return 360, 1200
	}
	return 60, 700
}

// Sizes is what the user has dragged the borders to, in pixels. Zero leaves one to the stylesheet.
type Sizes struct {
	Column, Timeline int
}

// Borders is where the borders are.
type Borders struct {
	storage library.Storage
	pixels  map[Border]int
}

// NewBorders returns the borders where the user left them.
func NewBorders(storage library.Storage) *Borders {
	b := &Borders{storage: storage, pixels: map[Border]int{}}
	for _, border := range []Border{ColumnBorder, TimelineBorder} {
		if pixels, err := strconv.Atoi(storage.Load(string(border))); err == nil {
			b.Move(border, pixels)
		}
	}
	return b
}

// Sizes is where they are now.
func (b *Borders) Sizes() Sizes {
	return Sizes{Column: b.pixels[ColumnBorder], Timeline: b.pixels[TimelineBorder]}
}

// Move gives a border's part a size, within its limits.
func (b *Borders) Move(border Border, pixels int) {
	least, most := border.Limits()
	b.pixels[border] = min(max(pixels, least), most)
}

// Keep remembers where a border was left.
func (b *Borders) Keep(border Border) {
	if pixels, isMoved := b.pixels[border]; isMoved {
		library.StorePreference(b.storage, string(border), strconv.Itoa(pixels))
	}
}

// Reset puts a border back where the stylesheet has it.
func (b *Borders) Reset(border Border) {
	delete(b.pixels, border)
	library.StorePreference(b.storage, string(border), "")
}
