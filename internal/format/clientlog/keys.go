package clientlog

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/text"
)

// key is a key of the log under its parent, or a column. Its meaning is worked out once.
type key struct {
	path string // as the log spells it
	meaning
	count     *field.Field // if it names a list
	firstPart meaning      // of its x, if it names a vector or a quaternion
	timeName  string       // if it is a time: what it is called, after any renaming
	state     string       // if it names the raw or the interpreted state: our name for that
	children  map[string]*key
	reported  bool // it is listed as unused

	// Most words are the same as on the line before.
	lastWord   string
	lastNumber float64
}

// keys are all that a log has had so far.
type keys struct {
	root    key
	inOrder []*key
	unused  []string // the paths of those that had a value
}

// under returns the key of a given name in an object.
func (all *keys) under(parent *key, name []byte, renames []Rename) (*key, error) {
	k, seen := parent.children[string(name)]
	if seen {
		return k, nil
	}
	if parent != &all.root && (len(all.inOrder) >= maxKeys || len(parent.path) > maxKeyBytes) && parent.isForeign() {
		return parent, nil // a table of objects by their ids may have any number of keys, and none is ours
	}
	if len(all.inOrder) >= 2*maxKeys {
		return nil, fmt.Errorf("the trace has more than the limit of %d different keys", 2*maxKeys)
	}

	path := string(name)
	if parent != &all.root {
		path = parent.path + "." + path
	}
	k = &key{path: path, meaning: meaningOf(path, renames)}
	k.count = meaningOf(path+".count", renames).field
	x := meaningOf(path+".x", renames)
	if x.use == asReading || x.use == asRotation || k.use == asPosition {
		k.firstPart = x
	}
	forward := meaningOf(path+".forward", renames)
	if forward.use == asReading {
		k.state = strings.TrimSuffix(forward.field.Path, ".forward")
	}
	if k.use == asTime {
		k.timeName = squash(rename(path, renames))
	}

	if parent.children == nil {
		parent.children = map[string]*key{}
	}
	parent.children[string(name)] = k
	all.inOrder = append(all.inOrder, k)
	return k, nil
}

// isForeign reports whether neither a key nor any seen under it means something to us.
func (k *key) isForeign() bool {
	return k.use == unused && k.count == nil && !isKnownName(k.path)
}

// noteUnused lists a key whose value was not compared.
func (all *keys) noteUnused(k *key) {
	if !k.reported && k.path != "" {
		k.reported = true
		all.unused = append(all.unused, k.path)
	}
}

// anyNamedBy reports whether a rename applies to some key of the log.
func (all *keys) anyNamedBy(r Rename) bool {
	for _, k := range all.inOrder {
		if r.lengthIn(k.shortPath()) > 0 {
			return true
		}
	}
	return false
}

// shortPath cuts off a path that is too long to be one of ours.
func (k *key) shortPath() string {
	return k.path[:min(len(k.path), maxKeyBytes)]
}

// wantsParts fails for a key that stands for one value, since its parts would go unread, and for a vector with no parts.
func (k *key) wantsParts(count int) error {
	if count == 0 && k.firstPart.use != unused {
		return fmt.Errorf("%s is empty; write its numbers (in C#, set IncludeFields), or leave it out with --map %s",
			text.Quote(k.path), Rename{Theirs: k.path, Ours: Unwanted})
	}
	isItem := k.field != nil && k.path[len(k.path)-1] <= '9' // an item of a list may be written whole, or as its motion alone
	isHeading := k.use == asPose && k.part == int(Heading)   // it may be a quaternion
	isSingle := k.use == asReading || k.use == asPose || k.use == asEvent
	if isSingle && !isItem && !isHeading {
		return fmt.Errorf("%s holds several values, and should hold one; if it means something else, leave it out with --map %s",
			text.Quote(k.path), Rename{Theirs: k.path, Ours: Unwanted})
	}
	return nil
}
