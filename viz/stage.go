package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// stage is one view of a scene, being drawn. Its pixels are those of the view before that is magnified.
type stage struct {
	*Picture
	*Scene            // whose Mover is the figure that the view is about
	player    *Figure // nil unless the view is one of several
	isLast    bool
	fullSpeed float64 // in m/s, of an arrow as long as capRadius

	toPixels   mgl32.Mat3 // from metres off the camera
	figureSize float64    // 1 at the default zoom, on a stage that is not small
}

// aim sets the stage up for its size, and a zoom as the user sees it.
func (s *stage) aim(seenZoom float64) {
	zoom := float32(s.Zoom)
	toMiddle := mgl32.Translate2D(float32(s.Width/2), float32(s.Height/2))
	s.toPixels = toMiddle.Mul3(mgl32.Scale2D(zoom, -zoom))
	s.figureSize = within(seenZoom/DefaultZoom, 0.7, 2.5) * shrinkage(s.Height)
}

// shrinkage is below 1 on a low stage, where a figure of the usual size would hide its own arrows.
func shrinkage(height float64) float64 {
	return min(max(height/300, 0.7), 1)
}

// isSmall reports whether the stage has so little room that its labels are all in small type.
func (s *stage) isSmall() bool {
	return shrinkage(s.Height) < 1 || s.Width < 200
}

// faintPlayer is the alpha of the player's figure in a copy's view.
const faintPlayer = 0.18

// draw goes from the bottom layer to the top.
func (s *stage) draw() {
	s.labelling.beginView()
	var buffer [mostVectors]vector
	vectors := s.vectors(buffer[:0])

	s.background(Paper)
	s.grid()
	s.origin()
	s.blocks()
	s.slope()
	s.marks()
	s.order()
	s.trails()
	s.capCircle()

	for i := range s.Targets {
		s.target(&s.Targets[i])
	}
	if s.isCopy() {
		s.avatar(s.player, faintPlayer)
	}
	for i := range s.Others {
		s.avatar(&s.Others[i], 0.55)
	}
	s.drawVectors(vectors)
	s.avatar(&s.Mover, 1)

	s.corners()
	s.tags(vectors)
}

// corners draws what has a fixed place. The page has its zoom in the last corner.
func (s *stage) corners() {
	const zoomWidth, zoomHeight = 150, 44
	if s.player != nil {
		s.viewName()
	}
	if !s.isCopy() {
		s.legend()
	}
	if s.isLast {
		s.labelling.avoidBox(box{left: s.Width - zoomWidth, top: s.Height - zoomHeight, right: s.Width, bottom: s.Height})
	}
}

// tags adds all the labels. The earlier ones get the best places, and on a crowded stage the last are left out.
// What is the same in every view is labelled in full only in the player's.
func (s *stage) tags(vectors []vector) {
	failsTurn := s.fails("turn_rate") && isSpinning(s.Mover.Frame)
	switch {
	case failsTurn:
		s.turnTag()
	case len(vectors) == 0 || !vectors[0].fails:
		s.failureRing()
	}
	s.vectorTags(vectors)
	if !failsTurn {
		s.turnTag()
	}
	s.notes()
	for i := range s.Others {
		s.nameTag(&s.Others[i])
	}
	for i := range s.Targets {
		s.targetTag(&s.Targets[i])
	}
	s.orderTags()
	s.clipTag()
	if s.isCopy() {
		s.playerTag()
	} else {
		s.scaleTags(vectors)
		s.blockTags()
		s.slopeTags()
	}
}

func (s *stage) pixel(east, north float32) (x, y float64) {
	camera := s.Cameras[s.Mover.Role]
	at := s.toPixels.Mul3x1(mgl32.Vec3{east - camera[0], north - camera[1], 1})
	return float64(at[0]), float64(at[1])
}

func (s *stage) moverPixel() (x, y float64) {
	return s.pixel(s.Mover.Position[0], s.Mover.Position[1])
}

// visible reports whether any of a figure at that pixel may show.
func (s *stage) visible(x, y float64) bool {
	const margin = 20
	return x > -margin && y > -margin && x < s.Width+margin && y < s.Height+margin
}

// grid has a line each metre, or each 5, 25… metres when those would be too close.
// The lines are thin rectangles, which a canvas paints faster than strokes.
func (s *stage) grid() {
	const leastGap = 10 // pixels
	power := max(math.Ceil(math.Log(leastGap/s.Zoom)/math.Log(5)), 0)
	gap := math.Pow(5, power) * s.Zoom

	originX, originY := s.pixel(0, 0)
	for n := math.Ceil(-originX / gap); originX+n*gap < s.Width; n++ {
		s.rect(gridPen(n), originX+n*gap-0.5, 0, 1, s.Height, 0)
	}
	for n := math.Ceil(-originY / gap); originY+n*gap < s.Height; n++ {
		s.rect(gridPen(n), 0, originY+n*gap-0.5, s.Width, 1, 0)
	}
}

func (s *stage) origin() {
	x, y := s.pixel(0, 0)
	s.circle(stroke(Muted, 1), x, y, 3)
}

// gridPen makes every fifth line from the origin stronger.
func gridPen(n float64) pen {
	if math.Mod(n, 5) == 0 {
		return pen{ink: Rule, alpha: 0.55}
	}
	return pen{ink: Rule, alpha: 0.25}
}

// marks draws rings, and fades those that are still to come.
func (s *stage) marks() {
	const most = 400 // on either side of now
	past := len(tape.UpTo(s.scenarioMarks, s.Mover.Frame.Tick, func(m *scenario.Mark) sim.Tick { return m.Tick }))
	for i := max(past-most, 0); i < min(past+most, len(s.scenarioMarks)); i++ {
		x, y := s.pixel(s.scenarioMarks[i].X, s.scenarioMarks[i].Y)
		if !s.visible(x, y) {
			continue
		}
		ring := stroke(Ghost, 1.5)
		if i >= past {
			ring.alpha = 0.35
		}
		s.circle(ring, x, y, 4)
	}
}

func (s *stage) trails() {
	ink := Forward
	if s.isCopy() {
		ink = s.Mover.Ink
	}
	s.trail(&s.Mover, stroke(ink, 2).faded(0.45))
	for i := range s.Others {
		s.trail(&s.Others[i], trailPen(&s.Others[i]))
	}
}

// trailPen is dotted for the server's copy, and dashed for any other figure but the mover.
func trailPen(f *Figure) pen {
	if f.Role == sim.ServerCopy {
		return stroke(f.Ink, 2.5).dashed(2)
	}
	return stroke(f.Ink, 1.5).dashed(4).faded(0.8)
}

func (s *stage) trail(f *Figure, pen pen) {
	const longest = 400 // points, so that drawing costs the same however long the run
	points := f.Trail[max(len(f.Trail)-longest, 0):]

	// Between two frames the figure is a little short of its last point, and the trail would stick out ahead.
	last := len(points) - 1
	if last > 0 && points[last].Tick == f.Frame.Tick && !points[last].Gap {
		points = points[:last]
	}

	s.line(pen)
	for _, point := range points {
		if point.Gap {
			s.line(pen)
		}
		s.lineTo(s.pixel(point.X, point.Y))
	}
	s.lineTo(s.pixel(f.Position[0], f.Position[1]))
}

// legendHeight is how far above the foot of the view the middle of the legend is, in pixels.
const legendHeight = 16

// legend is a bar as long as a round number of metres, and the compass point.
func (s *stage) legend() {
	left, leastLength := 12.0, 50.0 // pixels
	if s.isSmall() {
		left, leastLength = 5, 20
	}
	metres := roundStep(leastLength / s.Zoom)
	right := left + metres*s.Zoom
	y := s.Height - legendHeight
	s.line(stroke(Muted, 1), left, y-3, left, y+2, right, y+2, right, y-3)
	s.labelling.avoidBox(box{left: left, top: y - 3, right: right, bottom: y + 3})
	s.corner(Muted, small, right+6, y, brief(float32(metres))+" m · N ↑")
}

func (s *stage) blockBox(b *sim.Block) box {
	left, top := s.pixel(float32(b.West), float32(b.North))
	right, bottom := s.pixel(float32(b.East), float32(b.South))
	return box{left: left, top: top, right: right, bottom: bottom}
}

func (s *stage) blocks() {
	for i := range s.terrain {
		b := s.blockBox(&s.terrain[i])
		shade := fill(Muted).faded(0.07 + 0.08*s.terrain[i].Height) // higher is darker
		s.rect(shade, b.left, b.top, b.width(), b.bottom-b.top, 2)
		s.rect(stroke(Muted, 1).faded(0.6), b.left, b.top, b.width(), b.bottom-b.top, 2)
	}
}

// blockTags names each block within its outline, and points to those that are out of sight.
func (s *stage) blockTags() {
	for i := range s.terrain {
		b := &s.terrain[i]
		name := b.Name + " · " + brief(float32(b.Height)) + " m"
		l := label{id: labelID{kind: "block", of: name}, text: name, ink: Muted, font: small}

		shown := s.blockBox(b).clipped(s.whole())
		inside := l
		inside.x, inside.y, inside.gap, inside.direction = shown.left, shown.top, 6, toSouthEast
		inside.area = shown
		if shown.width() > 0 && shown.height() > small.lineHeight() && s.place(inside) {
			continue
		}

		nearest, metres := s.nearestPoint(b)
		l.x, l.y = s.pixel(nearest[0], nearest[1])
		l.text = b.Name
		if !s.inSight(l.x, l.y) && s.isNearestOfItsName(i) {
			s.pointTo(l.away(metres))
		}
	}
}

// nearestPoint is the part of a block that is nearest to the mover, and how far that is over the ground.
func (s *stage) nearestPoint(b *sim.Block) (point mgl32.Vec2, metres float32) {
	mover := s.Mover.Position.Vec2()
	point[0] = mgl32.Clamp(mover[0], float32(b.West), float32(b.East))
	point[1] = mgl32.Clamp(mover[1], float32(b.South), float32(b.North))
	return point, point.Sub(mover).Len()
}

// isNearestOfItsName lets a flight of steps have one pointer.
func (s *stage) isNearestOfItsName(block int) bool {
	nearest, least := block, float32(math.Inf(1))
	for i := range s.terrain {
		_, metres := s.nearestPoint(&s.terrain[i])
		if s.terrain[i].Name == s.terrain[block].Name && metres < least {
			nearest, least = i, metres
		}
	}
	return nearest == block
}

// edgeMargin is how far within the stage's edge a thing must be to count as seen, in pixels.
const edgeMargin = 4

// inSight reports whether a pixel is in the view.
func (s *stage) inSight(x, y float64) bool {
	return s.whole().holds(squareAround(x, y, edgeMargin))
}

// away adds a distance to a label.
func (l label) away(metres float32) label {
	l.text += " · " + Fixed(metres, 0) + " m away"
	return l
}

// pointTo labels something that is out of sight, at the last place on the way to it that can be seen.
func (s *stage) pointTo(l label) {
	way := segment{toX: l.x, toY: l.y}
	way.fromX, way.fromY = s.moverPixel()
	if !s.inSight(way.fromX, way.fromY) {
		way.fromX, way.fromY = s.Width/2, s.Height/2
	}
	share, _ := way.within(s.whole())

	l.id.of += " away"
	l.x, l.y = way.at(share)
	l.direction = way.direction() + math.Pi
	l.gap = 10
	l.points = true
	s.place(l)
}

// HeldText says what a value of [sim.Frame.HeldBy] does to the body.
func HeldText(heldBy string) string {
	switch heldBy {
	case sim.HeldByLedge:
		return "held at a ledge (edge-slide is on)"
	case sim.HeldByWall:
		return "blocked by a wall"
	default:
		return "slowed by the " + heldBy
	}
}

// notes says, beside the avatar, why it does not move as its arrows or its order would have it.
func (s *stage) notes() {
	frame := s.Mover.Frame
	if frame.HeldBy != "" {
		s.note(Bad, bold, HeldText(frame.HeldBy))
	}

	_, isTurning := wantedHeading(frame)
	switch {
	case frame.MoveTo.Type != 0 && s.Mover.order.WaitsForFloor:
		s.note(Text, normal, "the order waits for the floor")
	case isTurning && s.Mover.order.WaitsForQueue:
		s.note(Turn, normal, "waits for pending_motions")
	case frame.StuckTo != sim.NoTarget && frame.StuckTo != "":
		s.note(Text, normal, "stuck for "+Fixed(s.Mover.order.StickSeconds, 1)+" s more")
	}
}

func (s *stage) note(ink Ink, f font, text string) {
	l := s.beside(&s.Mover, toEast, labelID{kind: "note", of: Palette[ink].Name})
	l.text, l.ink, l.font = text, ink, f
	s.place(l)
}
