package clientlog

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// use is what the reader does with a key's values.
type use uint8

const (
	unused  use = iota // we have no such name
	ignored            // we have it and never compare it, or the user asked to leave it out
	asReading
	asPose
	asPosition // a whole one, which can only be null
	asTime
	asTick
	asEvent
	asCell
	asRotation
)

// meaning is what a key stands for.
type meaning struct {
	use   use
	field *field.Field  // of a reading or a part of a pose
	role  sim.Role      // whose pose
	part  int           // of a pose, or of a quaternion
	unit  task.TimeUnit // if a time's name gives one
}

// otherNames are retail's, ACE's and the usual names for the parts of our paths, in their squashed form.
// An empty one wraps other keys and adds nothing.
var otherNames = map[string]string{
	"interpreted": "interp", "interpretedstate": "interp", "interpretedmotionstate": "interp", "interpstate": "interp",
	"rawstate": "raw", "rawmotionstate": "raw",
	"forwardcommand": "forward", "sidestepcommand": "sidestep", "turncommand": "turn",
	"currentstyle": "style", "stance": "style", "currentholdkey": "hold_key",
	"action": "motion", "contextid": "context", "jumperrorcode": "jump_error", "numanims": "count",
	"myrunrate": "run_rate", "isgrounded": "grounded", "onground": "grounded",
	"pos": "position", "origin": "position", "location": "position",
	"quaternion": "rotation", "orientation": "rotation", "rot": "rotation",
	"cellid": "cell", "objcellid": "cell", "landblockid": "cell",
	"t": "time", "trel": "time", "ts": "time", "timestamp": "time", "elapsed": "time", "seconds": "time", "sec": "time",
	"milliseconds": "ms", "deg": "", "degrees": "", "m": "",
	"frame": "", "motioninterp": "", "motioninterpreter": "", "minterp": "", "physicsobj": "", "player": "", "fields": "",
}

// ownNames are the parts of paths that no frame has, or that field.All leaves out.
var ownNames = []string{"event", "cell", "rotation", "w", "s", "ms", "length", "observer", "server_copy", "received"}

// word is a name in its squashed form, and the part of our path that it stands for.
type word struct {
	squashed, ours string
}

// vocabulary lists every name by its first letter, the longest first.
var vocabulary = sync.OnceValue(func() map[byte][]word {
	all := map[string]string{}
	for _, part := range ownNames {
		all[squash(part)] = part
	}
	for _, f := range field.All(1) {
		for part := range strings.SplitSeq(f.Path, ".") {
			all[squash(part)] = part
		}
	}
	for theirs, ours := range otherNames {
		all[theirs] = ours
	}

	byLetter := map[byte][]word{}
	for squashed, ours := range all {
		words := byLetter[squashed[0]]
		at := 0
		for at < len(words) && len(words[at].squashed) > len(squashed) {
			at++
		}
		byLetter[squashed[0]] = slices.Insert(words, at, word{squashed, ours})
	}
	return byLetter
})

// squash drops letter case and separators, so that "Forward Speed" and "forward_speed" are one name.
// Only a separator between two numbers stays, as a dot.
func squash(name string) string {
	var squashed []rune
	separated := false
	for _, r := range strings.ToLower(name) {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			separated = true
			continue
		}
		if separated && unicode.IsDigit(r) && len(squashed) > 0 && unicode.IsDigit(squashed[len(squashed)-1]) {
			squashed = append(squashed, '.')
		}
		squashed = append(squashed, r)
		separated = false
	}
	return string(squashed)
}

// rename applies the first rename that names a key or one of its parents.
func rename(path string, renames []task.Rename) string {
	for _, r := range renames {
		end := renamedLength(r, path)
		if end == 0 {
			continue
		}
		if r.Ours == Unwanted {
			return Unwanted
		}
		return r.Ours + path[end:]
	}
	return path
}

// renamedLength is how much of a path's start a rename names, or 0.
func renamedLength(r task.Rename, path string) int {
	theirs := squash(r.Theirs)
	for end := len(path); end > 0; end = strings.LastIndexAny(path[:end], "._ ") {
		if squash(path[:end]) == theirs {
			return end
		}
	}
	return 0
}

// meaningOf works out what a key stands for, from its dotted path as the log spells it.
func meaningOf(path string, renames []task.Rename) meaning {
	if len(path) > maxKeyBytes {
		return meaning{}
	}
	path = rename(path, renames)
	if path == Unwanted || strings.HasSuffix(path, ".IsIdentity") { // .NET writes that beside a quaternion's parts
		return meaning{use: ignored}
	}
	s := splitter{triesLeft: 200}
	return s.split(nil, squash(path))
}

// splitter cuts a squashed name into known words, in each way that it can, until they make one of our paths.
type splitter struct {
	triesLeft int // a made-up name could be cut in millions of ways
}

func (s *splitter) split(parts []string, rest string) meaning {
	rest = strings.TrimPrefix(rest, ".")
	s.triesLeft--
	if s.triesLeft < 0 {
		return meaning{}
	}
	if rest == "" {
		return meaningOfOurs(parts)
	}

	digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	if digits > 0 {
		return s.split(append(parts, rest[:digits]), rest[digits:])
	}
	for _, w := range vocabulary()[rest[0]] {
		after, ok := strings.CutPrefix(rest, w.squashed)
		if !ok {
			continue
		}
		longer := parts
		if w.ours != "" {
			longer = append(parts, w.ours) //nolint:gocritic // each try overwrites the last one's word
		}
		found := s.split(longer, after)
		if found.use != unused {
			return found
		}
	}
	return meaning{}
}

// meaningOfOurs is meaningOf for a path in our own words.
func meaningOfOurs(parts []string) meaning {
	// The game's Position holds a cell, a point and a rotation.
	for len(parts) > 1 && parts[0] == "position" && slices.Contains([]string{"position", "cell", "rotation", "heading"}, parts[1]) {
		parts = parts[1:]
	}
	if len(parts) == 2 && (parts[0] == "rotation" || parts[0] == "heading") {
		return rotationPart(parts[1])
	}

	path := strings.Join(parts, ".")
	switch path {
	case "time":
		return meaning{use: asTime}
	case "time.s", "time.time": // the second is how "elapsed_seconds" comes out
		return meaning{use: asTime, unit: task.Seconds}
	case "ms", "time.ms":
		return meaning{use: asTime, unit: task.Milliseconds}
	case "tick":
		return meaning{use: asTick}
	case "event":
		return meaning{use: asEvent}
	case "cell", "cell.raw":
		return meaning{use: asCell}
	case "position":
		return meaning{use: asPosition}
	case "x", "y", "z":
		path = "position." + path
	case "style":
		path = "interp.style"
	case "hold_key":
		path = "raw.hold_key"
	}
	return meaningOfField(path)
}

// rotationParts are a quaternion's parts, by name and then by place in a list.
var rotationParts = []string{"x", "y", "z", "w", "0", "1", "2", "3"}

func rotationPart(name string) meaning {
	part := slices.Index(rotationParts, name)
	if part < 0 {
		return meaning{}
	}
	return meaning{use: asRotation, part: part}
}

// rolePrefixes start the paths of each role's frame.
var rolePrefixes = [RoleCount]string{sim.Mover: "", sim.Remote: "observer.", sim.ServerCopy: "server_copy."}

func meaningOfField(path string) meaning {
	f, err := field.Parse(path)
	if err != nil {
		return meaning{}
	}
	// The messages' bytes hold positions that no other client will match.
	if f.Kind == field.Text || slices.Contains([]string{"tick", "time", "sent", "received"}, f.Root()) {
		return meaning{use: ignored}
	}
	for role := range RoleCount {
		for part := range PartCount {
			if f.Path == PosePath(role, part) {
				return meaning{use: asPose, field: f, role: role, part: int(part)}
			}
		}
	}
	return meaning{use: asReading, field: f}
}

// isKnownName reports whether a name is one of ours, or has some of ours under it.
func isKnownName(name string) bool {
	endings := []string{"", ".x", ".count", ".forward", ".heading", ".type", ".motion"}
	return slices.ContainsFunc(endings, func(ending string) bool {
		return meaningOf(name+ending, nil).use != unused
	})
}

// Names lists what a key can be renamed to, without the items of lists and the copies' frames.
func Names() []string {
	names := []string{"time", "tick", "event", "cell", "rotation"}
	for _, f := range field.All(0) {
		if meaningOfField(f.Path).use == ignored {
			continue
		}
		if !slices.Contains(names, f.Root()) && f.Root() != f.Path {
			names = append(names, f.Root())
		}
		names = append(names, f.Path)
	}
	return append(names, Unwanted)
}

// FieldPath returns our spelling of the path to a field, or to a part of the frame that has fields under it.
func FieldPath(name string) (path string, ok bool) {
	whole := meaningOf(name, nil).field
	if whole != nil && !strings.HasSuffix(squash(name), lastIndex(whole.Path)) {
		return whole.Path, true
	}
	for _, ending := range []string{".x", ".count", ".forward", ".heading", ".type", ".motion", ".code"} {
		under := meaningOf(name+ending, nil).field
		if under != nil && strings.HasSuffix(under.Path, ending) {
			return strings.TrimSuffix(under.Path, ending), true
		}
	}
	if whole != nil {
		return whole.Path, true
	}
	return "", false
}

// lastIndex is the last number in a path, or a text that no name ends with.
func lastIndex(path string) string {
	last := "."
	for part := range strings.SplitSeq(path, ".") {
		if _, err := strconv.Atoi(part); err == nil {
			last = part
		}
	}
	return last
}

// ParseRename reads THEIRS=OURS.
func ParseRename(source string) (task.Rename, error) {
	theirs, ours, _ := strings.Cut(source, "=")
	r := task.Rename{Theirs: strings.TrimSpace(theirs), Ours: strings.TrimSpace(ours)}
	if squash(r.Theirs) == "" || r.Ours == "" {
		return task.Rename{}, errors.New("write the log's key, an equals sign and our name, as in loc=position")
	}
	if r.Ours != Unwanted && !isKnownName(r.Ours) {
		return task.Rename{}, text.Unknown("field", r.Ours, Names())
	}
	return r, nil
}

// Unwanted is the name that leaves a key out.
const Unwanted = "none"
