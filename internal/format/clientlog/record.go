package clientlog

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// cell is one value as it was written: a number of JSON's, or else a word.
type cell struct {
	isNumber bool
	number   float64
	word     []byte
}

// The words for JSON's constants.
var (
	wordTrue  = []byte("true")
	wordFalse = []byte("false")
	wordNull  = []byte("null")
)

func (c cell) String() string {
	if c.isNumber {
		return strconv.FormatFloat(c.number, 'f', -1, 64)
	}
	return string(bytes.TrimSpace(c.word))
}

func (c cell) isNull() bool { return len(c.word) == len(wordNull) && bytes.EqualFold(c.word, wordNull) }

// real reads a quantity. One that is null, infinite or NaN is read as NaN, which no value of ours will match.
func (c cell) real() (float64, error) {
	switch {
	case c.isNumber && math.Abs(c.number) <= math.MaxFloat32:
		return c.number, nil
	case c.isNumber, c.isNull():
		return math.NaN(), nil
	}

	word := c.String()
	number, err := text.Number(word)
	switch {
	case err == nil:
		return number, nil
	case jsonl.IsNonNumber(word):
		return math.NaN(), nil
	default:
		return 0, fmt.Errorf("%w; write one like -1.5", err)
	}
}

// record gathers what one object or row says. Nothing of it is kept until all of it has been read.
type record struct {
	number    int // from 1
	line      int
	values    int // how many have been read, of those that mean something to us
	guesses   []guessed
	badTime   error // of a key that was guessed to be the time
	time      stamp
	tick      stamp
	event     string
	sent      messageCount
	isHeld    bool
	readings  []Reading
	poses     [RoleCount]Pose
	poseKeys  [RoleCount][PartCount]*key // that gave each part
	place     place
	hasUnused bool
}

func (r *record) reset(line int) {
	*r = record{
		number:   r.number + 1,
		line:     line,
		guesses:  r.guesses[:0],
		readings: r.readings[:0],
		poses:    [RoleCount]Pose{NoPose(), NoPose(), NoPose()},
	}
}

// readValue puts one value in the record. Its error names the key.
func (l *Log) readValue(k *key, value cell) error {
	r := &l.record
	if k.isHeldBy {
		r.isHeld = !value.isNull()
	}
	if k.isSent {
		if count, err := strconv.Atoi(value.String()); err == nil {
			r.sent = countOf(count)
		}
	}
	if len(k.lastWord) > 0 && bytes.Equal(value.word, k.lastWord) {
		r.readings = append(r.readings, Reading{Field: k.field, Number: k.lastNumber})
		r.values++
		return nil
	}

	var err error
	switch k.use {
	case asReading:
		err = l.addReading(k, value)
	case asPose:
		err = l.addPosePart(k, value)
	case asPosition:
		err = r.addWholePosition(k, value)
	case asTime:
		err = r.time.read(k, value, l.options.TimeUnit)
	case asTick:
		err = r.tick.read(k, value, task.Ticks)
	case asEvent:
		if !value.isNull() {
			r.event = value.String()
		}
	case asCell:
		err = r.place.readCell(value)
	case asRotation:
		err = r.place.readRotation(k.part, value)
	case unused:
		err = l.addUnused(k, value)
	default:
	}
	if err != nil {
		return fmt.Errorf("%s: %w", k.path, err)
	}
	if k.use > ignored {
		r.values++
	}
	if k.use > ignored && !value.isNumber {
		l.noteMark(k, value.word)
	}
	return nil
}

// addUnused lists a key that is not ours. One value for a list of ours is that list's length.
func (l *Log) addUnused(k *key, value cell) error {
	if value.isNull() && k.firstPart.use != unused {
		l.record.addNullVector(k.firstPart)
		return nil
	}
	if value.isNull() && k.state != "" {
		l.addEmptyState(k)
		return nil
	}
	if k.count == nil {
		l.record.hasUnused = true
		l.keys.noteUnused(k)
		return nil
	}
	if value.isNull() {
		value = cell{isNumber: true} // some languages write an empty list so
	}
	length, err := value.real()
	if err != nil {
		return fmt.Errorf(`%s is not a list; write one like ["RunForward"], or its length`, text.Quote(value.String()))
	}
	l.record.readings = append(l.record.readings, Reading{Field: k.count, Number: length})
	return nil
}

// addEmptyState notes the first line on which a state has no fields.
func (l *Log) addEmptyState(k *key) {
	isKnown := slices.ContainsFunc(l.empty, func(e EmptyState) bool { return e.Root == k.state })
	if !isKnown {
		l.empty = append(l.empty, EmptyState{Root: k.state, Key: k.path, Line: l.record.line})
	}
}

// addNullVector reads a vector or a quaternion that is null as a whole.
func (r *record) addNullVector(firstPart meaning) {
	f := firstPart.field
	if firstPart.use == asRotation {
		f = field.Must("heading")
	}
	r.readings = append(r.readings, Reading{Field: f, Number: math.NaN()})
}

func (l *Log) addReading(k *key, value cell) error {
	number, err := k.numberOf(value)
	if err != nil {
		return err
	}
	if k.isAngular {
		number *= l.options.AngleUnit.InDegrees()
	}
	k.lastWord = append(k.lastWord[:0], value.word...)
	k.lastNumber = number
	l.record.readings = append(l.record.readings, Reading{Field: k.field, Number: number})
	return nil
}

// numberOf converts a value to the number by which the key's field holds it.
func (k *key) numberOf(value cell) (float64, error) {
	kind := k.field.Kind
	isWhole := value.isNumber && value.number >= 0 && value.number <= math.MaxUint32 && value.number == math.Trunc(value.number)
	switch {
	case kind == field.Real || kind == field.Integer:
		return value.real()
	case isWhole && (kind == field.Command || kind == field.Code):
		return value.number, nil
	case value.isNumber && kind == field.Command && value.number < 0 && value.number >= math.MinInt32:
		return float64(uint32(int32(value.number))), nil // a stance's id is negative in a signed integer
	case kind == field.Command && (value.isNull() || bytes.EqualFold(value.word, []byte("invalid"))):
		return float64(motion.NoCommand), nil // ACE's name for no command is Invalid
	case value.isNull() && kind != field.Stamina:
		return math.NaN(), nil
	}

	read, err := k.field.Read(value.String())
	if err != nil {
		return 0, err
	}
	if read.Kind == field.Absent {
		return math.NaN(), nil
	}
	return read.Number, nil
}

func (l *Log) addPosePart(k *key, value cell) error {
	number, err := value.real()
	if err != nil {
		return err
	}
	if math.IsNaN(number) {
		l.record.readings = append(l.record.readings, Reading{Field: k.field, Number: number})
		return nil
	}
	if k.isAngular {
		number *= l.options.AngleUnit.InDegrees()
	}
	return l.record.setPosePart(k, k.role, k.part, number)
}

// setPosePart refuses a second name for a part with another value, since there is no telling which is the character's.
func (r *record) setPosePart(k *key, role sim.Role, part int, number float64) error {
	const rounding = 0.01
	earlier := r.poseKeys[role][part]
	if earlier != nil && math.Abs(number-r.poses[role][part]) > rounding {
		return task.Advise(task.Renaming(k.path, Unwanted), "it differs from %s, and both are read as %s; leave one out",
			text.Quote(earlier.path), PosePath(role, Part(part)))
	}
	r.poseKeys[role][part] = k
	r.poses[role][part] = number
	return nil
}

// addWholePosition reads a position that is one value: null, or a text such as "<1, 2, 3>".
func (r *record) addWholePosition(k *key, value cell) error {
	isSeparator := func(r rune) bool { return strings.ContainsRune("<>()[], ", r) }
	words := strings.FieldsFunc(value.String(), isSeparator)
	if value.isNull() {
		words = []string{"null", "null", "null"}
	}
	if len(words) != 3 {
		return fmt.Errorf(`%s is not a position; write one like [0, 9.2, 0] or {"X": 0, "Y": 9.2, "Z": 0}`, text.Quote(value.String()))
	}
	var numbers [3]float64
	for part, word := range words {
		var err error
		numbers[part], err = cell{word: []byte(word)}.real()
		if err != nil {
			return err
		}
	}
	for part, number := range numbers {
		if err := r.setPosePart(k, sim.Mover, part, number); err != nil {
			return err
		}
		if math.IsNaN(number) {
			r.readings = append(r.readings, Reading{Field: field.Must(PosePath(sim.Mover, Part(part))), Number: number})
		}
	}
	return nil
}

// keepRecord adds the record that has been read to the log.
func (l *Log) keepRecord() error {
	r := &l.record
	if err := l.addGuesses(); err != nil {
		return err
	}
	if !r.time.isSet && !r.tick.isSet {
		return l.keepTimeless()
	}
	seconds, err := l.clock.secondsOf(r)
	if err != nil {
		return err
	}
	if err := l.clock.checkSpan(seconds); err != nil {
		return err
	}
	if err := l.admit(seconds); err != nil {
		return err
	}
	if r.event != "" {
		if err := l.addEvent(seconds, r.event); err != nil {
			return err
		}
	}
	l.unsorted = l.unsorted || (l.clock.hasBegun && seconds < l.clock.last)
	l.clock.keep(r, seconds)
	l.settlePlace()
	if r.poses[sim.Mover].HasPlace() && l.clock.restartsAt(seconds) {
		l.restarts.add(r.line)
	}

	for role, pose := range r.poses {
		sample := Sample{Seconds: seconds, Line: int32(r.line), Role: sim.Role(role), Pose: pose}
		if sample.Role == sim.Mover {
			sample.Readings = l.sharedReadings()
			sample.sent = r.sent
			sample.isHeld = r.isHeld
		}
		if len(sample.Readings) > 0 || pose.HasAny() {
			l.keepSample(sample)
		}
	}
	return nil
}

// keepSample doubles a full list. Append alone would copy a long one many more times, and take twice the memory.
func (l *Log) keepSample(sample Sample) {
	if len(l.samples) == cap(l.samples) {
		room := min(len(l.samples), maxRecords-len(l.samples)) + int(RoleCount)
		l.samples = append(make([]Sample, 0, len(l.samples)+max(room, 1)), l.samples...)
	}
	l.samples = append(l.samples, sample)
}

// sharedReadings returns the record's readings to keep. Most lines repeat a recent one's, and share its memory.
func (l *Log) sharedReadings() []Reading {
	readings := l.record.readings
	if len(readings) == 0 {
		return nil
	}
	for _, recent := range l.samples[max(len(l.samples)-int(RoleCount), 0):] {
		if slices.Equal(recent.Readings, readings) {
			return recent.Readings
		}
	}
	l.extent.readings += len(readings)
	return slices.Clone(readings)
}
