package field_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/motion/field"
)

func realValue(x float32) field.Value {
	return field.Value{Kind: field.Real, Number: float64(x)}
}

func TestContrastRoundsNoFurtherThanTellsTwoValuesApart(t *testing.T) {
	cases := []struct {
		a, b         float32
		wantA, wantB string
	}{
		{1.0 / 30, 2.0 / 30, "0.033", "0.067"},
		{1.0 / 30, 1.0 / 30, "0.033", "0.033"},
		{3, 3.3072, "3", "3.307"},
		{100, -0.0001, "100", "0"},
		{1.5, 1.50002, "1.5", "1.50002"},
		{8.25, 8.250001, "8.25", "8.250001"},
		{40000.1, 0, "40000.1", "0"},
		{0, 1e-12, "0", "0.000000000001"},
	}
	for _, c := range cases {
		a, b := field.Contrast(realValue(c.a), realValue(c.b))
		if a != c.wantA || b != c.wantB {
			t.Errorf("%v and %v: got %s and %s, want %s and %s", c.a, c.b, a, b, c.wantA, c.wantB)
		}
	}
}

func TestNeighbouringNumbersNeverPrintAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float32Range(-1e6, 1e6).Draw(t, "x")
		a, b := field.Contrast(realValue(x), realValue(math.Nextafter32(x, 2e6)))
		if a == b {
			t.Errorf("%v and the number after it both print as %s", x, a)
		}
	})
}
