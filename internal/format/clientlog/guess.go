package clientlog

import (
	"errors"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/task"
)

// A key such as "location" is only guessed to mean one of ours, and in some logs it means something else.
// So its values wait until the rest of the record is read. Our own name wins over it, and if none of its values fit, it is unused.

// subject is one thing that several keys may name, such as the position's x.
type subject struct {
	record int // the last that had it under our own name, counted from 1
}

// guessed is a value that waits, or else what is wrong with the shape of a list or an object.
type guessed struct {
	key   *key
	value cell
	fault error
}

// guessHistory is how a guess has fared so far.
type guessHistory struct {
	hasLost    bool // to our own name
	hasFitted  bool
	misfit     error // of the first value that did not fit
	misfitLine int
}

// ownName is our name for what a key stands for.
func (m meaning) ownName() string {
	switch m.use {
	case asReading, asPose:
		return m.field.Path
	case asPosition:
		return "position.x"
	case asRotation:
		return "heading"
	case asTime:
		return "time"
	case asTick:
		return "tick"
	case asEvent:
		return "event"
	case asCell:
		return "cell"
	default:
		return ""
	}
}

// isGuess reports whether a key, as the log spells it, lacks our name for it.
func isGuess(path string, m meaning) bool {
	root, _, _ := strings.Cut(m.ownName(), ".")
	switch m.use {
	case asCell:
		return true // no frame has one
	case asTime:
		return squash(path) != root
	default:
		return !strings.HasPrefix(squash(path), squash(root))
	}
}

// addValue adds one value to the record, or lets it wait. Its error names the key.
func (l *Log) addValue(k *key, value cell) error {
	if k.isGuess {
		l.record.guesses = append(l.record.guesses, guessed{key: k, value: value})
		return nil
	}
	if k.subject != nil {
		k.subject.record = l.record.number
	}
	return l.readValue(k, value)
}

// addFault is addValue for a list or an object of the wrong shape.
func (l *Log) addFault(k *key, fault error) error {
	if k.isGuess {
		l.record.guesses = append(l.record.guesses, guessed{key: k, fault: fault})
		return nil
	}
	return fault
}

// addGuesses adds the values that have waited.
func (l *Log) addGuesses() error {
	for _, g := range l.record.guesses {
		k := g.key
		loses := k.subject.record == l.record.number
		isSpare := k.use == asTime || k.ownName() == "heading" || k.firstPart.use == asRotation // logs often have these twice
		var err error
		switch {
		case loses && isSpare:
		case loses, k.history.hasLost:
			k.history.hasLost = true
			l.keys.noteUnused(k)
		case g.fault != nil:
			err = g.fault
		default:
			err = l.tryGuess(k, g.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tryGuess adds a value if it fits. If only some of a key's values do, the guess is right and the others are errors.
func (l *Log) tryGuess(k *key, value cell) error {
	h := &k.history
	err := l.readValue(k, value)
	if err == nil {
		h.hasFitted = h.hasFitted || !value.isNull()
		if h.misfit == nil || !h.hasFitted {
			return nil
		}
		err = fmt.Errorf("%s is read here, but could not be on line %d: %w", k.path, h.misfitLine, h.misfit)
		h.misfit = nil // a live feed goes on
		return err
	}

	// With one part of a pose left out, the rest would pass for the whole.
	_, isConflict := errors.AsType[task.Advice](err)
	if h.hasFitted || isConflict || k.use == asPose {
		return err
	}
	if h.misfit == nil {
		h.misfit = err
		h.misfitLine = l.record.line
	}
	if k.use == asTime {
		l.record.badTime = err
	}
	l.keys.noteUnused(k)
	return nil
}
