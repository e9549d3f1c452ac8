package body_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/internal/body"
)

func checkNear(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > within {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestRunRate(t *testing.T) {
	cases := []struct {
		skill int
		load  float32
		want  float64
	}{
		{0, 0, 1},
		{100, 0, 1.91667},
		{200, 0, 2.375},
		{200, 1.5, 1.6875},
		{105, 1.516667, 1.45758},
		{506, 0.8, 2.97096},
		{799, 0, 3.19945},
		{800, 0, 4.5},
		{801, 0, 3.20055},
		{800, 3, 4.5},
		{300, 2, 1},
	}
	for _, c := range cases {
		t.Run(fmt.Sprintf("skill %d, load %v", c.skill, c.load), func(t *testing.T) {
			character := body.Character{RunSkill: c.skill, Load: c.load}
			checkNear(t, "the run rate", float64(character.RunRate()), c.want, 5e-6)
		})
	}
}

func TestExhaustionTakesAwayTheSkill(t *testing.T) {
	character := body.Character{RunSkill: 800, Exhausted: true}
	checkNear(t, "the run rate", float64(character.RunRate()), 1, 0)
}

func TestJump(t *testing.T) {
	cases := []struct {
		skill          int
		load, extent   float32
		height, launch float64
		cost           int
	}{
		{0, 0, 1, 0.35, 2.61916, 6},
		{100, 0, 0.001, 0.35, 2.61916, 3},
		{100, 0, 1, 1.63571, 5.66216, 6},
		{300, 0, 0.5, 2.10625, 6.42515, 4},
		{300, 1.5, 1, 2.10625, 6.42515, 18},
		{460, 0.8, 1, 5.85227, 10.71002, 13},
		{511, 0.8, 1, 6.31405, 11.12454, 13},
		{511, 0.8, 0.626837, 3.95788, 8.80764, 9},
		{511, 0.8, 0.0719533, 0.45432, 2.98406, 3},
	}
	for _, c := range cases {
		t.Run(fmt.Sprintf("skill %d, load %v, extent %v", c.skill, c.load, c.extent), func(t *testing.T) {
			character := body.Character{JumpSkill: c.skill, Load: c.load}
			checkNear(t, "the height", character.JumpHeight(c.extent), c.height, 6e-6)
			checkNear(t, "the launch speed", float64(character.JumpSpeed(c.extent)), c.launch, 6e-6)
			checkNear(t, "the cost", float64(character.JumpCost(c.extent)), float64(c.cost), 0)
		})
	}
}

func TestLandingSlide(t *testing.T) {
	cases := []struct {
		speed float32
		slide float64
	}{
		{3.12, 0.917},
		{11.884, 3.695},
	}
	for _, c := range cases {
		t.Run(fmt.Sprint("speed ", c.speed), func(t *testing.T) {
			b := body.Body{Contact: true, OnWalkable: true, Velocity: mgl32.Vec3{0, c.speed, 0}}
			for range 100 {
				b.Move(0, 0, 0)
			}
			checkNear(t, "the slide", b.Y, c.slide, 5e-4)
		})
	}
}

func TestWallMetInTheAirBounces(t *testing.T) {
	b := body.Body{X: 6.9, Y: 6, Z: 1, Velocity: mgl32.Vec3{6, 3, 0}, Terrain: body.Platforms}
	b.Move(0, 0, 0)
	hit := b.Resolve()
	b.Bounce(hit)

	checkNear(t, "x", b.X, 6.9, 0)
	checkNear(t, "y", b.Y, 6.1, 1e-6)
	checkNear(t, "the speed toward the wall", float64(b.Velocity[0]), -0.3, 1e-6)
}
