package conform

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/acmotion/motionlab/motion"
)

// tolerance is the relative error allowed in a float.
const tolerance = 1e-5

// comparer keeps the first difference among the values that it is shown.
type comparer struct {
	first *Mismatch
}

// compare holds a value of the interpreter's against what a vector wants. Both give a list as a []any.
func (c *comparer) compare(path string, got, want any) {
	if c.first != nil {
		return
	}

	gotItems, gotIsList := asList(got)
	wantItems, wantIsList := asList(want)
	if gotIsList && wantIsList && len(gotItems) == len(wantItems) {
		for i := range gotItems {
			c.compare(path+"."+strconv.Itoa(i), gotItems[i], wantItems[i])
		}
		return
	}

	if gotIsList || wantIsList || !matches(got, want) {
		c.first = &Mismatch{Field: path, Got: asJSON(got), Want: asJSON(want)}
	}
}

// asList takes an absent value for an empty list.
func asList(value any) (items []any, isList bool) {
	items, isList = value.([]any)
	return items, isList || value == nil
}

// matches compares two single values, by the rule for the type that the interpreter gave.
func matches(got, want any) bool {
	switch got := got.(type) {
	case float32:
		return isNear(got, want)
	case uint32: // stamps and contexts match exactly
		return want == got || want == float64(got)
	case motion.HoldKey:
		return want == float64(got) || want == got.String()
	case motion.Command:
		return isID(uint32(got), want)
	case motion.Code:
		return isID(uint32(got), want)
	default:
		return got == want
	}
}

func isNear(got float32, want any) bool {
	var wanted float64
	switch want := want.(type) {
	case float32:
		wanted = float64(want)
	case float64:
		wanted = want
	default:
		return false
	}
	return math.Abs(float64(got)-wanted) <= tolerance*max(1, math.Abs(wanted))
}

// isID reports whether want spells the id. Codes and flags are in hex, which ParseCommand reads too.
func isID(id uint32, want any) bool {
	word, ok := want.(string)
	if !ok {
		return false
	}
	wanted, err := motion.ParseCommand(word)
	return err == nil && uint32(wanted) == id
}

func asJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value) // JSON has no NaN or infinity
	}
	return string(data)
}
