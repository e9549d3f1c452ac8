package model_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/model"
)

// valuesOf lists the values that the four panels show.
func valuesOf(page model.Page) []model.Value {
	all := []model.Value{page.HoldKey.RunRate, page.HoldKey.Stamina, page.HoldKey.Failure, page.States.Heading.Style}
	for _, row := range page.States.Channels {
		all = append(all, row.Raw.Command, row.Raw.Speed, row.HoldKey, row.Interp.Command, row.Interp.Speed)
	}
	all = append(all, page.States.Failure, page.Queue.Heading.Count, page.Queue.Failure)
	for _, row := range page.Velocity.Rows {
		all = append(all, row.X, row.Y, row.Z, row.Speed)
	}
	var shown []model.Value
	for _, value := range append(all, page.Velocity.Failure) {
		if value.Path != "" {
			shown = append(shown, value)
		}
	}
	return shown
}

func TestThePanelsLeaveOutWhatAddsNothing(t *testing.T) {
	cases := map[string]string{
		"0 tap stop":     "2.375 NonCombat Ready Ready idle idle empty 0.00 0.00 0.00",
		"0 down forward": "2.375 NonCombat WalkForward RunForward 2.375 idle idle empty 0.00 9.50 9.50 same 0.00",
		"0 tap autorun":  "2.375 NonCombat WalkForward Run RunForward 2.375 idle idle empty 0.00 9.50 9.50 same 0.00",
	}
	for events, words := range cases {
		builder, work := opened(t, events+"; 3 end", 60)
		var texts []string
		for _, value := range valuesOf(builder.Page()) {
			texts = append(texts, value.Text)
		}
		want(t, events, strings.Join(texts, " "), words)

		work.Layout.ToggleAllValues()
		want(t, "the number of all values", len(valuesOf(builder.Page())), 3+3*5+3*4)
	}
}

// expectedIn lists the values that are marked as failing.
func expectedIn(page model.Page) string {
	var marks []string
	for _, value := range valuesOf(page) {
		if value.Expected != "" {
			marks = append(marks, value.Path+" "+value.Text+" ≠ "+value.Expected)
		}
	}
	return strings.Join(marks, ", ")
}

func TestAFailingValueIsMarkedOnceEvenWhereItWouldBeLeftOut(t *testing.T) {
	cases := map[string]string{
		"run_rate 2":                 "run_rate 2.375 ≠ 2",
		"raw.hold_key None":          "raw.hold_key Run ≠ None",
		"raw.forward_speed 2":        "raw.forward_speed 1 ≠ 2",
		"raw.turn_hold_key Run":      "raw.turn_hold_key Invalid ≠ Run",
		"interp.turn_speed 2":        "interp.turn_speed 1 ≠ 2",
		"autorun true":               "autorun false ≠ true",
		"pending_motions.count 1":    "pending_motions.count 0 ≠ 1",
		"pending_animations.count 1": "pending_animations.count 0 ≠ 1",
		"state_velocity.y 9.501":     "state_velocity.y 9.5 ≠ 9.501",
		"position.y 1":               "", // no panel has it
		"ground_velocity.z 1":        "ground_velocity.z 0 ≠ 1",
		"physics_velocity.x 1":       "physics_velocity.x 0 ≠ 1",
		"turn_rate 5":                "turn_rate 0 ≠ 5",
	}
	for expect, mark := range cases {
		builder, work := opened(t, "0 down forward; 2 expect "+expect+"; 3 end", 60)
		want(t, expect, expectedIn(builder.Page()), mark)
		work.Deck.Seek(59)
		want(t, "the mark a tick earlier", expectedIn(builder.Page()), "")
	}
}

func TestAFailingValueIsRoundedAsTheCardHasIt(t *testing.T) {
	builder, _ := opened(t, "set run-by-default off; 0 down strafe-right; 2 expect ground_velocity.x 0; 3 end", 60)
	want(t, "the mark", expectedIn(builder.Page()), "ground_velocity.x 1.498 ≠ 0")
}

func TestAnotherPartysFailureIsMarkedInItsOwnNumbers(t *testing.T) {
	builder, work := opened(t, "set observer on; 0 down forward; 2 expect observer.interp.forward Ready; 3 end", 60)
	work.Layout.ShowRole(sim.Mover)
	want(t, "the player's mark", expectedIn(builder.Page()), "")
	want(t, "whose value fails", builder.Page().Roles.Failing, sim.Remote)
	work.Layout.ShowRole(sim.Remote)
	want(t, "the observer's mark", expectedIn(builder.Page()), "interp.forward RunForward ≠ Ready")
}
