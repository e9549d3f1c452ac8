// Package stage is the view from above: its camera, the figures on it, and dragging on it.
package stage

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// The limits of the zoom, in pixels to a metre.
const (
	minZoom = 2
	maxZoom = 160
)

// Stage is the camera, and what it takes to draw between two ticks.
type Stage struct {
	deck          *deck.Deck
	targets       *steering.Targets
	drag          *targetDrag // nil unless a target is held
	turn          *turnDrag   // nil unless the right button is
	zoom          float64     // pixels to a metre
	reducedMotion bool
	cameras       [3]mgl32.Vec2 // by role
	launchAsked   bool
	overlaid      bool

	scene   *viz.Scene
	setting Setting
	glides  []glide // the mover's, then the other figures'

	drawn         viz.Scene // as it was last drawn, in a picture of this size
	width, height float64
}

// Setting is what the rest of the page asks of the stage.
type Setting struct {
	Presenting bool
	LessonText string          // of the open step or exercise
	Failure    scenario.Expect // the one that is being read, if any
}

// New returns a stage at the usual zoom.
func New(d *deck.Deck, targets *steering.Targets) *Stage {
	return &Stage{deck: d, targets: targets, zoom: viz.DefaultZoom, drawn: viz.Scene{Zoom: viz.DefaultZoom}}
}

// Reset is called when another run is opened.
func (s *Stage) Reset() { s.drag = nil }

// ZoomBy scales the stage.
func (s *Stage) ZoomBy(factor float64) {
	s.zoom = min(max(s.zoom*factor, minZoom), maxZoom)
}

// SetReducedMotion has the camera stand still, and cut when the avatar nears the edge.
func (s *Stage) SetReducedMotion(reduced bool) { s.reducedMotion = reduced }

// ToggleLaunch asks for the launch's arrow, its cap and the side view at all times, or takes that back.
func (s *Stage) ToggleLaunch() { s.launchAsked = !s.launchAsked }

// LaunchAsked reports whether ToggleLaunch is on.
func (s *Stage) LaunchAsked() bool { return s.launchAsked }

// ShowsSide reports whether the side view has something to add: in a charge or a jump, on a slope, on request, or for a lesson.
func (s *Stage) ShowsSide() bool {
	isJumping := s.scene != nil && s.scene.Mover.IsJumping()
	// Captured play, which has marks, changes its slope too often for the view to come and go with it.
	isOnSlope := s.scene != nil && s.scene.Mover.IsOnSlope() && len(s.deck.Scenario().Marks) == 0
	return isJumping || isOnSlope || s.launchAsked || strings.Contains(s.setting.LessonText, "side view")
}

// HasSeveralViews reports whether the run has the server's copy or a watcher.
func (s *Stage) HasSeveralViews() bool { return s.scene != nil && s.scene.HasSeveralViews() }

// ToggleOverlay lays the views over one another, or puts them side by side again.
func (s *Stage) ToggleOverlay() { s.overlaid = !s.overlaid }

// Overlaid reports whether ToggleOverlay is on.
func (s *Stage) Overlaid() bool { return s.overlaid }

// Place sets up the scene at the playhead, with some more figures.
func (s *Stage) Place(others []viz.Figure, setting Setting) {
	s.scene = viz.SceneAt(s.deck.Tape(), s.deck.Tick())
	s.scene.Others = append(s.scene.Others, others...)
	s.scene.Chosen = s.targets.Chosen()
	s.scene.Overlaid = s.overlaid
	s.scene.ShowsLaunch = s.launchAsked || speaksOfLaunch(setting.LessonText)
	if failure := setting.Failure; failure.Field != "" && failure.Tick == s.deck.Tick() {
		s.scene.Mark(failure.Check(s.scene.Mover.Frame))
	}
	s.showDrag()
	s.setting = setting
	for len(s.glides) <= len(s.scene.Others) {
		s.glides = append(s.glides, glide{})
	}
}

func speaksOfLaunch(text string) bool {
	for _, words := range [...]string{"launch", "the cap", "`cap`", "dashed circle"} {
		if strings.Contains(text, words) {
			return true
		}
	}
	return false
}

// DrawSide draws the side view of what Place has set up.
func (s *Stage) DrawSide(picture *viz.Picture) {
	viz.Side(picture, s.deck.Tape(), &s.scene.Mover)
}

// Draw draws what Place has set up, part of the way to the next tick.
func (s *Stage) Draw(picture *viz.Picture) {
	scene := *s.scene
	scene.Others = slices.Clone(scene.Others)
	if s.deck.Running() {
		tick := s.deck.Tick()
		fraction := float32(s.deck.Fraction())
		s.glides[0].smooth(&scene.Mover, tick, fraction)
		for i := range scene.Others {
			s.glides[i+1].smooth(&scene.Others[i], tick, fraction)
		}
		scene.Targets = glideTargets(scene.Targets, fraction)
	}

	room := min(picture.Width, picture.Height)
	if scene.HasSeveralViews() && !scene.Overlaid {
		room /= 2
	}
	s.follow(&scene.Mover, room)
	for i := range scene.Others {
		if scene.Others[i].Role != sim.Mover {
			s.follow(&scene.Others[i], room)
		}
	}
	scene.Cameras = s.cameras
	scene.Zoom = s.zoom
	if s.setting.Presenting {
		scene.Magnify = projectorScale(picture.Height)
	}
	s.drawn, s.width, s.height = scene, picture.Width, picture.Height
	scene.Draw(picture)
}

// follow moves the camera of a figure's view, which is about so many pixels across.
func (s *Stage) follow(figure *viz.Figure, room float64) {
	camera := &s.cameras[figure.Role]
	pixelsFromCentre := float64(figure.Position.Vec2().Sub(*camera).Len()) * s.zoom
	if pixelsFromCentre > room/4 || !s.reducedMotion {
		*camera = figure.Position.Vec2()
	}
}

// projectorScale is how much larger the stage's type and figures are in a talk. A low stage has less room for that.
func projectorScale(stageHeight float64) float64 {
	const usualHeight = 330
	return min(max(stageHeight/usualHeight, 1), 2.2)
}
