package clientlog

import (
	"fmt"
	"math"
)

// The limits of a log. Together they keep a check within 1 GB.
const (
	MaxBytes     = 256 << 20 // after it is unpacked
	MaxLineBytes = 1 << 20

	maxRecords       = 1_500_000  // an hour at 144 Hz has about a third of this
	maxReadings      = 10_000_000 // that are stored; a record that repeats the last one's shares them
	maxValuesASecond = 200_000    // the checker holds all that lie within a few ticks at once
	maxKeys          = 8192       // different ones
	maxKeyBytes      = 500        // of a key with those of its parents
	maxListItems     = 16         // that are read of each list; its length always is
)

// ErrTooLarge is returned past MaxBytes.
var ErrTooLarge = fmt.Errorf("the trace is larger than the limit of %d MB", MaxBytes>>20)

var (
	errManyRecords = fmt.Errorf("the trace has more than the limit of %v million records; check a shorter stretch", maxRecords/1e6)
	errManyValues  = fmt.Errorf("the trace has more than the limit of %d million values; check a shorter stretch, or fewer fields",
		maxReadings/1_000_000)
	errCrowdedSecond = fmt.Errorf("one second of the trace has more than the limit of %d values; does its clock stand still?",
		maxValuesASecond)
)

// extent counts what the limits apply to.
type extent struct {
	records  int             // with blank lines and comments, which take time too
	readings int             // that are stored
	bySecond map[float64]int // values in each whole second of the log's clock
}

func (e *extent) addRecord() error {
	e.records++
	if e.records > maxRecords {
		return errManyRecords
	}
	return nil
}

// admit counts the values of a record, and refuses it if there is no room.
func (l *Log) admit(seconds float64) error {
	e := &l.extent
	if e.bySecond == nil {
		e.bySecond = map[float64]int{}
	}
	second := math.Floor(seconds)
	e.bySecond[second] += max(l.record.values, len(l.record.readings)) // the length of a list is a reading too

	switch {
	case e.bySecond[second] > maxValuesASecond:
		return errCrowdedSecond
	case e.readings > maxReadings:
		return errManyValues
	case len(l.samples) >= maxRecords: // the pose of a copy is stored as a record of its own
		return errManyRecords
	default:
		return nil
	}
}
