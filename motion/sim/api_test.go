package sim_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

func checkEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// checkNumbering checks that constants count from 0, and have the given names.
func checkNumbering[T ~uint8](t *testing.T, names string, constants ...T) {
	t.Helper()
	for i, constant := range constants {
		checkEqual(t, fmt.Sprint("the number of ", constant), int(constant), i)
	}
	checkEqual(t, "the names", fmt.Sprint(constants), "["+names+"]")
}

// Programs and links hold these numbers. A new constant goes after them.
func TestReleasedConstantsKeepTheirValues(t *testing.T) {
	checkNumbering(t, "forward backward turn-left turn-right strafe-left strafe-right shift jump autorun stop",
		sim.Forward, sim.Backward, sim.TurnLeft, sim.TurnRight, sim.StrafeLeft, sim.StrafeRight,
		sim.Shift, sim.Jump, sim.Autorun, sim.Stop)
	checkNumbering(t, "down up tap do server set teleport blur halt cancel-jump exit-world enter-world place",
		sim.Down, sim.Up, sim.Tap, sim.Do, sim.Server, sim.Set,
		sim.Teleport, sim.Blur, sim.Halt, sim.CancelJump, sim.ExitWorld, sim.EnterWorld, sim.Place)
	checkNumbering(t,
		"run-skill jump-skill run-rate burden stamina run-by-default edge-slide lag stance terrain observer relay",
		sim.RunSkill, sim.JumpSkill, sim.RunRate, sim.Burden, sim.Stamina, sim.RunByDefault,
		sim.EdgeSlide, sim.Lag, sim.Stance, sim.Terrain, sim.Observer, sim.Relay)
	checkNumbering(t, "0 1", sim.Mover, sim.Remote)

	checkEqual(t, "Second", sim.Second, 30)
	checkEqual(t, "Unlimited", sim.Unlimited, -1)
	checkEqual(t, "DetailLimit", sim.DetailLimit, 64)

	calls := []string{
		sim.CallDoMotion, sim.CallStopMotion, sim.CallChargeJump, sim.CallJump, sim.CallDoInterpretedMotion,
	}
	checkEqual(t, "the calls", strings.Join(calls, " "), "DoMotion StopMotion charge_jump jump DoInterpretedMotion")
}

func TestConstantsNameWhatRunsProduce(t *testing.T) {
	kinds := map[string]bool{}
	bases := map[string]bool{}
	s := randomplay.Everything(1, 500)
	s.Settings = s.Settings.With(sim.Observer.ToWord("on"))
	player := sim.NewPlayer(s.Script, func(w *sim.World) {
		frame := w.Frame()
		for _, message := range slices.Concat(frame.Sent, frame.Observer.Received) {
			kinds[message.Kind] = true
		}
		for _, clip := range w.Detail(sim.Mover).Clips {
			bases[clip.Basis] = true
		}
	})
	player.Seek(s.End)

	checkSet(t, "the kinds of message", kinds, sim.KindMoveToState, sim.KindJump, sim.KindAutonomousPosition,
		sim.KindUpdateMotion, sim.KindVectorUpdate, sim.KindUpdatePosition)
	checkSet(t, "the bases", bases, sim.BasisQuoted, sim.BasisFitted, sim.BasisEstimated)
}

func checkSet(t *testing.T, what string, set map[string]bool, want ...string) {
	t.Helper()
	got := slices.Sorted(maps.Keys(set))
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestDetailListsKeysByAxis(t *testing.T) {
	w := sim.NewWorld(motion.Retail, sim.Settings{})
	for _, control := range []sim.Control{sim.Forward, sim.Backward, sim.TurnLeft, sim.StrafeRight} {
		w.Apply(sim.DownEvent(0, control))
	}

	keys := w.Detail(sim.Mover).Keys
	checkEqual(t, "the forward keys", fmt.Sprint(keys[sim.ForwardKeys]), "[WalkBackwards WalkForward]")
	checkEqual(t, "the turn keys", fmt.Sprint(keys[sim.TurnKeys]), "[TurnLeft]")
	checkEqual(t, "the sidestep keys", fmt.Sprint(keys[sim.SidestepKeys]), "[SideStepRight]")
}

func TestConstructorsMakeWhatAScenarioSays(t *testing.T) {
	cases := []struct {
		line  string
		event sim.Event
	}{
		{"1 down forward", sim.DownEvent(30, sim.Forward)},
		{"1 up shift", sim.UpEvent(30, sim.Shift)},
		{"1 tap jump", sim.TapEvent(30, sim.Jump)},
		{"1 do Wave", sim.DoEvent(30, motion.Wave)},
		{"1 do Wave 2", sim.DoEvent(30, motion.Wave).WithSpeed(2)},
		{"1 server Dead", sim.ServerEvent(30, motion.Dead)},
		{"1 set burden 1.5", sim.SetEvent(30, sim.Burden.To(1.5))},
		{"1 teleport 3 -4", sim.TeleportEvent(30, 3, -4)},
	}
	for _, c := range cases {
		t.Run(c.line, func(t *testing.T) {
			checkEqual(t, "the event", c.event, testkit.Scenario(t, c.line).Events[0])
		})
	}
}

func TestEmoteFromTheConstructorEnds(t *testing.T) {
	player := sim.NewPlayer(sim.Script{Events: []sim.Event{sim.DoEvent(0, motion.Wave)}}, nil)
	checkEqual(t, "resting after 1 s", player.Seek(sim.Second).Resting(), false)
	checkEqual(t, "resting after 3 s", player.Seek(3*sim.Second).Resting(), true)
}

// readings is what every typed reader of Settings returns.
type readings struct {
	runSkill, jumpSkill int
	runRate             float32
	hasRunRate          bool
	burden              float32
	stamina             sim.Reserve
	runsByDefault       bool
	edgeSlide           bool
	lag                 time.Duration
	stance              motion.Command
	platforms           bool
	observer            bool
	relaysAsACE         bool
}

func read(s sim.Settings) readings {
	runRate, hasRunRate := s.RunRateOverride()
	return readings{
		runSkill:      s.RunSkill(),
		jumpSkill:     s.JumpSkill(),
		runRate:       runRate,
		hasRunRate:    hasRunRate,
		burden:        s.Burden(),
		stamina:       s.Stamina(),
		runsByDefault: s.RunsByDefault(),
		edgeSlide:     s.HasEdgeSlide(),
		lag:           s.Lag(),
		stance:        s.Stance(),
		platforms:     s.HasPlatforms(),
		observer:      s.HasObserver(),
		relaysAsACE:   s.RelaysAsACE(),
	}
}

func TestEachReaderFollowsItsOwnSetting(t *testing.T) {
	defaults := readings{
		runSkill:      200,
		jumpSkill:     200,
		stamina:       sim.Unlimited,
		runsByDefault: true,
		edgeSlide:     true,
		stance:        motion.NonCombat,
	}
	cases := []struct {
		change sim.Change
		effect func(*readings)
	}{
		{sim.RunSkill.To(300), func(r *readings) { r.runSkill = 300 }},
		{sim.JumpSkill.To(0), func(r *readings) { r.jumpSkill = 0 }},
		{sim.RunRate.To(0), func(r *readings) { r.hasRunRate = true }},
		{sim.RunRate.To(1.5), func(r *readings) { r.runRate, r.hasRunRate = 1.5, true }},
		{sim.Burden.To(0.5), func(r *readings) { r.burden = 0.5 }},
		{sim.Stamina.To(0), func(r *readings) { r.stamina = 0 }},
		{sim.RunByDefault.ToWord("off"), func(r *readings) { r.runsByDefault = false }},
		{sim.EdgeSlide.ToWord("off"), func(r *readings) { r.edgeSlide = false }},
		{sim.Lag.To(250), func(r *readings) { r.lag = 250 * time.Millisecond }},
		{sim.Stance.ToWord("Magic"), func(r *readings) { r.stance = motion.Magic }},
		{sim.Terrain.ToWord("platforms"), func(r *readings) { r.platforms = true }},
		{sim.Observer.ToWord("on"), func(r *readings) { r.observer = true }},
		{sim.Relay.ToWord("ace"), func(r *readings) { r.relaysAsACE = true }},
	}
	for _, c := range cases {
		t.Run(c.change.String(), func(t *testing.T) {
			want := defaults
			c.effect(&want)
			if got := read(sim.Settings{}.With(c.change)); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestSettingsChangedBackEqualTheDefaults(t *testing.T) {
	settings := sim.Settings{}.With(sim.RunSkill.To(300), sim.RunSkill.To(200))
	checkEqual(t, "the settings", settings, sim.Settings{})
}

func TestFixedSettings(t *testing.T) {
	var fixed []string
	for _, setting := range sim.AllSettings() {
		if setting.Fixed() {
			fixed = append(fixed, setting.String())
		}
	}
	checkEqual(t, "the fixed settings", fmt.Sprint(fixed), "[stance terrain observer relay server-copy]")

	w := sim.NewWorld(motion.Retail, sim.Settings{})
	w.Apply(sim.SetEvent(0, sim.Observer.ToWord("on")))
	checkEqual(t, "the settings after an event for a fixed one", w.Settings(), sim.Settings{})
}

func TestScriptPlaysItsOwnTable(t *testing.T) {
	longLegs := testkit.Scenario(t, "table cycle NonCombat RunForward 30@30/0,6").Table
	cases := []struct {
		name      string
		table     *table.Table
		wantSpeed float32
	}{
		{"no table", nil, 4},
		{"the human table", table.Human(), 4},
		{"a second table", longLegs, 6},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := testkit.Scenario(t, "set run-rate 1\nset observer on\n0 down forward\n10 end")
			s.Table = c.table
			frames := playByHand(s)

			last := frames[len(frames)-1]
			checkEqual(t, "the mover's speed", last.GroundVelocity[1], c.wantSpeed)
			checkEqual(t, "the observer's speed", last.Observer.GroundVelocity[1], c.wantSpeed)

			lastSecond := last.Position[1] - frames[s.End-sim.Second].Position[1]
			checkEqual(t, "the metres run in the last second", fmt.Sprintf("%.0f", lastSecond), fmt.Sprint(c.wantSpeed))

			checkSeeks(t, s, 1)
		})
	}
}
