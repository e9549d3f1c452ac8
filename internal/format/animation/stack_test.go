package animation

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/viz"
)

func named(letters string) []viz.Element {
	var elements []viz.Element
	for _, letter := range letters {
		elements = append(elements, viz.Element{Tag: string(letter)})
	}
	return elements
}

func TestEveryFrameComesBackInItsOwnOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frames := rapid.SliceOfN(rapid.StringMatching("[a-e]{0,8}"), 1, 8).Draw(t, "frames")
		var s stack
		for _, frame := range frames {
			s.add(named(frame))
		}
		for i, frame := range frames {
			var shown []viz.Element
			for _, g := range s.groups() {
				if g.span.has(i) {
					shown = append(shown, g.elements...)
				}
			}
			if !slices.Equal(shown, named(frame)) {
				t.Fatalf("frame %d shows %v, want %s", i, shown, frame)
			}
		}
	})
}

func TestWhatStaysIsKeptOnce(t *testing.T) {
	var s stack
	for _, frame := range []string{"abXc", "abYc", "abYcd"} {
		s.add(named(frame))
	}
	count := 0
	for _, g := range s.groups() {
		count += len(g.elements)
	}
	if count != 6 {
		t.Errorf("%d elements are kept, want 6", count)
	}
}

func TestPiecesJoinUpToTheWholeLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.IntRange(2, 200).Draw(t, "points")
		line := rapid.SliceOfN(rapid.Float64Range(-900, 900), 2*points, 2*points).Draw(t, "line")
		joined := slices.Clone(line[:2])
		for _, piece := range pieces(line) {
			if !slices.Equal(piece[:2], joined[len(joined)-2:]) {
				t.Fatalf("the piece %v does not begin where the last ended", piece)
			}
			joined = append(joined, piece[2:]...)
		}
		if !slices.Equal(joined, line) {
			t.Fatalf("the pieces make %v", joined)
		}
	})
}
