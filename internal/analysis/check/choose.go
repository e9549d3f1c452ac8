package check

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// choice counts what is compared.
type choice struct {
	samples       int
	values        int
	roots         []string
	onlyGivenRate bool
	onlyGivenKeys bool
	empty         []clientlog.EmptyState // of those that were asked for
}

// chooser picks the values that lie under some paths.
type chooser struct {
	choice
	paths []string
	seen  map[*field.Field]bool // whether each is wanted
	met   map[string]bool       // the paths under which there was something

	// Samples share their readings, and so do the chosen ones.
	lastReadings *clientlog.Reading
	lastChosen   []clientlog.Reading
}

// FieldPaths spells the names of fields as a frame does, and refuses one that no frame has.
func FieldPaths(names []string) ([]string, error) {
	var paths []string
	for _, name := range names {
		path, ok := clientlog.FieldPath(strings.TrimSpace(name))
		if !ok {
			nearest := text.Nearest(name, clientlog.Names())
			return nil, fmt.Errorf("there is nothing to compare under %s; did you mean %q?", text.Quote(name), nearest)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// choose returns a copy of a trace with only the values that were asked for.
func choose(whole *clientlog.Trace, names []string) (*clientlog.Trace, choice, error) {
	paths, err := FieldPaths(names)
	if err != nil {
		return nil, choice{}, err
	}
	c := &chooser{paths: paths, seen: map[*field.Field]bool{}, met: map[string]bool{}}
	trace := *whole
	trace.Notes = slices.Clone(whole.Notes)
	if len(paths) > 0 {
		trace.Samples = nil
	}

	var last clientlog.Sample
	for _, sample := range whole.Samples {
		values := c.pick(&sample)
		if values == 0 {
			continue
		}
		c.values += values
		isSameLine := sample.Role != sim.Mover && sample.Line == last.Line
		if !isSameLine {
			c.samples++
		}
		if len(paths) > 0 {
			trace.Samples = append(trace.Samples, sample)
		}
		last = sample
	}

	if c.samples == 0 {
		return nil, choice{}, nothingComparable(whole)
	}
	for _, path := range paths {
		if !c.met[path] {
			trace.Notes = append(trace.Notes, fmt.Sprintf("The log has nothing under %s, so that was not compared.", path))
		}
	}
	for _, state := range trace.Empty {
		isInState := func(path string) bool { return strings.HasPrefix(path, state.Root) }
		if len(paths) == 0 || slices.ContainsFunc(paths, isInState) {
			c.empty = append(c.empty, state)
		}
	}
	c.onlyGivenRate = trace.GaveRunRate && slices.Equal(c.roots, []string{"run_rate"})
	isEvidence := func(root string) bool {
		isGivenRate := root == "run_rate" && trace.GaveRunRate
		return root != "raw" && !isGivenRate
	}
	c.onlyGivenKeys = trace.GaveKeys && !c.onlyGivenRate && !slices.ContainsFunc(c.roots, isEvidence)
	return &trace, c.choice, nil
}

// pick drops from a sample what is not wanted, and counts the rest.
func (c *chooser) pick(sample *clientlog.Sample) (values int) {
	for part := range clientlog.PartCount {
		if sample.Pose.Has(part) && c.wants(poseFields[sample.Role][part]) {
			values++
		} else {
			sample.Pose[part] = math.NaN()
		}
	}
	if len(sample.Readings) == 0 {
		return values
	}

	if &sample.Readings[0] != c.lastReadings {
		c.lastReadings = &sample.Readings[0]
		c.lastChosen = sample.Readings
		isUnwanted := func(r clientlog.Reading) bool { return !c.wants(r.Field) }
		if slices.ContainsFunc(sample.Readings, isUnwanted) {
			c.lastChosen = slices.DeleteFunc(slices.Clone(sample.Readings), isUnwanted)
		}
	}
	sample.Readings = c.lastChosen
	return values + len(sample.Readings)
}

func (c *chooser) wants(f *field.Field) bool {
	isWanted, seen := c.seen[f]
	if seen {
		return isWanted
	}
	isWanted = len(c.paths) == 0
	for _, path := range c.paths {
		if f.Under(path) {
			isWanted = true
			c.met[path] = true
		}
	}
	c.seen[f] = isWanted
	if isWanted && !slices.Contains(c.roots, f.Root()) {
		c.roots = append(c.roots, f.Root())
	}
	return isWanted
}

func nothingComparable(trace *clientlog.Trace) error {
	switch {
	case len(trace.Samples) > 0:
		return errors.New("nothing to compare: the trace has none of the fields asked for")
	case len(trace.Unknown) > 0:
		return task.Advise(task.Renaming("loc", "position"),
			"nothing to compare: no frame has the trace's fields (%.200s); give one of them our name", strings.Join(trace.Unknown, ", "))
	default:
		return errors.New(`nothing to compare: the trace has no line with a frame's fields, like {"time": 1.5, "position": [0, 9.2, 0]}`)
	}
}
