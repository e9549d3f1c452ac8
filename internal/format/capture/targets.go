package capture

import (
	"fmt"
	"math"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// longestWalk is the most time that a target takes from one reported place to the next.
// The server reports a moving object about once a second, so after a longer silence it was standing for most of it.
const longestWalk = 2 * sim.Second

// sighting is the server's word on where an object is.
type sighting struct {
	tick      sim.Tick // 0 if it came before the stretch
	position  wire.Position
	teleports uint16 // the object's stamp, which changes with each
}

// object is something else in the captured world.
type object struct {
	name      string     // empty until an order makes it a target
	sightings []sighting // until then, only the latest
}

// sight notes the place that an UpdatePosition gives its object, or that a MoveToObject gives its target.
func (im *importer) sight(m *wire.Message) {
	id := m.Object
	if m.Kind == wire.UpdateMotion {
		id = m.Target
	}
	seen := sighting{tick: im.Tick, position: m.Position, teleports: m.Stamps.Teleport}

	o := im.objects[id]
	if o == nil {
		im.objects[id] = &object{sightings: []sighting{seen}}
		return
	}
	if m.Kind == wire.UpdateMotion { // it has no stamp of the target's
		seen.teleports = o.sightings[len(o.sightings)-1].teleports
	}
	if o.name == "" {
		o.sightings = o.sightings[:0]
	}
	o.sightings = append(o.sightings, seen)
}

// targetFor returns the name of an object's target, which it declares if need be.
// The name is empty if the object's place is not known, or if the scenario has no room for it.
func (im *importer) targetFor(id uint32) string {
	o := im.objects[id]
	if o == nil || id == im.player {
		return ""
	}
	if o.name != "" || len(im.Targets) == sim.MaxTargets {
		return o.name
	}

	east, north := im.onStage(&o.sightings[0].position)
	target := sim.NewTarget(fmt.Sprint("object-", len(im.Targets)+1), east, north)
	if target.Validate() != nil {
		return ""
	}
	o.name = target.Name
	im.Targets = append(im.Targets, target)
	im.targeted = append(im.targeted, o)
	return o.name
}

// moveTargets has each target reach each of its reported places at the time of the report.
func (im *importer) moveTargets() {
	for i, o := range im.targeted {
		w := walker{name: o.name, east: float64(im.Targets[i].X), north: float64(im.Targets[i].Y)}
		w.tick = o.sightings[0].tick
		for j, seen := range o.sightings[1:] {
			east, north := im.onStage(&seen.position)
			teleported := seen.teleports != o.sightings[j].teleports
			w.reach(seen.tick, east, north, teleported)
		}
		w.setVelocity(0, 0)

		// A target's events go first, so that an order in the same tick finds it in its place.
		im.Events = append(w.events, im.Events...)
	}
}

// walker writes the events that take one target from place to place.
type walker struct {
	name   string
	events []sim.Event

	tick        sim.Tick
	east, north float64    // metres; where the events have put it by then
	velocity    [2]float32 // m/s east and north
}

// reach brings the target to a place by a tick. It teleports there if it cannot walk.
func (w *walker) reach(tick sim.Tick, east, north float32, teleported bool) {
	const leastMove = 0.03 // metres; less than this is rounding
	eastward := float64(east) - w.east
	northward := float64(north) - w.north
	if math.Abs(eastward) < leastMove && math.Abs(northward) < leastMove {
		w.waitUntil(tick)
		return
	}

	w.waitUntil(tick - longestWalk)
	seconds := (tick - w.tick).Seconds()
	speedEast := imported.ToCentimetre(eastward / seconds)
	speedNorth := imported.ToCentimetre(northward / seconds)
	walk := sim.Event{Verb: sim.TargetMoves, X: speedEast, Y: speedNorth}
	if teleported || walk.Validate() != nil {
		w.waitUntil(tick)
		w.teleport(east, north)
		return
	}

	w.setVelocity(speedEast, speedNorth)
	w.east += float64(float64(speedEast) * seconds)
	w.north += float64(float64(speedNorth) * seconds)
	w.tick = tick
}

// waitUntil stands still until a tick, unless that has passed.
func (w *walker) waitUntil(tick sim.Tick) {
	if tick > w.tick {
		w.setVelocity(0, 0)
		w.tick = tick
	}
}

func (w *walker) setVelocity(east, north float32) {
	if w.velocity != [2]float32{east, north} {
		w.velocity = [2]float32{east, north}
		w.events = append(w.events, sim.Event{Tick: w.tick, Verb: sim.TargetMoves, Target: w.name, X: east, Y: north})
	}
}

func (w *walker) teleport(east, north float32) {
	event := sim.Event{Tick: w.tick, Verb: sim.TargetTeleports, Target: w.name, X: east, Y: north}
	if event.Validate() != nil {
		return
	}
	w.events = append(w.events, event)
	w.east = float64(east)
	w.north = float64(north)
}
