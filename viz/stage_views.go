package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
)

// view is the part of a picture that shows the stage as one party has it.
type view struct {
	figure *Figure
	room   box
	zoom   float64 // pixels to a metre
}

var viewNames = [...]struct{ full, short string }{
	sim.Mover:      {"The player", "Player"},
	sim.ServerCopy: {"The server's copy", "Server"},
	sim.Remote:     {"Another player sees", "Other player"},
}

// HasSeveralViews reports whether the server or a watcher has a copy of the mover.
func (s *Scene) HasSeveralViews() bool {
	return s.Mover.Frame.Observer != nil || s.Mover.Frame.ServerCopy != nil
}

// views divides a picture along its longer side. They are in the order in which a message travels.
func (s *Scene) views(width, height float64) []view {
	const roomyWidth = 260 // pixels; a narrower view is zoomed out, to show enough of the ground
	views := append(make([]view, 0, len(viewNames)), view{figure: &s.Mover})
	for _, role := range [...]sim.Role{sim.ServerCopy, sim.Remote} {
		if figure := s.figureOf(role); figure != nil && !s.Overlaid {
			views = append(views, view{figure: figure})
		}
	}

	edge := func(i int, length float64) float64 {
		if i == len(views) {
			return length
		}
		return math.Round(length * float64(i) / float64(len(views)))
	}
	for i := range views {
		v := &views[i]
		v.room = box{left: edge(i, width), right: edge(i+1, width), bottom: height}
		if height > width {
			v.room = box{top: edge(i, height), right: width, bottom: edge(i+1, height)}
		}
		v.zoom = s.Zoom * within(views[0].room.width()/roomyWidth, 0.5, 1)
	}
	return views
}

// figureOf is nil for a party that the run does not have.
func (s *Scene) figureOf(role sim.Role) *Figure {
	if role == sim.Mover {
		return &s.Mover
	}
	for i := range s.Others {
		if s.Others[i].Role == role {
			return &s.Others[i]
		}
	}
	return nil
}

// Ground is the place, in metres from the origin, under a pixel of a picture of that size. It also gives the zoom there.
func (s *Scene) Ground(width, height, x, y float64) (place mgl32.Vec2, zoom float64) {
	views := s.views(width, height)
	v := views[0]
	for _, next := range views[1:] {
		if width >= height && x >= next.room.left || height > width && y >= next.room.top {
			v = next
		}
	}
	east := (x - (v.room.left+v.room.right)/2) / v.zoom
	north := ((v.room.top+v.room.bottom)/2 - y) / v.zoom
	return s.Cameras[v.figure.Role].Add(mgl32.Vec2{float32(east), float32(north)}), v.zoom
}

// Draw adds the scene to a picture.
func (s *Scene) Draw(p *Picture) {
	width, height := p.Width, p.Height
	views := s.views(width, height)
	p.labelling.begin(s.Mover.Frame.Tick, views[0].room, s.Zoom)
	factor := s.magnification(width, height, views[0].room.width())

	// The arrows of all the views have one scale, so that they can be compared.
	fullSpeed := 0.0
	for _, v := range views {
		fullSpeed = max(fullSpeed, fullSpeedOf(v.figure.Frame))
	}

	for i, v := range views {
		seen := s.seenIn(v, len(views) > 1)
		seen.Zoom = v.zoom / factor
		drawing := stage{Picture: p, Scene: &seen, fullSpeed: fullSpeed, isLast: i == len(views)-1}
		if len(views) > 1 {
			drawing.player = &s.Mover
			p.add(ViewShape, pen{}, v.room.left, v.room.top, v.room.width(), v.room.height())
		}
		p.Width, p.Height = v.room.width(), v.room.height()
		p.drawEnlarged(factor, func() {
			drawing.aim(v.zoom)
			drawing.draw()
		})
		if v.room.left > 0 {
			p.rect(fill(Muted).faded(0.6), 0, 0, 1, p.Height, 0)
		}
		if v.room.top > 0 {
			p.rect(fill(Muted).faded(0.6), 0, 0, p.Width, 1, 0)
		}
	}
	p.Width, p.Height = width, height
}

// seenIn is the scene with a view's own figure as its mover. Ghosts are versions of the player, and stay with it.
func (s *Scene) seenIn(v view, isSplit bool) Scene {
	seen := *s
	if !isSplit {
		return seen
	}
	seen.Mover = *v.figure
	seen.Others = nil
	for i := range s.Others {
		if s.Others[i].Role == sim.Mover && v.figure.Role == sim.Mover {
			seen.Others = append(seen.Others, s.Others[i])
		}
	}
	return seen
}

// magnification is how many times their usual size the type, the strokes and the figures are drawn.
func (s *Scene) magnification(width, height, viewWidth float64) float64 {
	const (
		usualWidth, usualHeight = 1000, 560
		leastWidth, leastHeight = 480, 300 // what must be left to draw in
		leastViewWidth          = 160
		step                    = 0.125 // so that there are few sizes of type
	)
	factor := max(min(width/usualWidth, height/usualHeight), s.Magnify)
	factor = min(factor, width/leastWidth, height/leastHeight, viewWidth/leastViewWidth)
	return max(math.Floor(factor/step)*step, 1)
}

// isCopy reports whether this is the view of the server or the watcher.
func (s *stage) isCopy() bool { return s.Mover.Role != sim.Mover }

// viewName heads one of several views, and says how far a copy is from the player.
func (s *stage) viewName() {
	name, detail, margin := font{size: 13, bold: true}, normal, 12.0
	from := " m from the player"
	if s.isSmall() {
		name, detail, margin = smallBold, small, 5
	}
	if detail.width("00.0"+from) > s.Width-margin {
		from = " m away"
	}

	title := viewNames[s.Mover.Role].full
	if name.labelWidth(viewNames[sim.Remote].full) > s.Width-margin {
		title = viewNames[s.Mover.Role].short
	}

	y := margin + name.lineHeight()/2
	s.corner(s.Mover.Ink, name, margin, y, title)
	if s.isCopy() {
		metres := s.Mover.Frame.Position.Sub(s.player.Frame.Position).Len()
		s.corner(s.Mover.Ink, detail, margin, y+name.lineHeight()+1, Fixed(metres, 1)+from)
	}
}

// corner writes words that have a fixed place, which the labels then avoid.
func (s *stage) corner(ink Ink, f font, left, middle float64, text string) {
	room := box{left: left, top: middle - f.size/2, right: left + f.labelWidth(text), bottom: middle + f.size/2}.grown(2)
	s.rect(fill(Paper).faded(0.8), room.left, room.top, room.width(), room.height(), 0)
	s.text(ink, f, alignLeft, left, middle, text)
	s.labelling.avoidBox(room)
}

// playerTag points from a copy's view to a player who is out of sight. The view's name gives the distance.
func (s *stage) playerTag() {
	l := label{id: labelID{kind: "player"}, text: "player", ink: Muted, font: normal}
	l.x, l.y = s.pixel(s.player.Position[0], s.player.Position[1])
	if !s.inSight(l.x, l.y) {
		s.pointTo(l)
	}
}
