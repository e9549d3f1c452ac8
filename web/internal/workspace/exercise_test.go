package workspace_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// attempts is what readers do in an exercise. The right ones follow its words, and the wrong ones are careless.
//
// +CONTROL holds a key and -CONTROL releases it, a number waits that many ticks, SETTING=VALUE changes a setting,
// and any other word is one of [user.buttons]. Whatever is held at the end stays held.
type attempts struct {
	right, wrong []string
}

var attemptsAt = map[string]attempts{
	"start-here": {
		right: []string{"+forward 30 -forward"},
		wrong: []string{"+forward", "+forward 2 -forward", "+backward 30 -backward", "wave"},
	},
	"raw-to-interpreted": {
		right: []string{"+forward 5 +turn-left", "+turn-left 5 +forward"},
		wrong: []string{"+forward 20 -forward +turn-left", "+forward +turn-right", "+backward +turn-left"},
	},
	"hold-key": {
		right: []string{"+forward 20 +shift"},
		wrong: []string{
			"+forward 20 -forward 5 +shift 5 +forward",
			"+forward 20 -forward +shift",
			"+forward 20 +backward +shift",
			"+shift +forward",
		},
	},
	"queue": {
		right: []string{
			strings.Repeat("+forward 3 -forward 3 ", 2),
			"+forward 20 -forward 3 " + strings.Repeat("+forward 4 -forward 4 ", 6),
		},
		wrong: []string{
			"wave 5 wave",
			"+forward +strafe-right +turn-left",
			"+forward 2 +shift 2 -shift",
			strings.Repeat("+backward 3 -backward 3 ", 4),
			strings.Repeat("+forward 20 -forward 20 ", 3),
		},
	},
	"two-queues": {
		right: []string{"+forward 30 +backward"},
		wrong: []string{"+forward 30 -forward 5 +backward", "+backward 30 +forward", "stance 40 +shift +forward"},
	},
	"refused-jumps": {
		right: []string{"+jump 30 -jump 10 +jump 3 -jump"},
		wrong: []string{"+jump 30 -jump 90 +jump 3 -jump", "+jump 30 -jump 10 wave", "crouch 30 +jump 3 -jump"},
	},

	"backward": {
		right: []string{"+backward"},
		wrong: []string{"+shift +backward", "+forward"},
	},
	"sidestep": {
		right: []string{"run-skill=300 +strafe-right"},
		wrong: []string{"+strafe-right", "run-skill=300 +forward", "run-skill=300 +shift +strafe-right"},
	},
	"ground-and-launch": {
		right: []string{"+forward 3 +strafe-right", "+strafe-right 3 +forward"},
		wrong: []string{"+forward 30 -forward +strafe-right", "run-skill=500 +forward", "+forward +turn-right"},
	},
	"standing-long-jump": {
		right: []string{"+jump 10 +forward 10 -jump"},
		wrong: []string{
			"+forward 10 +jump 20 -jump",
			"+jump 10 +forward 20 -forward 3 -jump",
			"+jump 30 -jump 3 +forward",
			"+jump 10 +forward 10 cancel-jump -jump 20 +jump 20 -jump",
		},
	},
	"ledges": {
		right: []string{"+forward 100 +jump 15 -jump", "+forward 100 +jump 2 -jump"},
		wrong: []string{
			"+forward",
			"+forward 60 -forward +backward 150",
			"+forward 60 -forward 30 +jump 5 -jump 60 +backward 150",
			"edge-slide=off +forward",
		},
	},
	"slopes": {
		right: []string{"+forward 60 +turn-right 42 -turn-right", "+forward 120 -forward +turn-right 45 -turn-right +forward"},
		wrong: []string{"+forward", "+backward", "+jump 30 -jump"},
	},
	"run-rate": {
		right: []string{"run-skill=800"},
		wrong: []string{"run-skill=799 +forward", "run-skill=801 +forward", "jump-skill=800 +forward"},
	},

	"emotes": {
		right: []string{strings.Repeat("wave 8 ", 8)},
		wrong: []string{strings.Repeat("wave 8 ", 6), strings.Repeat("wave 90 ", 8), "stance 30 wave"},
	},
	"combat-stance": {
		right: []string{"stance 20 wave"},
		wrong: []string{"wave 20 stance", "stance 30 crouch", "stance 30 stance 30 wave"},
	},
	"key-lists": {
		right: []string{"+autorun 3 -autorun 20 +strafe-right"},
		wrong: []string{
			"+forward 20 +strafe-right",
			"+strafe-right 10 +autorun 3 -autorun",
			"+autorun 3 -autorun 10 +backward 3 -backward +strafe-right",
		},
	},
	"the-slide": {
		right: []string{"+forward 15 +strafe-right 10 +turn-right 10 -forward 15 -strafe-right"},
		wrong: []string{
			"+forward 15 +strafe-right 10 -forward 15 -strafe-right",
			"+forward 15 +strafe-right 10 +turn-right 10 -strafe-right 15 -forward",
			"+forward 15 +turn-right 10 +strafe-right 10 -forward 15 -strafe-right",
		},
	},

	"on-the-wire": {
		right: []string{"+forward 20 +shift"},
		wrong: []string{"+shift +forward", "+forward 20 +backward", "+forward 20 -forward +shift +forward"},
	},
	"remote-state": {
		right: []string{"+forward"},
		wrong: []string{"+backward", "+shift +forward"},
	},
	"as-others-see-it": {
		right: []string{"+jump 10 +forward"},
		wrong: []string{"+forward 10 +jump", "+jump 10 +backward", "+jump 10 -jump +forward"},
	},
	"three-views": {
		right: []string{"+strafe-right 10 +turn-left 10 +forward 10 +backward"},
		wrong: []string{
			"+strafe-right 10 +turn-left 10 +forward",
			"+turn-left 10 +strafe-right 10 +forward 10 +backward",
			"+forward 10 +backward 10 +strafe-right 10 +turn-left",
		},
	},

	"a-cast": {
		right: []string{"level-five cast", "cast 150 level-five cast"},
		wrong: []string{"cast", "level-five cast-on-self", "cast 150 level-five cast-on-self"},
	},
	"moving-in-a-cast": {
		right: []string{"cast 12 +strafe-right 8 +turn-left"},
		wrong: []string{
			"cast 12 +strafe-right",
			"cast 12 +turn-left 8 +strafe-right",
			"cast 150 +strafe-right 8 +turn-left",
		},
	},
	"a-turn-waits": {
		right: []string{"+forward 30 cast"},
		wrong: []string{
			"cast",
			"+forward 30 -forward 40 cast",
			"+forward 30 cast 6 -forward +turn-left 3 -turn-left 150 cast",
		},
	},
	"charge-and-stick": {
		right: []string{"far attack 90 attack"},
		wrong: []string{"attack 90 attack", "far attack", "far use 300 attack"},
	},
}

// buttons does what the page's buttons and lists do.
func (u *user) buttons() map[string]func() {
	return map[string]func(){
		"wave":         func() { u.Avatar.Do(motion.Wave) },
		"crouch":       func() { u.Avatar.Do(motion.Crouch) },
		"cancel-jump":  func() { u.Avatar.Issue(sim.Event{Verb: sim.CancelJump}) },
		"stance":       u.Avatar.ToggleStance,
		"cast":         u.Avatar.Cast,
		"use":          u.Avatar.Use,
		"attack":       u.Avatar.Attack,
		"far":          func() { u.Targets.Choose("far") },
		"cast-on-self": u.Avatar.CastOnSelf,
		"level-five": func() {
			spell := u.Avatar.Spell()
			spell.Level = 5
			u.Avatar.SetSpell(spell)
		},
	}
}

// attempt acts out one of [attempts], and waits for what comes of it.
func (u *user) attempt(words string) {
	u.t.Helper()
	for word := range strings.FieldsSeq(words) {
		u.act(word)
		u.settle()
	}
	u.wait(int(6 * sim.Second))
}

func (u *user) act(word string) {
	u.t.Helper()
	if ticks, err := strconv.Atoi(word); err == nil {
		u.wait(ticks)
		return
	}
	if name, value, isSetting := strings.Cut(word, "="); isSetting {
		change, err := scenario.ParseChange(name + " " + value)
		if err != nil {
			u.t.Fatal(err)
		}
		u.ChangeSetting(change.Setting(), value)
		return
	}
	for _, control := range sim.AllControls() {
		key := steering.Code(control.String())
		switch word {
		case "+" + control.String():
			u.Keyboard.Hold(key, control)
			return
		case "-" + control.String():
			u.Keyboard.LetGo(key)
			return
		}
	}
	press, known := u.buttons()[word]
	if !known {
		u.t.Fatalf("%q is nothing that a reader can do", word)
	}
	press()
}

func TestEveryExerciseHasARightAndAWrongAttempt(t *testing.T) {
	for _, lesson := range course.Lessons() {
		if tried := attemptsAt[lesson.Name]; len(tried.right) == 0 || len(tried.wrong) == 0 {
			t.Errorf("%s has %d right and %d wrong attempts, want some of each", lesson.Name, len(tried.right), len(tried.wrong))
		}
	}
}

func TestFollowingTheWordsSolvesAnExercise(t *testing.T) {
	starts := map[string]func(u *user){
		"at once": func(*user) {},
		"after Show me": func(u *user) {
			u.Lesson.ShowMe()
			u.wait(int(u.Deck.End()) + 1)
		},
		"midway through Show me": func(u *user) {
			u.Lesson.ShowMe()
			u.wait(int(u.Deck.End()) / 2)
		},
	}
	for _, lesson := range course.Lessons() {
		for when, start := range starts {
			for _, words := range attemptsAt[lesson.Name].right {
				u := newUser(t)
				u.openExercise(lesson)
				start(u)
				u.attempt(words)
				if !u.Lesson.Solved() {
					t.Errorf("%s is not solved %s by: %s", lesson.Name, when, words)
				}
			}
		}
	}
}

func TestTheWrongActionDoesNotSolveAnExercise(t *testing.T) {
	for _, lesson := range course.Lessons() {
		for _, words := range attemptsAt[lesson.Name].wrong {
			u := newUser(t)
			u.openExercise(lesson)
			u.attempt(words)
			if u.Lesson.Solved() {
				t.Errorf("%s is solved by: %s", lesson.Name, words)
			}
		}
	}
}
