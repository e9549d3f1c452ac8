package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

// mostDecimals ends the search for enough decimals to tell two numbers apart.
const mostDecimals = 9

// number rounds a figure for people to read.
func number(x float32) string {
	return field.Value{Kind: field.Real, Number: float64(x)}.Rounded(field.Decimals)
}

// point reads "(1.5, -2)".
func point(x, y float32) string {
	return fmt.Sprintf("(%s, %s)", number(x), number(y))
}

// vector reads "(1.5, -2, 0)".
func vector(v mgl32.Vec3) string {
	return fmt.Sprintf("(%s, %s, %s)", number(v[0]), number(v[1]), number(v[2]))
}

// Actual rounds what a run gave. It keeps as many decimals as were expected, and more if a failure would look a pass.
func Actual(r scenario.Result) string {
	got, err := text.Number(r.Actual)
	if err != nil || !strings.Contains(r.Actual, ".") {
		return r.Actual
	}
	value := field.Value{Kind: field.Real, Number: got}
	_, expectedDecimals, _ := strings.Cut(r.Value, ".")
	for decimals := max(field.Decimals, len(expectedDecimals)); decimals <= mostDecimals; decimals++ {
		rounded := value.Rounded(decimals)
		if r.Passed || !seemsToMeet(rounded, r.Expect) {
			return rounded
		}
	}
	return r.Actual
}

// seemsToMeet reports whether a reader would take a figure for the expected one.
func seemsToMeet(figure string, e scenario.Expect) bool {
	want, err := text.Number(e.Value)
	if err != nil {
		return false
	}
	got, _ := text.Number(figure) // it was written from a number
	within, err := text.Number(e.Within)
	if err != nil {
		within = 0
	}
	const slack = 1e-12 // decimal fractions are not exact in binary
	return math.Abs(got-want) <= within+slack
}
