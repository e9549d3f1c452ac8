package capture_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

const everyControl = `set run-skill 300
set jump-skill 450
0 down forward
1 down turn-left
1.5 up turn-left
2 down jump
2.8 up jump
5 down backward
6 up forward
6.5 up backward
7 tap autorun
8 down strafe-left
9 up strafe-left
9.5 tap autorun
11 do Wave
14 do Magic
15 down shift
15 down forward
17 up forward`

// withinCentimetres is in what freeRun says of a path that stays within 0.1 m of its marks.
const withinCentimetres = "at worst 0.0"

// freeRun is the text of a run's scenario, and then how far that is from its marks.
func freeRun(t *testing.T, run *imported.Run) string {
	t.Helper()
	made, err := run.Write(false, nil)
	check(t, err)
	return fmt.Sprintf("%v# at worst %.2f m\n", made.Scenario, testkit.FarthestFromMarks(made.Scenario))
}

func importOf(records []task.Record, from, to float64) (*imported.Run, error) {
	found := capture.Capture{Traffic: task.Traffic{Records: records}}
	return found.Import(nil, 0, from, to)
}

// checkImport imports a stretch, whose scenario must contain each of wants. It returns the scenario's text.
func checkImport(t *testing.T, records []task.Record, from, to float64, wants ...string) string {
	t.Helper()
	run, err := importOf(records, from, to)
	check(t, err)
	text := freeRun(t, run)
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	return text
}

// edited is a copy of the records, with each message changed.
func edited(t *testing.T, records []task.Record, edit func(time float64, m *wire.Message)) []task.Record {
	t.Helper()
	records = slices.Clone(records)
	for i, r := range records {
		var m wire.Message
		check(t, m.Decode(r.Bytes))
		edit(r.Time, &m)
		records[i].Bytes = m.Append(nil)
	}
	return records
}

func TestImportRecoversTheInput(t *testing.T) {
	sent := played(testkit.Scenario(t, everyControl))
	records := read(t, pcap.file(t, ethernet, traffic(sent)), "")
	text := checkImport(t, records, 0, math.Inf(1),
		"set jump-skill 450", "set run-rate 2.65", "2.000 down jump", "7.000 tap autorun",
		"11.000 do Wave", "14.000 do Magic", "15.000 down shift", "at worst 0.01 m")

	if got := strings.Count(text, "Not reproduced"); got != 1 {
		t.Errorf("got %d caveats, want only the one about walls, in\n%s", got, text)
	}
}

func TestAStretchStartsWithWhatWasHeld(t *testing.T) {
	records := played(testkit.Scenario(t, everyControl))
	checkImport(t, records, 8.5, 10, "0.000 tap autorun")
	checkImport(t, records, 15.5, 20, "set stance Magic", "0.000 down shift", "0.000 down forward")
}

func TestEveryStanceIsKept(t *testing.T) {
	for _, stance := range sim.Stance.Words()[1:] {
		t.Run(stance, func(t *testing.T) {
			const runs = "\n3 down forward\n5 up forward\n"
			for _, line := range []string{"set stance " + stance, "1.000 do " + stance, "1.000 server " + stance} {
				records := played(testkit.Scenario(t, "0 tap turn-left\n"+line+runs))
				text := checkImport(t, records, 0, 10, line, withinCentimetres)
				if got := strings.Count(text, stance); got != 1 {
					t.Errorf("the stance is named %d times, want 1, in\n%s", got, text)
				}
				checkImport(t, records, 3.5, 10, "set stance "+stance)
			}
		})
	}
}

func TestTheStanceComesFromTheFirstMessageThatHasOne(t *testing.T) {
	records := played(testkit.Scenario(t, "set stance BowCombat\n0 down forward\n3 up forward"))
	records = slices.DeleteFunc(records, func(r task.Record) bool { return r.Time < 0.5 })
	checkImport(t, records, 0, 10, "set stance BowCombat")

	records = played(testkit.Scenario(t, "0 tap forward\n1 server BowCombat\n4 tap jump"))
	checkImport(t, records, 3, 10, "set stance BowCombat")
}

func TestCastsSwingsAndEmotesAreKept(t *testing.T) {
	lines := []string{
		"0.000 do Laugh",
		"3.000 do Nod 2", // the list of actions is no longer than it was
		"5.000 down forward",
		"6.000 server Magic",
		"12.000 server MagicPowerUp03 2",
		"14.000 server MagicSelfHeart 2",
		"15.000 server Ready",
		"17.000 server SwordCombat",
		"20.000 server SlashHigh 1.5",
		"23.000 down forward",
	}
	source := strings.Join(lines, "\n") + "\n10 up forward\n25 up forward"
	text := checkImport(t, played(testkit.Scenario(t, source)), 0, 30, append(lines, withinCentimetres)...)
	if got := strings.Count(text, "\nnote Not "); got != 1 {
		t.Errorf("got %d caveats, want only the one about walls, in\n%s", got, text)
	}
}

func TestPositionsShowWhetherAKeyWasHeldThroughAnOrder(t *testing.T) {
	for _, key := range []string{"forward", "turn-left"} {
		ordered := "0 down " + key + "\n1 server Wave\n9 tap strafe-left\n"
		checkImport(t, played(testkit.Scenario(t, ordered+"8 up "+key)), 0, 10, "8.000 up "+key, withinCentimetres)
		checkImport(t, played(testkit.Scenario(t, ordered+"2 up "+key)), 0, 10, "1.000 up "+key, withinCentimetres)
	}
}

func TestAStretchWithoutThePlayerIsAnError(t *testing.T) {
	records := played(testkit.Scenario(t, everyControl))
	if _, err := importOf(records, 100, 200); !errors.Is(err, capture.ErrNoPlayer) {
		t.Errorf("got %v, want %v", err, capture.ErrNoPlayer)
	}
}

func TestTheRunRateIsThePlayersOwn(t *testing.T) {
	own := played(testkit.Scenario(t, "set run-rate 2\n0 down forward\n2 up forward\n3 set run-rate 3\n4 down forward\n5 end"))

	// Another player runs faster, elsewhere. The server reports that one first.
	other := edited(t, played(testkit.Scenario(t, "set run-rate 4\n0 down forward\n5 end")), func(_ float64, m *wire.Message) {
		m.Object++
		m.Stamps.Instance++
		m.Position.X += 10
	})
	other = slices.DeleteFunc(other, func(r task.Record) bool { return r.Kind.FromClient() || r.Time > 0 })

	checkImport(t, slices.Concat(other, own), 0, 10, "\nset run-rate 2\n", "4.000 set run-rate 3")
}

func TestWithoutTheServerTheRunRateComesFromAJump(t *testing.T) {
	records := played(testkit.Scenario(t, "set run-rate 2.5\n0 down forward\n2 tap jump\n4 end"))
	records = slices.DeleteFunc(records, func(r task.Record) bool { return !r.Kind.FromClient() })
	checkImport(t, records, 0, 10, "set run-rate 2.5")
	checkImport(t, records, 0, 1, "does not give the run rate")
}

func TestTurnsEndAtTheCapturedHeading(t *testing.T) {
	// A real client's frames do not fall on ticks, so a message can seem a tick late.
	records := played(testkit.Scenario(t, "0 down turn-left\n1 up turn-left\n1.5 down forward\n4 end"))
	for i, r := range records {
		if r.Time >= 0.99 && r.Time < 1.01 {
			records[i].Time += 0.03
		}
	}
	checkImport(t, records, 0, 10, "1.000 up turn-left")
}

func TestTheNoteSaysWhatIsNotReproduced(t *testing.T) {
	const turning = "0 down forward\n1 down turn-left\n1.5 up turn-left\n3 end"
	unchanged := func(float64, *wire.Message) {}
	tests := []struct {
		name, run string
		edit      func(time float64, m *wire.Message)
		want      string
	}{
		{"a teleport", "0 down forward\n1 teleport 30 40\n2 down turn-left\n3 end", unchanged,
			"the exact moment of teleports (1)"},
		{"the server's steering", "0 tap forward\n1 server RunForward\n3 end", unchanged,
			"that the server gave as a state, or with figures out of range (1)"},
		{"a gap in our table", "set stance AtlatlCombat\n0 tap forward\n1 server Reload\n2 tap forward", unchanged,
			"Not modelled: motions that the built-in table lacks (1); opening the game file"},
		{"a step up", turning, func(time float64, m *wire.Message) {
			if time > 1.2 {
				m.Position.Z += 0.5
			}
		}, "slopes or stairs (1)"},
		{"a turn with no key", turning, func(_ float64, m *wire.Message) {
			m.Raw.Turn.Command = 0
		}, "as even turns by mouse (2)"}, // a position is reported once during the turn, and once at its end
		{"another stance", turning, func(_ float64, m *wire.Message) {
			const slingCombat motion.Command = 0x80000043
			m.Raw.Style = wire.ID(slingCombat)
		}, "for which Magic stands in (3)"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			records := edited(t, played(testkit.Scenario(t, test.run)), test.edit)
			checkImport(t, records, 0, 10, test.want)
		})
	}
}

func TestPosesKeepTheirExactTimesAndPlaces(t *testing.T) {
	records := played(testkit.Scenario(t, "0 place 5 7 90\n0 down forward\n1 tap jump\n1.2 up forward\n3 end"))
	for i := range records {
		records[i].Time *= 1.01 // off the ticks
	}
	records = read(t, pcap.file(t, ethernet, traffic(records)), "")
	run, err := importOf(records, 0, 10)
	check(t, err)

	inAir := slices.IndexFunc(run.Poses, func(p imported.Pose) bool { return p.Z > 0.1 })
	if inAir < 0 {
		t.Fatalf("no pose is airborne in %v", run.Poses)
	}
	pose := run.Poses[inAir]
	if math.Abs(pose.Time-1.212) > 1e-5 {
		t.Errorf("got the time %v, want 1.212", pose.Time)
	}
	if math.Abs(pose.X) > 1e-3 || pose.Y < 8 || pose.Z < 0.2 || math.Abs(math.Remainder(pose.Heading, 360)) > 1e-3 {
		t.Errorf("got %+v, want a pose due north of the origin, above it and facing north", pose)
	}
	sent := slices.IndexFunc(records, func(r task.Record) bool { return r.Packet == pose.Number })
	if sent < 0 || records[sent].Kind != wire.MoveToState || records[sent].Time != pose.Time {
		t.Errorf("packet %d is not the pose's MoveToState", pose.Number)
	}
	if !run.KnowsRunRate || run.KnowsJumpSkill {
		t.Errorf("knows the run rate: %v, want true; the jump skill, from a tap: %v, want false",
			run.KnowsRunRate, run.KnowsJumpSkill)
	}
}

func TestCaveatsCoverTheirStretches(t *testing.T) {
	records := played(testkit.Scenario(t, "0 down forward\n2 down turn-left\n2.5 up turn-left\n4 up forward"))
	records = edited(t, records, func(time float64, m *wire.Message) {
		const slingCombat motion.Command = 0x80000043
		if time == 2 {
			m.Raw.Style = wire.ID(slingCombat)
		}
	})
	run, err := importOf(records, 1.9, 10)
	check(t, err)
	want := []imported.Caveat{{Kind: imported.MovingStart, To: 60}, {Kind: imported.OtherStance, From: 30, To: 45}}
	if !slices.Equal(run.Caveats, want) {
		t.Errorf("got %v, want %v", run.Caveats, want)
	}
}

func TestAStandingChargeStartsWhenTheClientSaysSo(t *testing.T) {
	tests := map[string]string{
		"held past full": "1.000 down jump\n1.500 down forward\n4.000 up jump",
		"in one tick":    "1.000 down jump\n1.000 down forward\n1.500 up jump",
		"cancelled":      "1.000 down jump\n1.500 down forward\n3.000 cancel-jump\n3.000 down turn-left",
		"never released": "1.000 down jump\n1.500 down forward\n4.000 down turn-left",
	}
	for name, lines := range tests {
		t.Run(name, func(t *testing.T) {
			records := played(testkit.Scenario(t, "0 halt\n"+lines+"\n8 end"))
			checkImport(t, records, 0, 10, "1.000 down jump", withinCentimetres)
		})
	}
}

func TestAFarTeleportLandsOnTheStage(t *testing.T) {
	const there = "target guard 30 49\n0 tap forward\n2 teleport 30 40\n3 server move-to guard\n8 teleport 3 4\n9 tap forward\n11 end"
	records := edited(t, played(testkit.Scenario(t, there)), func(time float64, m *wire.Message) {
		if time >= 2 && time < 8 {
			m.Position.Cell -= 0x90900000 // 27 km to the west and to the south
		}
	})
	checkImport(t, records, 0, 20, "2.000 teleport 100 0", "target object-1 100 9", "8.000 teleport 3 4", withinCentimetres)
}

func TestATeleportRestoresTheHeading(t *testing.T) {
	records := played(testkit.Scenario(t, "0 halt\n1 place 0 0 90\n1 teleport 30 40\n2 down forward\n4 end"))
	checkImport(t, records, 0, 20, "1.000 place 30 40 90", withinCentimetres)
}

func TestTheStampsSayWhetherAKeyOrAnOrderCameFirst(t *testing.T) {
	for _, name := range []string{"crossing-order", "own-traffic-key-then-order"} {
		records := open(t, testkit.Read(t, "testdata/logs/"+name+".jsonl")).Records
		checkImport(t, records, 0, 10, "2.000 down turn-left\n2.000 server MagicBlast 2\n", "2.600 up turn-left")
	}

	// The server sent the order well before the client got it.
	records := played(testkit.Scenario(t, "0 halt\n2 down turn-left\n2.1 up turn-left\n2.1 server Wave\n3 tap forward"))
	order := slices.IndexFunc(records, func(r task.Record) bool {
		var m wire.Message
		return m.Decode(r.Bytes) == nil && m.Kind == wire.UpdateMotion && !m.Autonomous
	})
	records[order].Time = 1.8
	slices.SortStableFunc(records, func(a, b task.Record) int { return cmp.Compare(a.Time, b.Time) })
	checkImport(t, records, 0, 10, "2.100 up turn-left\n2.100 server Wave\n")
}
