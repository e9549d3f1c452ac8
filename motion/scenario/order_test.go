package scenario_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
)

func TestOrdersAreReadHoweverTheyAreTyped(t *testing.T) {
	cases := map[string]string{
		"server move-to guard":                             "server move-to Guard",
		"SERVER Move_To GUARD speed=1,5 Charge -Sticky":    "server move-to Guard charge -sticky speed 1.5",
		"server move-to -3 4.5 +can_charge flags 0x1ee0f":  "server move-to -3 4.5 flags 0x1EE0F +can-charge",
		"server move-to guard +move-away -move-away min 0": "server move-to Guard -move-away min 0",
		"server TurnToHeading 180":                         "server turn-to 180",
		"server turn-to guard # comment":                   "server turn-to Guard",
		"server SlashMed sticky guard as-forward":          "server SlashMed as-forward sticky Guard",
		"server SlashMed 0.9 as-forward":                   "server SlashMed 0.9 as-forward",
		"target guard moves 1 -2":                          "target Guard moves 1 -2",
		"target guard teleports 0 9":                       "target Guard teleports 0 9",
		"target guard leaves":                              "target Guard leaves",
		"request":                                          "request",
	}
	for typed, want := range cases {
		got := testkit.Scenario(t, "1 "+typed+"\ntarget Guard 3 4 height 2 radius 0.5").String()
		want = "motionlab 2\ntarget Guard 3 4 radius 0.5 height 2\n\n1.000 " + want + "\n"
		if got != want {
			t.Errorf("%q is read as\n%swant\n%s", typed, got, want)
		}
		if again := testkit.Scenario(t, got).String(); again != got {
			t.Errorf("%q reads back as\n%s", got, again)
		}
	}
}

func TestAPointMayHaveDecimalCommas(t *testing.T) {
	event, err := scenario.ParseEvent("server move-to 3,5 4,5")
	if err != nil || event.X != 3.5 || event.Y != 4.5 {
		t.Errorf("got %v and the error %v, want a move to (3.5, 4.5)", event, err)
	}
}

func TestFaultsInOrdersAreNamed(t *testing.T) {
	cases := map[string]string{
		"1 server move-to guadr":            `line 2, column 1: there is no target called "guadr"; did you mean "guard"?`,
		"1 server Wave sticky":              "the name of the target to stick to is missing",
		"1 server move-to":                  "what to move or turn to is missing",
		"1 server move-to 3":                "y is missing",
		"1 move-to guard":                   `write "server move-to"`,
		"1 cast guard":                      `write "request", and then`,
		"1 attack guard":                    `"server move-to NAME charge"`,
		"1 use guard":                       `"server move-to NAME use"`,
		"1 server stick guard":              `"server SlashMed sticky NAME"`,
		"1 server cast guard":               `write "request", and then`,
		"1 server use guard":                `"server move-to NAME use"`,
		"1 server attack guard":             `"server move-to NAME charge"`,
		"1 server charge guard":             `"server move-to NAME charge"`,
		"1 server move to 3 4":              `write "server move-to"`,
		"1 server turn to guard":            `write "server turn-to"`,
		"1 move to guard":                   `write "server move-to"`,
		"1 server move-to 3,4":              `write a point as two numbers with a space between`,
		"1 server move-to (3, 4)":           `write a point as two numbers with a space between`,
		"set server-copy on":                `write "whole-state" or "key-edge"`,
		"1 server move-to guard chrage":     `did you mean "charge"`,
		"1 server move-to guard use charge": "already has the preset use",
		"1 server move-to guard sticky":     "a flag needs a sign",
		"1 server move-to guard +can-chrge": `did you mean "can-charge"`,
		"1 server move-to guard flags zz":   "is not a set of flags",
		"1 server move-to guard speed 99":   "speed must lie between -20 and 20",
		"1 server turn-to 400":              "a heading must lie between",
		"1 do Wave as-forward":              `unexpected "as-forward"`,
		"1 target guard moves 99 0":         "velocity must lie between",
		"1 target guard 3 4":                "declared on a line that has no time",
		"target guard leaves":               "already a target",
		"target other moves 1 0":            "needs a time before it",
		"target 3 4":                        "cannot name a target",
		"target none 3 4":                   "stands for no target",
		"target big 0 0 radius -1":          "between 0 and 100 metres",
	}
	for line, want := range cases {
		_, err := scenario.Parse("target guard 3 4\n" + line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: the error is %v, want one with %q", line, err, want)
		}
	}

	_, err := scenario.Parse("1 server turn-to guard")
	if err == nil || !strings.Contains(err.Error(), `"target guard 3 4"`) {
		t.Errorf("with no target at all, the error is %v", err)
	}
}
