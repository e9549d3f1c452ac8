package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/request"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// recorded lists the run's events without their times, separated by semicolons.
func (u *user) recorded() string {
	var all []string
	for _, e := range u.Deck.Scenario().Events {
		all = append(all, e.String())
	}
	return strings.Join(all, "; ")
}

func TestEachServerIsRecordedAsItAnswers(t *testing.T) {
	const (
		far, near   = "target t 6 8", "target t 1.2 1.2"
		ace, killer = "; set relay ace", "; set relay ace; set server-copy whole-state"
		sword, mage = "; set stance SwordCombat", "; set stance Magic"
	)
	use, attack, cast := (*steering.Avatar).Use, (*steering.Avatar).Attack, (*steering.Avatar).Cast
	cases := []struct {
		setup string
		act   func(*steering.Avatar)
		want  string
	}{
		{far, use, "server move-to t use"},
		{near, use, "server turn-to t flags 0x41EE0F"},
		{near + ace, use, "server turn-to t"},
		{near + killer, use, "server turn-to t -stop-completely"},

		{far, attack, "server SwordCombat; request; server move-to t charge; server SlashMed sticky t"},
		{near + sword, attack, "request; server move-to t charge; server SlashMed sticky t"},
		{far + sword + ace, attack, "request; server move-to t charge; server SlashMed as-forward sticky t"},
		{near + sword + ace, attack, "request; server turn-to t; server SlashMed as-forward sticky t"},
		{"target t 0 25" + sword, attack, "request; server move-to t charge"},

		{far + mage, cast, "request; server turn-to t flags 0x41EE0F; server MagicPowerUp04 2; server MagicBlast 2; server Ready"},
		{far + mage + ace, cast, "request; server turn-to t; server MagicPowerUp04 2 as-forward; server MagicBlast 2; server Ready"},
		{"target t 1 8" + mage + killer, cast, "request; server MagicPowerUp04 2; server MagicBlast 2; server Ready"},
		{"title Alone" + mage, cast, "request; server MagicPowerUp04 2; server MagicBlast 2; server Ready"},
	}
	for _, c := range cases {
		u := newUser(t)
		u.open(c.setup + "; 0 end")
		c.act(u.Avatar)
		u.wait(20 * int(sim.Second))
		wantEqual(t, c.setup, u.recorded(), c.want)
		wantEqual(t, c.setup+": whether the clock still runs", u.Deck.Running(), false)
	}
}

func TestACastDropsTheHeldKeys(t *testing.T) {
	u := newUser(t)
	u.open("set stance Magic; 0 end")
	u.KeyDown("KeyW", false)
	u.wait(30)
	u.Avatar.Cast()
	wantEqual(t, "what the request sends", u.Deck.World().Frame().Sent[0].Kind, sim.KindMoveToState)
	u.wait(30)
	rests := u.Deck.World().Frame().Position
	u.wait(150)
	wantEqual(t, "the position, with the key still down", u.Deck.World().Frame().Position, rests)
}

func TestTheServerAnswersWhatThePlayerDoesMeanwhile(t *testing.T) {
	u := newUser(t)
	u.open("target t 0 12; set stance SwordCombat; 0 end")
	u.Avatar.Attack()
	u.wait(10)
	u.hold("KeyX", 5)
	u.wait(150)
	wantEqual(t, "an attack that a key ended", u.recorded(), "request; server move-to t charge; down backward; up backward")

	u.open("target t 0 12; set stance Magic; set relay ace; 0 end")
	u.Avatar.SetSpell(request.Spell{Level: 6, Gesture: motion.MagicBlast})
	u.Avatar.Cast()
	u.wait(10)
	u.hold("KeyD", 20)
	u.wait(150)
	wantContains(t, "a cast with a turn in it", u.recorded(), "server MagicBlast 2; server turn-to t; server Ready")

	u.Avatar.SetSpell(request.Spell{Level: 1, Gesture: motion.MagicBlast})
	u.Avatar.CastOnSelf()
	u.wait(60)
	wantContains(t, "a small spell on oneself", u.recorded(), "server Ready; request; server MagicBlast 2; server Ready")
}

func TestAPlayerKillerWhoSlidesOffInACastFizzles(t *testing.T) {
	u := newUser(t)
	u.open("target t 0 12; set stance Magic; set relay ace; set server-copy whole-state; 0 end")
	u.Avatar.SetSpell(request.Spell{Level: 6, Gesture: motion.MagicBlast})
	u.Avatar.Cast()
	u.wait(10)
	for _, key := range []steering.Code{"KeyC", "KeyA", "KeyW"} {
		u.KeyDown(key, false)
		u.wait(3)
	}
	u.wait(200)
	casts := u.Deck.Tape().Casts
	wantEqual(t, "whether it fizzled", casts[len(casts)-1].Fizzled(), true)
	wantContains(t, "the release", u.recorded(), "server turn-to t -stop-completely; server Ready")
}

func TestCastAimsAtTheChosenTargetAfterOneOnOneself(t *testing.T) {
	u := newUser(t)
	u.open("target a 5 0; target b -5 0; set stance Magic; 0 end")
	u.Targets.Choose("b")
	u.Avatar.CastOnSelf()
	u.wait(90)
	u.Avatar.Cast()
	u.wait(10)
	wantEqual(t, "the events", u.recorded(),
		"request; server MagicPowerUp04 2; server MagicBlast 2; server Ready; request; server turn-to b flags 0x41EE0F")
}

func TestAButtonThatCannotActSaysWhy(t *testing.T) {
	use, attack, cast := (*steering.Avatar).Use, (*steering.Avatar).Attack, (*steering.Avatar).Cast
	stance, castOnSelf := (*steering.Avatar).ToggleStance, (*steering.Avatar).CastOnSelf
	cases := []struct {
		event, reason string
		buttons       []func(*steering.Avatar)
	}{
		{"server Dead", "is dead", []func(*steering.Avatar){use, attack, cast, castOnSelf, stance}},
		{"exit-world", "is out of the world", []func(*steering.Avatar){use, attack, cast, castOnSelf, stance}},
		{"target t leaves", "t has left", []func(*steering.Avatar){use, attack, cast}},
	}
	for _, c := range cases {
		for _, press := range c.buttons {
			u := newUser(t)
			u.open("target t 3 4; 0 " + c.event + "; 1 end")
			u.Deck.Seek(30)
			press(u.Avatar)
			u.wait(30)
			u.wantNotice(c.reason)
			wantEqual(t, "the events", u.recorded(), c.event)
		}
	}

	u := newUser(t)
	u.Avatar.Order(motion.Dead)
	u.Avatar.Do(motion.Wave)
	u.wait(10) // the clock is running
	u.wantNotice("Cannot do Wave: the character is dead")
	u.Avatar.Order(motion.Ready)
	wantEqual(t, "the notice after the next input", u.Notices.Current().Text, "")
}

// dragOnStage drags from one place to another, in metres from the character.
func (u *user) dragOnStage(from, to mgl32.Vec2) {
	const size = 800
	u.PlaceFigures()
	var picture viz.Picture
	picture.Reset(size, size)
	u.Stage.Draw(&picture)
	pixel := func(p mgl32.Vec2) (x, y float64) {
		return size/2 + float64(p[0])*viz.DefaultZoom, size/2 - float64(p[1])*viz.DefaultZoom
	}
	u.Stage.Grab(pixel(from))
	u.Stage.Drag(pixel(to))
	u.Stage.Drop()
}

func TestDraggingATargetNeverRewritesWhatHappened(t *testing.T) {
	u := newUser(t)
	u.Editor.Type(lines("target a 3 4 # the guard; target b -3 4; 1 server turn-to a; 3 end"))
	u.dragOnStage(mgl32.Vec2{-3, 4}, mgl32.Vec2{-3, 4})
	wantEqual(t, "the target chosen by a click", u.Targets.Chosen(), "b")
	wantEqual(t, "whether a click made a step", u.Deck.CanUndo(), false)

	u.dragOnStage(mgl32.Vec2{3.2, 4}, mgl32.Vec2{5.2, 1})
	wantContains(t, "the script", u.script(), "target a 5 1 # the guard\n")

	u.Deck.Seek(75)
	heading := u.Deck.World().Frame().Heading
	u.dragOnStage(mgl32.Vec2{5, 1}, mgl32.Vec2{0, -4})
	u.dragOnStage(mgl32.Vec2{0, -4}, mgl32.Vec2{0, -6})
	wantEqual(t, "the events", u.recorded(), "server turn-to a; target a teleports 0 -6")
	wantEqual(t, "the heading", u.Deck.World().Frame().Heading, heading)
}

func TestTargetsComeAndGo(t *testing.T) {
	u := newUser(t)
	for range sim.MaxTargets + 1 {
		u.Targets.AddAhead()
	}
	u.wantNotice(fmt.Sprint(sim.MaxTargets, " targets at most"))
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 1)

	u.open("target a 3 4; 0 server turn-to a; 1 server Wave sticky a; 2 end")
	u.Targets.RemoveChosen()
	u.wantRun("1 server Wave; 2 end")
	u.wantNotice("Removed a, and 1 event")
}

func TestACastThatIsCutShortLeavesNoPoseBehind(t *testing.T) {
	const start = "request; server MagicPowerUp04 2; "
	cases := []struct {
		name      string
		ticks     int
		interrupt func(*user)
		want      string
	}{
		{"the target is removed in the gesture", 40, func(u *user) { u.Targets.RemoveChosen() }, "server MagicBlast 2; server Ready"},
		{"the stance changes in the wind-up", 20, func(u *user) { u.Avatar.ToggleStance() }, "server NonCombat"},
		{"the stance changes in the gesture", 40, func(u *user) { u.Avatar.ToggleStance() }, "server MagicBlast 2; server NonCombat"},
	}
	for _, c := range cases {
		u := newUser(t)
		u.open("target t 0 8; set stance Magic; 0 end")
		u.Avatar.Cast()
		u.wait(c.ticks)
		c.interrupt(u)
		u.wait(150)
		withoutTurn := strings.Replace(u.recorded(), "server turn-to t flags 0x41EE0F; ", "", 1)
		wantEqual(t, c.name, withoutTurn, start+c.want)
		wantEqual(t, c.name+": the forward command", u.Deck.World().Frame().Interp.Forward, motion.Ready)
	}
}

func TestALessonStartsWithTheUsualSpellAndTarget(t *testing.T) {
	for _, lesson := range course.Lessons() {
		fresh := newUser(t)
		fresh.Lesson.Open(lesson)

		u := newUser(t)
		u.open("target far 3 4; 0 end")
		u.Targets.Choose("far")
		u.Avatar.SetSpell(request.Spell{Level: 1, Gesture: motion.MagicBlast})
		u.Lesson.Open(lesson)
		wantEqual(t, lesson.Name+": the spell", u.Avatar.Spell(), fresh.Avatar.Spell())
		wantEqual(t, lesson.Name+": its target", u.Targets.Chosen(), fresh.Targets.Chosen())
	}
}

func TestTheStanceLessonShowsWhatTheButtonRecords(t *testing.T) {
	u := newUser(t)
	u.Avatar.ToggleStance()
	byButton := u.recorded()
	for _, lesson := range course.Lessons() {
		if lesson.Name == "combat-stance" {
			u.Lesson.Open(lesson)
		}
	}
	wantContains(t, "the lesson's run", u.recorded(), "down forward; "+byButton)
}
