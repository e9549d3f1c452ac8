package body_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/internal/body"
)

// room has a wall a metre from the origin on each side.
var room = body.Terrain{Blocks: []body.Block{
	{West: -2, South: 1, East: 2, North: 2, Height: 2},
	{West: -2, South: -2, East: 2, North: -1, Height: 2},
	{West: 1, South: -2, East: 2, North: 2, Height: 2},
	{West: -2, South: -2, East: -1, North: 2, Height: 2},
}}

func TestWallMetOnTheGround(t *testing.T) {
	// After friction, a step at 0.46 m/s is 0.0139 m long, and one at 0.48 m/s is 0.0145 m.
	cases := []struct {
		name     string
		x, y     float64
		velocity mgl32.Vec3
		strafe   float64 // metres that the animation adds, eastward
		stops    bool
	}{
		{"head on, north", 0, 0.95, mgl32.Vec3{0, 6, 0}, 0, true},
		{"head on, south", 0, -0.95, mgl32.Vec3{0, -6, 0}, 0, true},
		{"head on, east", 0.95, 0, mgl32.Vec3{6, 0, 0}, 0, true},
		{"head on, west", -0.95, 0, mgl32.Vec3{-6, 0, 0}, 0, true},
		{"too little along the north wall", 0, 0.95, mgl32.Vec3{0.46, 6, 0}, 0, true},
		{"enough along the north wall", 0, 0.95, mgl32.Vec3{0.48, 6, 0}, 0, false},
		{"too little along the east wall", 0.95, 0, mgl32.Vec3{6, -0.46, 0}, 0, true},
		{"enough along the east wall", 0.95, 0, mgl32.Vec3{6, -0.48, 0}, 0, false},
		{"into a corner", 0.95, 0.95, mgl32.Vec3{6, 6, 0}, 0, true},
		{"head on, but strafing along it", 0, 0.95, mgl32.Vec3{0, 6, 0}, 0.05, false},
		{"at an angle that a strafe cancels", 0, 0.95, mgl32.Vec3{-1.66, 6, 0}, 0.05, true},
		{"slowly, beside a wall", 0, 0.999, mgl32.Vec3{0.3, 0, 0}, 0, false},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			b := body.Body{X: c.x, Y: c.y, Velocity: c.velocity, Contact: true, OnWalkable: true, Terrain: room}
			b.Move(c.strafe, 0, 0)
			want := b.Velocity
			if c.stops {
				want = mgl32.Vec3{}
			}
			hit := b.Resolve()
			b.Bounce(hit)

			if b.Velocity != want {
				t.Errorf("the velocity is %v, want %v", b.Velocity, want)
			}
			if hit.Stopped != c.stops {
				t.Errorf("Stopped is %t, want %t", hit.Stopped, c.stops)
			}
			stayed := b.X == c.x && b.Y == c.y
			if stayed != c.stops {
				t.Errorf("the body went from (%v, %v) to (%v, %v)", c.x, c.y, b.X, b.Y)
			}
			if !hit.Supported {
				t.Error("the body has left the ground")
			}
		})
	}
}

func TestWhatIsNoWallKeepsTheVelocity(t *testing.T) {
	cases := []struct {
		name         string
		x, y         float64
		velocity     mgl32.Vec3
		wantY, wantZ float64
	}{
		{"a low step", 0, 5.95, mgl32.Vec3{0, 6, 0}, 6.131, 0.5},
		{"a ledge", 0, 19.95, mgl32.Vec3{0, 6, 0}, 19.95, 2},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			b := body.Body{Velocity: c.velocity, Contact: true, OnWalkable: true, EdgeSlide: true}
			b.Terrain = body.Platforms
			b.Place(c.x, c.y)
			b.Move(0, 0, 0)
			b.Bounce(b.Resolve())

			checkNear(t, "y", b.Y, c.wantY, 1e-3)
			checkNear(t, "z", b.Z, c.wantZ, 0)
			checkNear(t, "the speed", float64(b.Velocity[1]), 5.43, 1e-3)
		})
	}
}

func TestOuterCornerIsSlidPast(t *testing.T) {
	b := body.Body{X: 6.95, Y: 3.95, Contact: true, OnWalkable: true, Terrain: body.Platforms}
	b.Velocity = mgl32.Vec3{6, 6, 0}
	b.Move(0, 0, 0)
	b.Bounce(b.Resolve())

	checkNear(t, "x", b.X, 7.131, 1e-3)
	checkNear(t, "y", b.Y, 3.95, 0)
	checkNear(t, "the speed toward the wall", float64(b.Velocity[1]), 5.43, 1e-3)
}
