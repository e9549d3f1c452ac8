package exact_test

import (
	"math"
	"testing"

	"github.com/acmotion/motionlab/motion/exact"
)

func TestTrigonometryAgreesWithPackageMath(t *testing.T) {
	for angle := -40.0; angle < 40; angle += 0.0137 {
		sin, cos := exact.SinCos(angle)
		back := exact.WrapAngle(exact.Atan2(3*sin, 3*cos))
		if math.Hypot(sin-math.Sin(angle), cos-math.Cos(angle)) > 1e-12 || math.Abs(math.Remainder(back-angle, 2*math.Pi)) > 1e-12 || back < 0 || back > 2*math.Pi {
			t.Fatalf("at %v: %v, %v, and back %v", angle, sin, cos, back)
		}
	}
}
