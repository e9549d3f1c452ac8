package capture_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// withReports is a run's traffic, with an UpdatePosition in each second for its one target.
func withReports(t *testing.T, source string) []task.Record {
	t.Helper()
	s := testkit.Scenario(t, source)
	records := played(s)
	var id uint32
	edited(t, records, func(_ float64, m *wire.Message) { id = cmp.Or(id, m.Target) })

	var reports []task.Record
	for frame := range s.Frames {
		if frame.Tick%sim.Second == 0 {
			at := frame.Targets[0].Position
			m := wire.Message{Kind: wire.UpdatePosition, Object: id}
			m.Position = wire.PositionAt(float64(at[0]), float64(at[1]), 0, 0)
			reports = append(reports, task.Record{Time: frame.Time, Kind: m.Kind, Bytes: m.Append(nil)})
		}
	}
	return slices.SortedStableFunc(slices.Values(append(reports, records...)), func(a, b task.Record) int {
		return cmp.Compare(a.Time, b.Time)
	})
}

func TestOrdersAreReproduced(t *testing.T) {
	lines := map[string]string{
		"server move-to guard use":                          "server move-to object-1 flags 0x41EE4F\n",
		"server move-to guard charge":                       "0x41EFF0 distance 0.5 min 0.1 fail 15 speed 1.5",
		"server move-to -4 2 +use-final-heading heading 90": "server move-to -4 2 flags 0x1EE4F heading 90",
		"server turn-to guard":                              "server turn-to object-1 flags 0x1EE0F\n",
		"server turn-to 200 speed 2":                        "server turn-to 200 flags 0x1EE0F speed 2",
		"server Wave sticky guard":                          "server Wave sticky object-1",
		"server Wave as-forward":                            "server Wave as-forward",
	}
	for line, want := range lines {
		t.Run(line, func(t *testing.T) {
			records := withReports(t, "target guard 3 4\n0 halt\n1 "+line+"\n7 down forward\n8 up forward")
			text := checkImport(t, records, 0, 20, want, withinCentimetres)
			if strings.Contains(text, "no key or order explains") {
				t.Errorf("the order's turn is not put down to it in\n%s", text)
			}
		})
	}
}

func TestAnOrdersHeadingIsTurnedWithTheStage(t *testing.T) {
	records := played(testkit.Scenario(t, "0 place 5 5 90\n0 halt\n1 server turn-to 45\n4 tap forward"))
	checkImport(t, records, 0, 20, "1.000 server turn-to 315 ")
}

func TestATargetMovesAsReported(t *testing.T) {
	records := withReports(t, `target guard 3 4
		0 halt
		1 server move-to guard use
		2 target guard moves 1 0
		5 target guard moves 0 0
		7.5 target guard teleports 200 0
		9 halt`)
	checkImport(t, records, 0, 20, "target object-1 3 4", "2.000 target object-1 moves 1 0",
		"5.000 target object-1 moves 0 0", "8.000 target object-1 teleports 200 0", "the targets' sizes")
}

func TestATargetWithNoReportedPlaceIsSaidToBeMissing(t *testing.T) {
	const source = "target guard 4 0\n0 halt\n1 server turn-to guard\n3 server Wave sticky guard\n7 halt"
	checkImport(t, played(testkit.Scenario(t, source)), 0, 20, "1.000 server turn-to 90 ", "3.000 server Wave\n",
		"own point or heading stands in (1)", "sticks to a target that could not be placed (1)")
}

func TestTargetsPastTheLimitBecomePoints(t *testing.T) {
	source := "target guard 0 9\n0 halt\n140 halt\n"
	for second := range sim.MaxTargets + 2 {
		source += fmt.Sprintln(second+1, "server move-to guard")
	}
	records := edited(t, played(testkit.Scenario(t, source)), func(time float64, m *wire.Message) {
		m.Target += uint32(time) << 8
	})
	text := checkImport(t, records, 0, math.Inf(1), "motionlab 3\n", "129.000 server move-to 0 9 ", "heading stands in (2)")
	if got := len(testkit.Scenario(t, text).Targets); got != sim.MaxTargets {
		t.Errorf("there are %d targets, want %d", got, sim.MaxTargets)
	}
}

func TestTheFullStopBeforeACastIsItsRequest(t *testing.T) {
	const cast = `set stance Magic
		target friend -5 -5
		0 down forward
		1 request
		1.1 server turn-to friend
		3 server MagicPowerUp10 2
		5.4 server Ready
		7 halt`
	text := checkImport(t, withReports(t, cast), 0, 20, "1.000 request", withinCentimetres)
	if got := strings.Count(text, "request"); got != 1 {
		t.Errorf("there are %d requests, want 1, in\n%s", got, text)
	}
}

func TestAWalkToAGoalIsNotTakenForAHeldKey(t *testing.T) {
	const source = "0 down forward\n1 server move-to 12 8\n2 up forward\n12 halt"
	checkImport(t, played(testkit.Scenario(t, source)), 0, 20, "1.000 up forward", withinCentimetres)
}

func TestAnOrderBeforeThePlayersFirstMessageIsSaidToBeMissing(t *testing.T) {
	records := played(testkit.Scenario(t, "0 halt\n2 server move-to 0 9\n9 halt"))
	checkImport(t, records, 1, 20, "which an earlier start would take in (1)")
}
