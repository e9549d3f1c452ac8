package raster

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/viz"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestShapesCoverTheirAreas(t *testing.T) {
	for _, c := range []struct {
		name        string
		kind        viz.ShapeKind
		width, dash float64
		numbers     []float64
		want        float64 // pixels
	}{
		{"a rectangle", viz.RectShape, 0, 0, []float64{10, 10, 30, 20, 0}, 600},
		{"half out of view", viz.RectShape, 0, 0, []float64{-15, 10, 30, 20, 0}, 300},
		{"round corners", viz.RectShape, 0, 0, []float64{10, 10, 40, 40, 10}, 1200 + 100*math.Pi},
		{"an ellipse", viz.EllipseShape, 0, 0, []float64{50, 50, 30, 10, 1}, 300 * math.Pi},
		{"a triangle", viz.PolygonShape, 0, 0, []float64{0, 0, 40, 0, 0, 30}, 600},
		{"a dashed ring", viz.EllipseShape, 2, 4, []float64{50, 50, 40, 40, 0}, 80 * math.Pi},
		{"a line over itself", viz.LineShape, 4, 0, []float64{10, 50, 90, 50, 10, 50}, 320 + 2*math.Pi},
		{"a line from far away", viz.LineShape, 2, 0, []float64{50, 1e7, 50, 40}, 120},
	} {
		shape := viz.Shape{Kind: c.kind, Ink: viz.Text, Alpha: 1, Width: c.width, Dash: c.dash, Numbers: c.numbers}
		picture := must(newPainter()).paint(animation.Frame{Width: 100, Height: 100, Shapes: []viz.Shape{shape}})
		area := 0.0
		for pixel := range slices.Chunk(picture.Pix, 4) {
			area += float64(pixel[3]) / 255
		}
		if math.Abs(area-c.want) > 0.02*c.want {
			t.Errorf("%s covers %.0f pixels, want %.0f", c.name, area, c.want)
		}
	}
}

func shortRun(t *testing.T, speed float64) animation.Animation {
	t.Helper()
	return animation.Animation{Run: testkit.Scenario(t, "0.1 down forward\n0.1 down turn-left"), To: 8, Speed: speed}
}

func TestTheGIFPlaysTheFrames(t *testing.T) {
	a := shortRun(t, 1)
	file := must(gif.DecodeAll(bytes.NewReader(must(GIF(a, nil)))))
	if len(file.Image) != a.FrameCount() || file.LoopCount != 0 {
		t.Fatalf("it has %d frames and a loop count of %d, want %d and 0", len(file.Image), file.LoopCount, a.FrameCount())
	}

	brush, colours := must(newPainter()), newPalette()
	screen := image.NewRGBA(file.Image[0].Rect)
	index := 0
	err := a.Frames(nil, func(frame animation.Frame) {
		draw.Draw(screen, screen.Rect, file.Image[index], image.Point{}, draw.Over)
		want := image.NewRGBA(screen.Rect)
		draw.Draw(want, want.Rect, colours.changes(nil, brush.paint(frame)), image.Point{}, draw.Src)
		if !bytes.Equal(screen.Pix, want.Pix) {
			t.Errorf("frame %d, laid over those before it, is not what was painted", index)
		}
		index++
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheGIFKeepsTimeAtAnySpeed(t *testing.T) {
	for speed, want := range map[float64]int{0.25: 220, 1: 130, 4: 108} {
		delays := must(gif.DecodeAll(bytes.NewReader(must(GIF(shortRun(t, speed), nil))))).Delay
		total := 0
		for _, delay := range delays {
			total += delay
		}
		if total != want || slices.Min(delays) < leastDelay {
			t.Errorf("at speed %v the delays are %v, want %d in all and none under %d", speed, delays, want, leastDelay)
		}
	}
}

func TestTheFontHasEveryLetterThatIsDrawn(t *testing.T) {
	brush := must(newPainter())
	err := shortRun(t, 0.5).Frames(nil, func(frame animation.Frame) {
		for _, shape := range frame.Shapes {
			for _, letter := range shape.Text {
				if must(brush.regular.GlyphIndex(nil, letter)) == 0 {
					t.Fatalf("the font lacks the %q of %q", letter, shape.Text)
				}
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
