package viz

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// stage is a scene being drawn. Its pixels are those of the picture before that is magnified.
type stage struct {
	*Picture
	*Scene
	view       mgl32.Mat3 // from metres off the camera to pixels
	figureSize float64    // 1 at the default zoom, on a stage that is not small
}

// Draw adds the scene to a picture.
func (s *Scene) Draw(p *Picture) {
	factor := s.magnification(p.Width, p.Height)
	p.drawEnlarged(factor, func() { s.drawReduced(p, factor) })
}

// drawReduced draws the scene on a picture that will then be enlarged by a factor.
func (s *Scene) drawReduced(p *Picture, factor float64) {
	p.labelling.begin(box{right: p.Width, bottom: p.Height}, s.Mover.Frame.Tick)
	for _, cover := range p.covered {
		p.labelling.covered = append(p.labelling.covered, cover.scaled(1/factor))
	}

	reduced := *s
	reduced.Zoom /= factor
	zoom := float32(reduced.Zoom)
	toMiddle := mgl32.Translate2D(float32(p.Width/2), float32(p.Height/2))
	stage{
		Picture:    p,
		Scene:      &reduced,
		view:       toMiddle.Mul3(mgl32.Scale2D(zoom, -zoom)),
		figureSize: min(max(s.Zoom/DefaultZoom, 0.7), 2.5) * shrinkage(p.Height),
	}.draw()
}

// magnification is how many times their usual size the type, the strokes and the figures are drawn.
func (s *Scene) magnification(width, height float64) float64 {
	const (
		usualWidth, usualHeight = 1000, 560
		leastWidth, leastHeight = 480, 300 // what must be left to draw in
		step                    = 0.125    // so that there are few sizes of type
	)
	factor := max(min(width/usualWidth, height/usualHeight), s.Magnify)
	factor = min(factor, width/leastWidth, height/leastHeight)
	return max(math.Floor(factor/step)*step, 1)
}

// shrinkage is below 1 on a low stage, where a figure of the usual size would hide its own arrows.
func shrinkage(height float64) float64 {
	return min(max(height/300, 0.7), 1)
}

// isSmall reports whether the stage has so little room that its labels are all in small type.
func (s stage) isSmall() bool {
	return shrinkage(s.Height) < 1 || s.Width < 450
}

// draw goes from the bottom layer to the top.
func (s stage) draw() {
	s.background(Paper)
	s.grid()

	faint := len(s.shapes)
	s.origin()
	s.blocks()
	s.marks()
	s.order()
	s.trail(&s.Mover, stroke(Forward, 2).faded(0.45))
	for i := range s.Others {
		s.trail(&s.Others[i], trailPen(&s.Others[i]))
	}
	arrows := s.arrows()
	s.capCircle(arrows)
	s.labelling.faint.addShapes(s.Picture, faint)

	solid := len(s.shapes)
	for i := range s.Targets {
		s.target(&s.Targets[i])
	}
	for i := range s.Others {
		s.avatar(&s.Others[i])
	}
	s.vectors(arrows)
	s.avatar(&s.Mover)
	s.legend()
	s.labelling.solid.addShapes(s.Picture, solid)

	s.tags(arrows)
}

// tags adds all the labels. The earlier ones get the best places, and on a crowded stage the last are left out.
func (s stage) tags(a arrows) {
	s.vectorTags(a)
	s.notes()
	for i := range s.Others {
		s.nameTag(&s.Others[i])
	}
	for i := range s.Targets {
		s.targetTag(&s.Targets[i])
	}
	s.orderTags()
	s.clipTag()
	s.scaleTags(a)
	s.blockTags()
}

func (s stage) pixel(east, north float32) (x, y float64) {
	at := s.view.Mul3x1(mgl32.Vec3{east - s.Camera[0], north - s.Camera[1], 1})
	return float64(at[0]), float64(at[1])
}

func (s stage) moverPixel() (x, y float64) {
	return s.pixel(s.Mover.Position[0], s.Mover.Position[1])
}

// visible reports whether any of a figure at that pixel may show.
func (s stage) visible(x, y float64) bool {
	const margin = 20
	return x > -margin && y > -margin && x < s.Width+margin && y < s.Height+margin
}

// grid has a line each metre, or each 5, 25… metres when those would be too close.
// The lines are thin rectangles, which a canvas paints faster than strokes.
func (s stage) grid() {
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

func (s stage) origin() {
	x, y := s.pixel(0, 0)
	s.circle(stroke(Muted, 1), x, y, 3)
}

// gridPen makes every fifth line from the origin stronger.
func gridPen(n float64) pen {
	if math.Mod(n, 5) == 0 {
		return pen{ink: Rule, alpha: 0.8}
	}
	return pen{ink: Rule, alpha: 0.3}
}

// marks draws rings, and fades those that are still to come.
func (s stage) marks() {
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

// trailPen is dotted for the server's copy, and dashed for any other figure but the mover.
func trailPen(f *Figure) pen {
	if f.role == sim.ServerCopy {
		return stroke(f.Ink, 2.5).dashed(2)
	}
	return stroke(f.Ink, 1.5).dashed(4).faded(0.8)
}

func (s stage) trail(f *Figure, pen pen) {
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

// scaleBar is as long as a round number of metres.
func (s stage) scaleBar() box {
	leastLength := 70.0 // pixels
	if s.isSmall() {
		leastLength = 25
	}
	right := s.Width - 52
	return box{left: right - roundStep(leastLength/s.Zoom)*s.Zoom, top: 22, right: right, bottom: 27}
}

// legend is the compass point and the scale bar.
func (s stage) legend() {
	bar := s.scaleBar()
	s.text(Muted, normal, alignRight, s.Width-12, 20, "N ↑")
	s.line(stroke(Muted, 1), bar.left, bar.top, bar.left, bar.bottom, bar.right, bar.bottom, bar.right, bar.top)
	s.text(Muted, small, alignCentre, (bar.left+bar.right)/2, 17, brief(float32(bar.width()/s.Zoom))+" m")
}

func (s stage) blockBox(b *sim.Block) box {
	left, top := s.pixel(float32(b.West), float32(b.North))
	right, bottom := s.pixel(float32(b.East), float32(b.South))
	return box{left: left, top: top, right: right, bottom: bottom}
}

func (s stage) blocks() {
	for i := range s.terrain {
		b := s.blockBox(&s.terrain[i])
		shade := fill(Muted).faded(0.07 + 0.08*s.terrain[i].Height) // higher is darker
		s.rect(shade, b.left, b.top, b.width(), b.bottom-b.top, 2)
		s.rect(stroke(Muted, 1).faded(0.6), b.left, b.top, b.width(), b.bottom-b.top, 2)
	}
}

// blockTags names each block within its outline, and points to those that are out of sight.
func (s stage) blockTags() {
	for i := range s.terrain {
		b := &s.terrain[i]
		name := b.Name + " · " + brief(float32(b.Height)) + " m"
		l := label{id: labelID{kind: "block", of: name}, text: name, ink: Muted, font: small}

		shown := s.blockBox(b).clipped(s.labelling.bounds)
		inside := l
		inside.x, inside.y, inside.gap, inside.direction = shown.left, shown.top, 8, toSouthEast
		inside.area = shown
		if shown.width() > 0 && shown.bottom > shown.top && s.place(inside) {
			continue
		}

		nearest, metres := s.nearestPoint(b)
		l.x, l.y = s.pixel(nearest[0], nearest[1])
		l.text = b.Name
		if !s.inSight(l.x, l.y) && s.isNearestOfItsName(i) {
			s.pointTo(l, metres)
		}
	}
}

// nearestPoint is the part of a block that is nearest to the mover, and how far that is over the ground.
func (s stage) nearestPoint(b *sim.Block) (point mgl32.Vec2, metres float32) {
	mover := s.Mover.Position.Vec2()
	point[0] = mgl32.Clamp(mover[0], float32(b.West), float32(b.East))
	point[1] = mgl32.Clamp(mover[1], float32(b.South), float32(b.North))
	return point, point.Sub(mover).Len()
}

// isNearestOfItsName lets a flight of steps have one pointer.
func (s stage) isNearestOfItsName(block int) bool {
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

// inSight reports whether a pixel is on the stage, and not beneath one of the page's controls.
func (s stage) inSight(x, y float64) bool {
	around := squareAround(x, y, edgeMargin)
	return s.labelling.bounds.holds(around) && !slices.ContainsFunc(s.labelling.covered, around.overlaps)
}

// pointTo labels something that is out of sight, at the last place on the way to it that can be seen.
func (s stage) pointTo(l label, metres float32) {
	way := segment{toX: l.x, toY: l.y}
	way.fromX, way.fromY = s.moverPixel()
	if !s.inSight(way.fromX, way.fromY) {
		way.fromX, way.fromY = s.Width/2, s.Height/2
	}

	_, share, _ := way.within(s.labelling.bounds)
	for _, cover := range s.labelling.covered {
		if enters, _, meets := way.within(cover); meets {
			share = min(share, enters)
		}
	}

	l.id.of += " away"
	l.text += " · " + Fixed(metres, 0) + " m away"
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
func (s stage) notes() {
	frame := s.Mover.Frame
	if frame.HeldBy != "" {
		s.note(Bad, bold, HeldText(frame.HeldBy))
	}

	_, isTurning := wantedHeading(frame)
	switch {
	case frame.MoveTo.Type != 0 && s.moverOrder.WaitsForFloor:
		s.note(Text, normal, "the order waits for the floor")
	case isTurning && s.moverOrder.WaitsForQueue:
		s.note(Turn, normal, "waits for pending_motions")
	case frame.StuckTo != sim.NoTarget && frame.StuckTo != "":
		s.note(Text, normal, "stuck for "+Fixed(s.moverOrder.StickSeconds, 1)+" s more")
	}
}

func (s stage) note(ink Ink, f font, text string) {
	l := s.beside(&s.Mover, toEast, labelID{kind: "note", of: Palette[ink].Name})
	l.text, l.ink, l.font = text, ink, f
	s.place(l)
}
