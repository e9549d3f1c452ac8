package compare

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
)

// leftOut gives the reason for each field of a frame that is not compared.
var leftOut = map[string]string{
	"tick":     "both frames are of the same tick",
	"time":     "it follows from the tick",
	"sent":     "messages have topics of their own",
	"received": "messages have topics of their own",
	"observer": "it is a frame, which is compared as the mover's is",

	"server_copy": "it is a frame, which is compared as the mover's is",
	"targets":     "they are input, which no rule acts on",
}

func jsonName(member reflect.StructField) string {
	name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
	return name
}

func TestEveryFieldOfAFrameIsRankedOrLeftOut(t *testing.T) {
	var want []string
	for member := range reflect.TypeFor[sim.Frame]().Fields() {
		if leftOut[jsonName(member)] == "" {
			want = append(want, jsonName(member))
		}
	}
	slices.Sort(want)

	got := slices.Sorted(slices.Values(CausesFirst))
	if !slices.Equal(got, want) {
		t.Errorf("CausesFirst has\n%v, want\n%v; a new field goes there, or into leftOut", got, want)
	}
}

// leaf is one number, flag or text inside a frame.
type leaf struct {
	name  string
	value reflect.Value
}

// leavesOf lists what lies in a value. It gives each list one item, so that there is something to list.
func leavesOf(name string, value reflect.Value) []leaf {
	var leaves []leaf
	switch value.Kind() {
	case reflect.Struct:
		for member, inner := range value.Fields() {
			leaves = append(leaves, leavesOf(name+"."+member.Name, inner)...)
		}
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		leaves = leavesOf(name+".0", value.Index(0))
	case reflect.Array:
		for i := range value.Len() {
			leaves = append(leaves, leavesOf(name+"."+strconv.Itoa(i), value.Index(i))...)
		}
	default:
		leaves = []leaf{{name, value}}
	}
	return leaves
}

// filledFrame returns a frame with all three actors and no empty list, and every leaf in it that should be compared.
func filledFrame() (*sim.Frame, []leaf) {
	frame := &sim.Frame{Observer: &sim.Frame{}, ServerCopy: &sim.Frame{}}
	var leaves []leaf
	actors := map[string]*sim.Frame{"": frame, "Observer.": frame.Observer, "ServerCopy.": frame.ServerCopy}
	for prefix, actor := range actors {
		for member, value := range reflect.ValueOf(actor).Elem().Fields() {
			if leftOut[jsonName(member)] == "" {
				leaves = append(leaves, leavesOf(prefix+member.Name, value)...)
			}
		}
	}
	return frame, leaves
}

func setToOne(t *testing.T, value reflect.Value) {
	t.Helper()
	switch value.Kind() {
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
	case reflect.String:
		value.SetString("one")
	default:
		value.Set(reflect.ValueOf(1).Convert(value.Type()))
	}
}

// A field that parts.go does not look at would be skipped without a word.
func TestAChangeToAnyOneFieldIsFound(t *testing.T) {
	unchanged, _ := filledFrame()
	changed, leaves := filledFrame()
	if len(leaves) < 100 {
		t.Fatalf("the frame has %d leaves, want at least 100", len(leaves))
	}

	for _, leaf := range leaves {
		t.Run(leaf.name, func(t *testing.T) {
			setToOne(t, leaf.value)
			defer leaf.value.SetZero()

			var found []string
			for at := range differences(unchanged, changed, AnyTopic) {
				found = append(found, at.field().Path)
			}
			if len(found) != 1 {
				t.Errorf("the differences are %v, want exactly one", found)
			}
		})
	}
}
