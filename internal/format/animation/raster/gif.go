// Package raster writes an animation as a GIF, for viewers that do not animate SVG.
// It carries its own fonts, so the page must not import it.
package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/viz"
)

// leastDelay is in hundredths of a second, as a GIF counts. Browsers slow any shorter delay to a tenth.
const leastDelay = 2

// transparent is the index of the colour that lets the frame before show through.
const transparent = 0

// GIF has the frames of the animation's SVG. Above about 1.5 times the real speed it has to leave some out.
func GIF(a animation.Animation, onProgress progress.Func) ([]byte, error) {
	brush, err := newPainter()
	if err != nil {
		return nil, err
	}
	colours := newPalette()
	hundredths := func(frame int) int { return int(math.Round(100 * a.Start(frame))) }

	var file gifWriter
	var shown *image.RGBA
	next := 0    // the index of the coming frame
	covered := 0 // the time up to which the file has pictures
	err = a.Frames(onProgress, func(frame animation.Frame) {
		next++
		delay := hundredths(next) - covered
		if delay < leastDelay {
			return
		}
		covered += delay
		picture := brush.paint(frame)
		file.add(colours.changes(shown, picture), delay)
		shown = picture
	})
	if err != nil {
		return nil, err
	}
	return append(file.data, trailer), file.err
}

// The parts of a GIF that gifWriter handles itself.
const (
	screenSize  = 13 // bytes before the palette
	loopForever = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	trailer     = 0x3B
)

// gifWriter compresses each picture as it comes. Package gif wants them all at once, which takes half a megabyte each,
// so it is given one at a time, and the files that it writes are joined.
type gifWriter struct {
	data []byte // without the trailer
	err  error
}

// add takes pictures that all have the same size and palette.
func (w *gifWriter) add(picture *image.Paletted, delay int) {
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image:    []*image.Paletted{picture},
		Delay:    []int{delay},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{ColorModel: picture.Palette, Width: picture.Rect.Dx(), Height: picture.Rect.Dy()},
	})
	if err != nil {
		w.err = err
		return
	}

	file := single.Bytes()
	paletteSize := 3 * (2 << (file[10] & 7)) // the low bits of the screen's flags give the number of colours
	headerSize := screenSize + paletteSize
	if w.data == nil {
		w.data = append(w.data, file[:headerSize]...)
		w.data = append(w.data, loopForever...)
	}
	w.data = append(w.data, file[headerSize:len(file)-1]...)
}

// palette is each ink, in some strengths, over the two backgrounds. All frames share it, so nothing flickers.
type palette struct {
	all     color.Palette
	nearest map[color.RGBA]uint8
}

func newPalette() *palette {
	all := color.Palette{transparent: color.RGBA{}}
	for ink := range viz.Palette {
		for _, background := range []viz.Ink{viz.Paper, viz.Panel} {
			for _, strength := range []float64{0.08, 0.17, 0.3, 0.45, 0.55, 0.68, 0.8, 0.9, 1} {
				c := mix(colourOf(background), colourOf(viz.Ink(ink)), strength)
				if !slices.Contains(all, color.Color(c)) {
					all = append(all, c)
				}
			}
		}
	}
	return &palette{all: all, nearest: map[color.RGBA]uint8{}}
}

func mix(from, to color.NRGBA, share float64) color.RGBA {
	between := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-share) + float64(b)*share)) }
	return color.RGBA{R: between(from.R, to.R), G: between(from.G, to.G), B: between(from.B, to.B), A: 255}
}

func (p *palette) index(c color.RGBA) uint8 {
	index, isKnown := p.nearest[c]
	if !isKnown {
		index = uint8(1 + p.all[1:].Index(c)) // never the transparent one
		p.nearest[c] = index
	}
	return index
}

// changes has the pixels in which a picture differs from the one before, if any. The rest are transparent.
func (p *palette) changes(before, picture *image.RGBA) *image.Paletted {
	changed := image.NewPaletted(picture.Rect, p.all)
	for i := range changed.Pix {
		pixel := [4]uint8(picture.Pix[4*i:])
		if before == nil || pixel != [4]uint8(before.Pix[4*i:]) {
			changed.Pix[i] = p.index(color.RGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: pixel[3]})
		}
	}
	return changed
}
