package imported

import (
	"math"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/wire"
)

// The game's world is 49 km wide, and a scenario's stage only 20 km. So after a far teleport,
// the part of the world around the landing is shown near the origin.

// site is a part of the world, and where it lies on the stage. The first is around the origin.
type site struct {
	centre wire.Position
	x, y   float64 // metres; the centre's place on the stage
}

// Start puts the origin at the player's first position, which thereby faces north.
func (b *Builder) Start(origin wire.Position) {
	b.Origin = origin
	b.site = site{centre: origin}
	b.sites = []site{b.site}
}

// PoseAt is any position on the stage, such as a target's. It has only the place and the heading.
func (b *Builder) PoseAt(at *wire.Position) Pose {
	return b.poseIn(b.nearestSite(at), at)
}

func (b *Builder) poseIn(s site, at *wire.Position) Pose {
	east, north, up := at.Stage()
	centreEast, centreNorth, _ := s.centre.Stage()
	_, _, originUp := b.Origin.Stage()
	x, y := exact.Clockwise(east-centreEast, north-centreNorth, -b.Origin.Heading())
	degrees := (at.Heading() - b.Origin.Heading()) * 180 / math.Pi
	return Pose{X: s.x + x, Y: s.y + y, Z: up - originUp, Heading: math.Mod(degrees+360, 360)}
}

func (b *Builder) nearestSite(at *wire.Position) site {
	nearest := b.site
	for _, s := range b.sites {
		if Distance(at, &s.centre) < Distance(at, &nearest.centre) {
			nearest = s
		}
	}
	return nearest
}

// land chooses the site in which the player goes on after a teleport.
func (b *Builder) land(at *wire.Position) {
	const (
		farthest = 5000 // metres from a site's centre; it leaves room to run on
		apart    = 100  // metres between the sites' centres on the stage
		inRow    = 20   // sites; the square of this is more than the world has room for
	)
	b.site = b.nearestSite(at)
	count := len(b.sites)
	if Distance(at, &b.site.centre) > farthest && count < inRow*inRow {
		b.site = site{centre: *at, x: float64(count % inRow * apart), y: float64(count / inRow * apart)}
		b.sites = append(b.sites, b.site)
	}
}

// Distance is level, and in metres.
func Distance(a, b *wire.Position) float64 {
	ax, ay, _ := a.Stage()
	bx, by, _ := b.Stage()
	return exact.Hypot(ax-bx, ay-by, 0)
}
