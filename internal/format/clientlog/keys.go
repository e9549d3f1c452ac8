package clientlog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// key is a key of the log under its parent, or a column. Its meaning is worked out once.
type key struct {
	name string // in its parent
	path string // as the log spells it
	meaning
	count     *field.Field // if it names a list
	firstPart meaning      // of its x, if it names a vector or a quaternion
	timeName  string       // if it is a time: what it is called, after any renaming
	state     string       // if it names the raw or the interpreted state: our name for that
	isSent    bool         // it names the list of the messages that were sent, or its length
	isHeldBy  bool         // it names what held the body back
	isAngular bool         // it is read in the log's unit of angles
	children  map[string]*key
	lastChild *key // that was asked for
	next      *key // of its parent's children, the one that was last asked for after it
	reported  bool // it is listed as unused
	isForeign bool // neither it nor any key under it can mean something to us
	marks     markUse

	subject *subject // nil if it means nothing to us
	isGuess bool
	history guessHistory

	// A reading's word is usually the same as on the line before, and is then not read again.
	lastWord   []byte
	lastNumber float64
}

// keys are all that a log has had so far.
type keys struct {
	root     key
	inOrder  []*key
	unused   []string            // the paths of those that had a value
	subjects map[string]*subject // by our name
}

// under returns the key of a given name in an object.
// Most lines have their keys in the same order, so it first tries the one that came next before.
func (all *keys) under(parent *key, name []byte, renames []task.Rename) (*key, error) {
	last := parent.lastChild
	if last != nil && last.next != nil && last.next.name == string(name) {
		parent.lastChild = last.next
		return last.next, nil
	}

	k, err := all.findOrAdd(parent, name, renames)
	if err != nil || k == parent {
		return k, err
	}
	if last != nil {
		last.next = k
	}
	parent.lastChild = k
	return k, nil
}

func (all *keys) findOrAdd(parent *key, name []byte, renames []task.Rename) (*key, error) {
	k, seen := parent.children[string(name)]
	if seen {
		return k, nil
	}
	if parent.isForeign && len(all.inOrder) >= maxKeys/2 {
		return parent, nil // a table of objects by their ids may have any number of keys, and none is ours
	}
	if len(all.inOrder) >= maxKeys {
		return nil, fmt.Errorf("the trace has more than the limit of %d different keys", maxKeys)
	}

	path := string(name)
	if parent != &all.root {
		path = parent.path + "." + path
	}
	if len(path) > maxKeyBytes {
		return nil, fmt.Errorf("the key %s is longer than the limit of %d bytes", text.Quote(path), maxKeyBytes)
	}
	k = newKey(path, renames)
	k.name = string(name)
	all.findSubject(k, renames)

	if parent.children == nil {
		parent.children = map[string]*key{}
	}
	parent.children[k.name] = k
	all.inOrder = append(all.inOrder, k)
	return k, nil
}

func newKey(path string, renames []task.Rename) *key {
	k := &key{path: path, meaning: meaningOf(path, renames)}
	k.count = meaningOf(path+".count", renames).field
	name := squash(rename(path, renames))
	k.isSent = name == "sent" || name == "sentcount"
	k.isHeldBy = name == "heldby"
	k.isAngular = k.use == asReading && k.field.Root() == "turn_rate" || k.use == asPose && k.part == int(Heading)
	x := meaningOf(path+".x", renames)
	isCopysPosition := x.use == asPose && x.role != sim.Mover
	if x.use == asReading || x.use == asRotation || k.use == asPosition || isCopysPosition {
		k.firstPart = x
	}
	forward := meaningOf(path+".forward", renames)
	if forward.use == asReading {
		k.state = strings.TrimSuffix(forward.field.Path, ".forward")
	}
	if k.use == asTime {
		k.timeName = name
	}
	k.isForeign = k.use == unused && k.count == nil && !isKnownName(rename(path, renames))
	return k
}

// findSubject joins a key to the others that stand for the same thing. A name that the user gave is no guess.
func (all *keys) findSubject(k *key, renames []task.Rename) {
	m := k.meaning
	if m.use == unused {
		m = k.firstPart
	}
	name := m.ownName()
	if name == "" {
		return
	}
	if all.subjects == nil {
		all.subjects = map[string]*subject{}
	}
	if all.subjects[name] == nil {
		all.subjects[name] = &subject{}
	}
	k.subject = all.subjects[name]
	isRenamed := slices.ContainsFunc(renames, func(r task.Rename) bool { return renamedLength(r, k.path) > 0 })
	k.isGuess = !isRenamed && isGuess(k.path, m)
}

// noteUnused lists a key whose value was not compared.
func (all *keys) noteUnused(k *key) {
	if !k.reported && k.path != "" {
		k.reported = true
		all.unused = append(all.unused, k.path)
	}
}

// anyNamedBy reports whether a rename applies to some key of the log.
func (all *keys) anyNamedBy(r task.Rename) bool {
	for _, k := range all.inOrder {
		if renamedLength(r, k.path) > 0 {
			return true
		}
	}
	return false
}

// wantsParts fails for a key that stands for one value, since its parts would go unread, and for a vector with no parts.
func (k *key) wantsParts(count int) error {
	if count == 0 && k.firstPart.use != unused {
		return task.Advise(task.Renaming(k.path, Unwanted), "%s is empty; write its numbers (in C#, set IncludeFields), or leave the key out",
			text.Quote(k.path))
	}
	isItem := k.field != nil && k.path[len(k.path)-1] <= '9' // an item of a list may be written whole, or as its motion alone
	isHeading := k.use == asPose && k.part == int(Heading)   // it may be a quaternion
	isSingle := k.use == asPose || (!k.isGuess && (k.use == asReading || k.use == asEvent))
	if isSingle && !isItem && !isHeading {
		return task.Advise(task.Renaming(k.path, Unwanted), "%s holds several values, and should hold one; if it means something else, leave the key out",
			text.Quote(k.path))
	}
	return nil
}
