package testclient

import (
	"math"
	"testing"
)

// The figures are those of the animation layer's worked examples, at run rate 1.5 and 30 steps a second.
func TestTheClientMovesAsTheWorkedExamplesSay(t *testing.T) {
	type edges map[int]key // each presses its key, or releases it, after that many steps
	cases := []struct {
		name        string
		holdsRun    bool
		edges       edges
		steps       int
		east, north float64
	}{
		{"a tap", false, edges{0: forwardKey, 3: forwardKey}, 22, 0, 0.746},
		{"rapid taps", false, edges{0: forwardKey, 2: forwardKey, 4: forwardKey, 6: forwardKey, 8: forwardKey, 10: forwardKey}, 22, 0, 0.746},
		{"a reversal", false, edges{0: forwardKey, 20: backwardKey}, 48, 0, 1.116},
		{"a run", true, edges{0: forwardKey}, 20, 0, 3.485},
		{"the slide", false, edges{0: forwardKey, 20: strafeRightKey, 21: turnRightKey, 30: forwardKey, 50: strafeRightKey, 60: turnRightKey}, 60, 2.043, 0.079},
	}
	for _, c := range cases {
		p := newPlayer(&Session{RunRate: 1.5})
		p.heading = 0
		p.holdsRun = c.holdsRun
		isDown := map[key]bool{}
		for step := range c.steps {
			if k, hasEdge := c.edges[step]; hasEdge {
				if isDown[k] {
					p.release(k)
				} else {
					p.press(k)
				}
				isDown[k] = !isDown[k]
			}
			p.step(float64(float32(1.0 / 30)))
		}
		if math.Hypot(p.position.X()-c.east, p.position.Y()-c.north) > 0.001 {
			t.Errorf("%s ends at %.3f, want %v, %v", c.name, p.position, c.east, c.north)
		}
	}
}

func TestASeedGivesOneLog(t *testing.T) {
	first, again, other := New(1).Log(), New(1).Log(), New(2).Log()
	if first != again || first == other {
		t.Error("a log must depend on its seed, and on nothing else")
	}
}
