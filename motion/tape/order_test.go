package tape_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// ticksOf is like "3-9", or "3-" for a span that has not ended.
func ticksOf(span tape.Span) string {
	if span.To == tape.Open {
		return fmt.Sprintf("%d-", span.From)
	}
	return fmt.Sprintf("%d-%d", span.From, span.To)
}

// storyOf lists a run's orders, then its waits, then its sticks.
func storyOf(run *tape.Tape) []string {
	var story []string
	for _, o := range run.Orders {
		story = append(story, fmt.Sprintf("%s type %d %q %v", ticksOf(o.Span), o.Type, o.Target, o.Code))
	}
	for _, wait := range run.Waits {
		story = append(story, ticksOf(wait)+" waits")
	}
	for _, stick := range run.Sticks {
		story = append(story, ticksOf(stick.Span)+" stuck to "+stick.Name)
	}
	return story
}

func TestOrdersAreIndexed(t *testing.T) {
	cases := []struct {
		name, text string
		want       []string
	}{
		{"none", "0 down forward", nil},
		{
			"a charge waits to square up, then sticks", "target a 6 8; 0 server move-to a charge",
			[]string{`0-47 type 6 "a" 0x0`, "35-47 waits", "47-78 stuck to a"},
		},
		{"a charge from too far", "target a 0 25; 0 server move-to a charge", []string{`0-52 type 6 "a" 0x3D`}},
		{
			"a turn waits for a stop", "target a -5 0; 0 down forward; 1 up forward; 1.1 server turn-to a",
			[]string{`33-75 type 8 "a" 0x0`, "33-42 waits"},
		},
		{"a key cancels", "0 server move-to 0 9; 1 down forward", []string{`0-30 type 7 "" 0x36`}},
		{
			"the same order again", "0 server move-to 0 90; 0 server move-to 0 90",
			[]string{`0-0 type 7 "" 0x36`, `0- type 7 "" 0x0`, "0-20 waits"}, // for the first one's start and stop
		},
		{"nothing to do", "1 server turn-to 0", []string{`30-30 type 9 "" 0x0`}},
		{
			"a target that has left", "target a 0 90; 0 target a leaves; 0 server move-to a",
			[]string{`0- type 7 "" 0x0`},
		},
		{
			"from one stick to another",
			"target a 0 2; target b 2 0; 0 server Ready sticky a; 0.5 server Ready sticky b",
			[]string{"0-15 stuck to a", "15-46 stuck to b"},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := storyOf(tape.New(parse(t, "set run-rate 1.5;"+c.text+"; 4 end")))
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func covers(span tape.Span, tick sim.Tick) bool {
	return span.From <= tick && tick < span.To
}

func nameAt(spans []tape.NamedSpan, tick sim.Tick, otherwise string) string {
	for _, span := range spans {
		if covers(span.Span, tick) {
			return span.Name
		}
	}
	return otherwise
}

func TestOrdersSticksAndHoldsAgreeWithTheFrames(t *testing.T) {
	for seed := range uint64(12) {
		run := tape.New(randomplay.Orders(seed, 150))
		if len(run.Orders) == 0 {
			t.Errorf("seed %d: no order is indexed", seed)
		}
		for frame := range run.Scenario().Frames {
			orderType := 0
			for _, order := range run.Orders {
				if covers(order.Span, frame.Tick) {
					orderType = order.Type
				}
			}
			if orderType != frame.MoveTo.Type {
				t.Fatalf("seed %d, tick %d: the order is of type %d, want %d", seed, frame.Tick, orderType, frame.MoveTo.Type)
			}
			if got := nameAt(run.Sticks, frame.Tick, sim.NoTarget); got != frame.StuckTo {
				t.Fatalf("seed %d, tick %d: stuck to %s, want %s", seed, frame.Tick, got, frame.StuckTo)
			}
			if got := nameAt(run.Holds, frame.Tick, ""); got != frame.HeldBy {
				t.Fatalf("seed %d, tick %d: held by %q, want %q", seed, frame.Tick, got, frame.HeldBy)
			}
		}
	}
}

func TestTheServersCopyIsIndexed(t *testing.T) {
	run := tape.New(parse(t, "set server-copy whole-state; 0 down forward; 2 up forward; 4 end"))
	if len(run.Nodes[sim.ServerCopy]) == 0 {
		t.Error("it has no nodes")
	}
	path := run.Paths[sim.ServerCopy]
	want := run.At(run.End).Frame().ServerCopy.Position[1]
	if got := path[len(path)-1].Y; got != want || want == 0 {
		t.Errorf("its trail ends %v m north, want %v, which is not 0", got, want)
	}
}

func TestANodeRemembersItsEvent(t *testing.T) {
	run := tape.New(parse(t, "target a 0 2; 1 server Wave sticky a; 5 server Wave sticky a; 9 end"))
	var got []sim.Event
	for _, node := range run.Nodes[sim.Mover] {
		if node.Motion.IsAction() {
			got = append(got, run.Life(node).Event)
		}
	}
	if want := run.Scenario().Events; !slices.Equal(got, want) {
		t.Errorf("the waves were pushed by %#v, want %#v", got, want)
	}
}

func TestANodeHoldsOnlyNumbers(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[tape.Node]()) {
		isNumber := field.Type.Kind() <= reflect.Float64
		if !isNumber && !field.Anonymous { // an embedded struct's fields are listed too
			t.Errorf("%s is a %v, which the garbage collector may have to read", field.Name, field.Type)
		}
	}
}

func TestASteadyOrderIsIndexedWithoutAllocating(t *testing.T) {
	run := tape.New(parse(t, "target a 0 9000; 0 server move-to a distance 1; 5 end"))
	allocations := testing.AllocsPerRun(20, func() { run.Extend(run.End + 1) })
	if allocations != 0 {
		t.Errorf("%v allocations in a tick, want none", allocations)
	}
	if got := storyOf(run); !slices.Equal(got, []string{`0- type 6 "a" 0x0`}) {
		t.Errorf("the index has %q, want one order that still runs", got)
	}
}

func TestALedgeHoldsTheBodyUntilItBacksAway(t *testing.T) {
	run := tape.New(parse(t, "set terrain platforms; 0 place 0 19 0; 0 down forward; 2 down backward; 3 end"))
	if got := nameAt(run.Holds, 45, ""); got != sim.HeldByLedge {
		t.Errorf("at the edge it is held by %q, want the ledge", got)
	}
	if got := nameAt(run.Holds, 89, ""); got != "" {
		t.Errorf("backing away it is held by %q, want nothing", got)
	}
}
