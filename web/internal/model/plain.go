package model

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

// wording says a field's value in plain words.
type wording struct {
	path    string // N stands for a place in a list
	subject string // the words before the value; N stands for that place, as an ordinal
	unit    string

	// The words for a number's sign, or for true and false.
	positive, negative string
}

var wordings = []wording{
	{"position.x", "the character is", " m", "east of the origin", "west of the origin"},
	{"position.y", "the character is", " m", "north of the origin", "south of the origin"},
	{"position.z", "the character's height is", " m", "", ""},
	{"position.length", "the character's distance from the origin is", " m", "", ""},
	{"heading", "the character's heading is", "°", "", ""},
	{"turn_rate", "the character turns at", "°/s", "to the right", "to the left"},
	{"grounded", "the character is", "", "on the ground", "in the air"},
	{"ground_velocity.x", "the character moves at", " m/s", "to the right", "to the left"},
	{"ground_velocity.y", "the character moves at", " m/s", "forward", "backward"},
	{"ground_velocity.length", "the character's speed on the ground is", " m/s", "", ""},
	{"state_velocity.x", "a jump would carry the character at", " m/s", "to the right", "to the left"},
	{"state_velocity.y", "a jump would carry the character at", " m/s", "forward", "backward"},
	{"state_velocity.length", "a jump would carry the character at", " m/s", "", ""},
	{"physics_velocity.x", "the character flies at", " m/s", "east", "west"},
	{"physics_velocity.y", "the character flies at", " m/s", "north", "south"},
	{"physics_velocity.z", "the character flies at", " m/s", "up", "down"},
	{"physics_velocity.length", "the character flies at", " m/s", "", ""},
	{"max_speed", "the cap on a jump's speed is", " m/s", "", ""},
	{"standing_longjump", "a standing long jump is", "", "being charged", "not being charged"},
	{"autorun", "autorun is", "", "on", "off"},
	{"stuck_to", "the character sticks to", "", "", ""},
	{"held_by", "what holds the character back is", "", "", ""},
	{"raw.style", "the stance that is asked for is", "", "", ""},
	{"raw.forward", "the forward motion that is asked for is", "", "", ""},
	{"raw.sidestep", "the sidestep that is asked for is", "", "", ""},
	{"raw.turn", "the turn that is asked for is", "", "", ""},
	{"interp.style", "the character's stance is", "", "", ""},
	{"interp.forward", "the character's forward motion is", "", "", ""},
	{"interp.sidestep", "the character's sidestep is", "", "", ""},
	{"interp.turn", "the character's turn is", "", "", ""},
	{"interp.actions.count", "the number of actions under way is", "", "", ""},
	{"interp.actions.N.motion", "the N action under way is", "", "", ""},
	{"pending_motions.count", "the number of motions in the queue is", "", "", ""},
	{"pending_motions.N.motion", "the N motion in the queue is", "", "", ""},
	{"move_to.command", "the order's motion is", "", "", ""},
	{"move_to.distance", "the distance to the order's goal is", " m", "", ""},
	{"refusals.count", "the number of refused requests is", "", "", ""},
	{"refusals.N.code", "the N refusal is", "", "", ""},
	{"sent.count", "the number of messages sent is", "", "", ""},
	{"sent.N.kind", "the N message sent is", "", "", ""},
}

// spelledOut makes words of the path of a field that has no wording of its own.
var spelledOut = strings.NewReplacer("interp.", "interpreted ", "move_to.", "order's ", "_", " ", ".", " ")

// wordingOf finds the words for a path within one actor's part of a frame.
func wordingOf(path string) wording {
	parts := strings.Split(path, ".")
	place := 0
	for i, part := range parts {
		if number, err := strconv.Atoi(part); err == nil {
			place = number
			parts[i] = "N"
		}
	}
	general := strings.Join(parts, ".")
	for _, w := range wordings {
		if w.path == general {
			w.subject = strings.Replace(w.subject, "N", ordinal(place), 1)
			return w
		}
	}
	return wording{subject: "the " + spelledOut.Replace(path) + " is"}
}

// ordinal names a place that is counted from 0.
func ordinal(place int) string {
	if names := [...]string{"first", "second", "third"}; place < len(names) {
		return names[place]
	}
	return "number " + strconv.Itoa(place+1)
}

// plainField is a field of any actor, with its words.
type plainField struct {
	*field.Field
	wording
	role sim.Role
}

func plainFieldAt(path string) plainField {
	f := field.Must(path)
	role, rest := inspector.SplitPath(f.Path)
	return plainField{Field: f, wording: wordingOf(rest), role: role}
}

// opening is the start of a sentence about a moment and an actor.
func opening(tick sim.Tick, role sim.Role) string {
	when := "At " + seconds(tick)
	switch role {
	case sim.Remote:
		return when + ", as a watcher sees it, "
	case sim.ServerCopy:
		return when + ", in the server's copy, "
	default:
		return when + " "
	}
}

// seconds has as many decimals as tell one tick from the next.
func seconds(tick sim.Tick) string {
	return strings.TrimSuffix(fmt.Sprintf("%.2f", tick.Seconds()), "0") + " s"
}

// amount adds its unit and its direction to a value of the field.
func (f plainField) amount(written string) string {
	value, err := f.Read(written)
	switch {
	case written == field.Value{}.String():
		return "missing"
	case err != nil:
		return written
	case value.Kind == field.Code && value.Number != 0:
		return written + " (" + motion.Code(value.Number).Meaning() + ")"
	case f.positive == "":
		return written + f.unit
	case value.Kind == field.Bool && value.Number != 0:
		return f.positive
	case value.Kind == field.Bool:
		return f.negative
	case value.Number < 0:
		return strings.TrimPrefix(written, "-") + f.unit + " " + f.negative
	default:
		return written + f.unit + " " + f.positive
	}
}

// actual is amount for what a run gave, rounded to as many decimals as tell it from the expected value.
func (f plainField) actual(written, expected string) string {
	got, gotErr := f.Read(written)
	want, wantErr := f.Read(expected)
	if gotErr == nil && wantErr == nil {
		written, _ = field.Contrast(got, want)
	}
	return f.amount(written)
}
