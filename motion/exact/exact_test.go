package exact_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
)

const tolerance = 1e-12

// A body that faces east and steps 2 m ahead moves along the world's x axis.
func Example() {
	east, north := exact.Clockwise(0, 2, math.Pi/2)
	fmt.Println(east, math.Abs(north))
	// Output: 2 0
}

func TestTrigonometryAgreesWithPackageMath(t *testing.T) {
	for angle := -40.0; angle < 40; angle += 0.0137 {
		sin, cos := exact.SinCos(angle)
		if math.Hypot(sin-math.Sin(angle), cos-math.Cos(angle)) > tolerance {
			t.Fatalf("SinCos(%v) is %v, %v, want %v, %v", angle, sin, cos, math.Sin(angle), math.Cos(angle))
		}

		back := exact.WrapAngle(exact.Atan2(3*sin, 3*cos))
		if math.Abs(math.Remainder(back-angle, 2*math.Pi)) > tolerance {
			t.Fatalf("Atan2 gives %v, want %v give or take whole turns", back, angle)
		}
		if back < 0 || back > 2*math.Pi {
			t.Fatalf("%v wraps to %v, want 0 to 2π", angle, back)
		}
	}
}

func TestTheOriginHasAngleZero(t *testing.T) {
	if got := exact.Atan2(0, 0); got != 0 {
		t.Errorf("got %v, want 0", got)
	}
}

func TestWrapAngle(t *testing.T) {
	tests := []struct{ angle, want float64 }{
		{1, 1},
		{2 * math.Pi, 0},
		{-1, 2*math.Pi - 1},
		{6*math.Pi + 1, 1},
	}
	for _, test := range tests {
		t.Run(fmt.Sprint(test.angle), func(t *testing.T) {
			if got := exact.WrapAngle(test.angle); math.Abs(got-test.want) > tolerance {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestScaleAndLength(t *testing.T) {
	scaled := exact.Scale(mgl32.Vec3{1, -1.5, 3}, 2)
	if want := (mgl32.Vec3{2, -3, 6}); scaled != want {
		t.Errorf("Scale gives %v, want %v", scaled, want)
	}
	if got := exact.Length(scaled); got != 7 {
		t.Errorf("Length gives %v, want 7", got)
	}
}
