package steering

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// Targets places, moves and chooses the things that the character can use, attack or cast at.
type Targets struct {
	deck    *deck.Deck
	notices *notice.Notices
	chosen  string
}

// NewTargets returns the targets of whatever run is on a deck.
func NewTargets(d *deck.Deck, notices *notice.Notices) *Targets {
	return &Targets{deck: d, notices: notices}
}

// Chosen is the name of the target that the action buttons are about. It is empty if the run has none.
func (t *Targets) Chosen() string {
	all := t.deck.Scenario().Targets
	switch {
	case len(all) == 0:
		return ""
	case indexOfTarget(all, t.chosen) >= 0:
		return t.chosen
	default:
		return all[0].Name
	}
}

// Choose has the action buttons be about a target.
func (t *Targets) Choose(name string) { t.chosen = name }

func indexOfTarget(targets []sim.Target, name string) int {
	return slices.IndexFunc(targets, func(target sim.Target) bool { return target.Name == name })
}

// AddAhead places a target some way ahead of the character, and further round for each that there is already.
func (t *Targets) AddAhead() {
	const metres, degreesApart = 5, 40
	const firstDegrees = 25 // any further right, and the order's panel would cover it in a small window
	frame := t.deck.World().Frame()
	degrees := float64(frame.Heading) + float64(firstDegrees+degreesApart*len(frame.Targets))
	east, north := exact.Clockwise(0, metres, degrees*math.Pi/180)
	t.Add(frame.Position.Vec2().Add(mgl32.Vec2{float32(east), float32(north)}))
}

// Add places a target, and chooses it.
func (t *Targets) Add(at mgl32.Vec2) {
	at = toDecimetres(at)
	target := sim.NewTarget(t.unusedName(), at[0], at[1])
	err := target.Validate()
	if len(t.deck.Scenario().Targets) == sim.MaxTargets {
		err = fmt.Errorf("a run may have %d targets at most", sim.MaxTargets)
	}
	if err != nil {
		t.notices.Fail(err)
		return
	}
	add := func(s *scenario.Scenario) { s.Targets = append(s.Targets, target) }
	t.deck.Edit(add, func() { t.chosen = target.Name })
}

func (t *Targets) unusedName() string {
	for number := 1; ; number++ {
		name := fmt.Sprint("dummy", number)
		isTaken := func(target sim.Target) bool { return strings.EqualFold(target.Name, name) }
		if !slices.ContainsFunc(t.deck.Scenario().Targets, isTaken) {
			return name
		}
	}
}

// toDecimetres keeps the script's lines short.
func toDecimetres(point mgl32.Vec2) mgl32.Vec2 {
	round := func(metres float32) float32 { return float32(math.Round(float64(metres)*10)/10) + 0 }
	return mgl32.Vec2{round(point[0]), round(point[1])}
}

// Move puts a target somewhere else. Once it has had a part in the run, it teleports there
// at the playhead, so that what has happened stays as it was. Until then, it starts there.
func (t *Targets) Move(name string, to mgl32.Vec2) {
	s := t.deck.Scenario()
	index := indexOfTarget(s.Targets, name)
	if index < 0 {
		return
	}
	to = toDecimetres(to)
	teleport := sim.Event{Verb: sim.TargetTeleports, Target: name, X: to[0], Y: to[1]}
	if err := teleport.Validate(); err != nil {
		t.notices.Fail(err)
		return
	}

	past := s.Events[:t.deck.Tape().EventsUpTo(t.deck.Tick())]
	hasHadPart := slices.ContainsFunc(past, func(e sim.Event) bool { return e.Target == name })
	if hasHadPart && t.deck.Tick() > 0 {
		t.deck.Insert(teleport, func(e sim.Event) bool { return e.Verb == sim.TargetTeleports && e.Target == name })
		return
	}
	t.deck.Edit(func(s *scenario.Scenario) {
		s.Targets[index].X = to[0]
		s.Targets[index].Y = to[1]
	}, nil)
}

// RemoveChosen takes the chosen target out of the run, with the events that are about it.
func (t *Targets) RemoveChosen() {
	name := t.Chosen()
	if name == "" {
		return
	}
	before := len(t.deck.Scenario().Events)
	t.deck.Edit(func(s *scenario.Scenario) { removeTarget(s, name) }, func() {
		if dropped := before - len(t.deck.Scenario().Events); dropped > 0 {
			t.notices.TellWithUndo(fmt.Sprintf("Removed %s, and %s about it.", name, report.Count(dropped, "event")))
		}
	})
}

func removeTarget(s *scenario.Scenario, name string) {
	s.Targets = slices.DeleteFunc(s.Targets, func(target sim.Target) bool { return target.Name == name })
	s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool { return e.Target == name && e.Verb != sim.Server })
	for i := range s.Events {
		if s.Events[i].Target == name {
			s.Events[i].Target = "" // the motion stays, and no longer sticks
		}
	}
}
