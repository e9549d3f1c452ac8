package recordcast_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/format/recordcast"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
)

const everyControl = `set run-rate 2.8
0 down forward
1 down turn-left
1.5 up turn-left
5 down backward
6 up forward
6.5 up backward
7 tap autorun
8 down strafe-left
9 up strafe-left
9.5 tap autorun
11 do Wave
14 do Magic
17 down shift
17 down forward
19 up forward`

const slideCast = `set run-rate 3
set stance Magic
0 down forward
2 up forward
3 request
3.1 server MagicPowerUp04 2
3.3 down strafe-left
3.5 down turn-right
4.2 server MagicSelfHead 2
4.4 down backward
5 server Ready
7 up backward
7.5 up turn-right
8 up strafe-left`

func read(t *testing.T, log string) *recordcast.Log {
	t.Helper()
	read, err := recordcast.Read(strings.NewReader(log))
	check(t, err)
	return read
}

// checkImport imports a log from a time on. Its scenario must contain each of wants.
func checkImport(t *testing.T, log string, from float64, wants ...string) *imported.Run {
	t.Helper()
	run, err := read(t, log).Import(nil, from, math.Inf(1))
	check(t, err)
	made, err := run.Write(false, nil)
	check(t, err)
	text := fmt.Sprintf("%v# at worst %.2f m", made.Scenario, testkit.FarthestFromMarks(made.Scenario))
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	return run
}

// lines stamps bodies, each of which starts with its seconds.
func lines(bodies ...string) string {
	var log strings.Builder
	for _, body := range bodies {
		seconds, rest, _ := strings.Cut(body, " ")
		fmt.Fprintf(&log, "[2026-03-14 09:00:%s] %s\n", seconds, rest)
	}
	return log.String()
}

const atOrigin = "0xA9B40001 [12.000000 12.000000 94.005000] 1.000000 0.000000 0.000000 0.000000"

func TestImportRecoversTheInput(t *testing.T) {
	run := checkImport(t, logOf(t, testkit.Scenario(t, everyControl), morning), 0,
		"set run-rate 2.8\n", "2.80 is an estimate", "1.500 up turn-left", "7.000 tap autorun", "11.000 do Wave",
		"14.000 do Magic", "17.000 down shift", "at worst 0.0")
	if run.KnowsRunRate || run.KnowsJumpSkill || len(run.Caveats) > 0 {
		t.Errorf("got the run rate %v, the jump skill %v and the caveats %v, want none",
			run.KnowsRunRate, run.KnowsJumpSkill, run.Caveats)
	}
	if want := (imported.Pose{Number: 2}); run.Poses[0] != want || run.Unit != "line" {
		t.Errorf("got the first pose %+v by %s, want %+v by line", run.Poses[0], run.Unit, want)
	}
}

func TestACastIsPlayedWithTheKeysThatSlideThroughIt(t *testing.T) {
	checkImport(t, logOf(t, testkit.Scenario(t, slideCast), morning), 0, "set stance Magic", "3.000 request",
		"3.100 server MagicPowerUp04 2", "4.200 server MagicSelfHead 2", "5.000 server Ready", "at worst 0.0")
}

func TestAJumpGivesTheSkillAndTheRunRate(t *testing.T) {
	s := testkit.Scenario(t, "set jump-skill 450\nset run-rate 2.5\n0 down forward\n2 down jump\n2.8 up jump\n6 up forward")
	run := checkImport(t, logOf(t, s, morning), 0, "set jump-skill 450", "set run-rate 2.5", "2.000 down jump", "at worst 0.0")
	if !run.KnowsRunRate || !run.KnowsJumpSkill {
		t.Errorf("got the run rate %v and the jump skill %v, want both known", run.KnowsRunRate, run.KnowsJumpSkill)
	}
}

func TestTheTimeOfDayChangesNothing(t *testing.T) {
	s := testkit.Scenario(t, everyControl)
	want := checkImport(t, logOf(t, s, morning), 0).Scenario.String()
	for hour := range 24 { // the last crosses into a new year
		start := time.Date(2026, time.December, 31, hour, 59, 55, 0, time.UTC)
		if got := checkImport(t, logOf(t, s, start), 0).Scenario.String(); got != want {
			t.Fatalf("from %v: got\n%s\nwant\n%s", start, got, want)
		}
	}
}

func TestRecordingsAreKeptApart(t *testing.T) {
	first := logOf(t, testkit.Scenario(t, "0 down forward\n2 end"), morning)
	second := logOf(t, testkit.Scenario(t, "0 down backward\n2 up backward"), morning.Add(5*time.Hour))
	recordings := read(t, first+second).Recordings()
	if len(recordings) != 2 || recordings[1].From != 5*3600 || recordings[1].FirstLine != strings.Count(first, "\n")+1 {
		t.Fatalf("got the recordings %+v, want a second after 5 hours", recordings)
	}
	for i, unwanted := range []string{"backward", "forward"} {
		text := checkImport(t, first+second, recordings[i].From, "0.000 down").Scenario.String()
		if strings.Contains(text, unwanted) {
			t.Errorf("recording %d has the other's key:\n%s", i+1, text)
		}
	}
}

func TestAStretchStartsWithWhatWasHeld(t *testing.T) {
	checkImport(t, logOf(t, testkit.Scenario(t, everyControl), morning), 2, "0.000 down forward", "under way at the start")
}

func TestWhatTheLogDoesNotExplainIsACaveat(t *testing.T) {
	tests := []struct {
		name, next string
		want       imported.Kind
	}{
		{"no keys", "0xA9B40001 [12 21 94.005] 1 0 0 0", imported.UnloggedKeys},
		{"a jump", "0xA9B40001 [12 12 95] 1 0 0 0", imported.UnloggedJump},
		{"a portal", "0xABB40001 [12 12 94.005] 1 0 0 0", imported.Teleport},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			run := checkImport(t, lines("00,000 CurPos: "+atOrigin, "01,000 CurPos: "+test.next), 0, test.want.String())
			if want := []imported.Caveat{{Kind: test.want, To: 30}}; !slices.Equal(run.Caveats, want) {
				t.Errorf("got %v, want %v", run.Caveats, want)
			}
		})
	}
}

func TestATurnWithNoKeyIsSteered(t *testing.T) {
	log := lines("00,000 CurPos: "+atOrigin, "01,000 CurPos: 0xA9B40001 [12 12 94.005] 0.707107 0 0 -0.707107")
	checkImport(t, log, 0, "0.000 mouse 0.698\n", "1.000 mouse 0\n", "followed 1 of 1 legs")
}

func TestTheServerTurnsACasterWhoIsSeenToHaveTurned(t *testing.T) {
	cast := lines("00,000 CurPos: "+atOrigin, "01,000 HandleActionCastTargetedSpell(27 - Flame Bolt I, Drudge (80000123))",
		"01,001 Target Location: 0xA9B40001 [22 12 94] 1 0 0 0", "02,000 Cast Gesture: MagicRecoilMissile, Cast Time: 1")
	run := checkImport(t, cast+lines("02,500 CurPos: 0xA9B40001 [12 12 94.005] 0.707107 0 0 -0.707107"), 0,
		"set stance Magic", "1.000 server turn-to 90")
	if text := run.Scenario.String(); strings.Contains(text, "Drudge") || strings.Contains(text, "mouse") {
		t.Errorf("got a name or an unexplained turn in\n%s", text)
	}

	if text := checkImport(t, cast+lines("02,500 CurPos: "+atOrigin), 0).Scenario.String(); strings.Contains(text, "turn-to") {
		t.Errorf("a caster who kept the heading is turned in\n%s", text)
	}
}

func TestACasterWhoStandsStillHasTheServersPositions(t *testing.T) {
	checkImport(t, lines("00,000 MagicState.OnCastStart(1)", "00,000 Player Location: "+atOrigin,
		"00,100 Cast Gesture: MagicSelfHead, Cast Time: 0.75", "03,000 MagicState.OnCastDone()"), 0,
		"0.000 mark 0 0", "3.000 server Ready")
}

func TestWarnings(t *testing.T) {
	good := lines("00,000 CurrentHoldKey: Run ", "00,010 CurPos: "+atOrigin, "00,500 ", "00,600 "+strings.Repeat("=", 80),
		"00,700 Bob.HandleMotionDone_Magic(MagicSelfHead, True) - cast gesture done")
	tests := []struct{ name, log, want string }{
		{"none", good, ""},
		{"other line ends", strings.ReplaceAll(good, "\n", "\r\n"), ""},
		{"the console", "INFO : Bob entered the world\n" + good, "(1, the first being line 1)"},
		{"a cut", good + lines("01,000 CurPos: 0xA9B40001 [12.0"), "cut short (line 6: a position is"},
		{"no player killer", lines("00,010 CurPos: " + atOrigin), "only for PK"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if !recordcast.Recognise([]byte(test.log)) {
				t.Error("the log is not recognised")
			}
			got := strings.Join(read(t, test.log).Warnings, "\n")
			if !strings.Contains(got, test.want) || (test.want == "" && got != "") {
				t.Errorf("got the warnings %q, want %q", got, test.want)
			}
		})
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for body, want := range map[string]string{
		"CurPos: 0xA9B40001 [12 NaN 94] 1 0 0 0":         `"NaN"`,
		"CurPos: cell [12 12 94] 1 0 0 0":                `"cell" is not a cell; such a line looks like`,
		"ForwardCommand: WalkFroward":                    "WalkForward",
		"CurrentHoldKey: Run | TurnComand: TurnLeft":     "TurnCommand",
		"CurrentHoldKey: Sprint":                         "hold key",
		"HandleActionJump: Velocity=<0, 1, 2>, Extent=3": "from 0 to 1",
	} {
		_, err := recordcast.Read(strings.NewReader(lines("00,000 "+body, "00,010 CurPos: "+atOrigin)))
		if err == nil || !strings.HasPrefix(err.Error(), "line 1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error at line 1 that says %s", body, err, want)
		}
	}
}

// fataler is a testing.T or a rapid.T.
type fataler interface {
	Fatalf(format string, args ...any)
}

// checkSurvives holds for any text: nothing panics, and whatever is imported is a valid scenario.
func checkSurvives(t fataler, source string) {
	log, err := recordcast.Read(strings.NewReader(source))
	if err != nil {
		return
	}
	run, err := log.Import(nil, 0, 30)
	if err != nil {
		return
	}
	if _, err := scenario.Parse(run.Scenario.String()); err != nil {
		t.Fatalf("the imported scenario does not parse: %v in\n%v", err, run.Scenario)
	}
}

func TestRandomDamage(t *testing.T) {
	whole := logOf(t, testkit.Scenario(t, slideCast), morning)
	testkit.Property(t, func(t *rapid.T) {
		log := []byte(whole)
		for range 3 {
			at := rapid.IntRange(0, len(log)-1).Draw(t, "at")
			log[at] = rapid.SampledFrom([]byte("0189-e|\n ")).Draw(t, "byte")
		}
		checkSurvives(t, string(log))
	})
}

func FuzzCastLog(f *testing.F) {
	f.Add(logOf(f, testkit.Scenario(f, slideCast), morning))
	f.Add(lines("00,000 HandleActionJump: Velocity=<0, 9, 4>, Extent=0.5", "00,010 CurPos: "+atOrigin,
		"01,000 Target Location: "+atOrigin, "02,000 CurPos: 0x01B40100 [12 12 94] 0 0 0 1"))
	f.Fuzz(func(t *testing.T, source string) { checkSurvives(t, source) })
}

func TestACommandThatIsNotReproducedIsNamedWithItsOwnCause(t *testing.T) {
	for state, want := range map[string]string{
		"ForwardCommand: SkillHealOther":             "Not reproduced: commands that the 2013 client lacks (1): SkillHealOther.",
		"ForwardCommand: Sitting | ForwardSpeed: 50": "Not reproduced: figures past a scenario's limits (1): do Sitting 50.",
	} {
		checkImport(t, lines("00,000 CurPos: "+atOrigin, "01,000 CurrentHoldKey: Run | "+state, "02,000 CurPos: "+atOrigin), 0, want)
	}
}
