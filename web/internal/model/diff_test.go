package model_test

import (
	"testing"
)

func TestTheDiffTabTellsTwoRunsOfTheSameRulesApart(t *testing.T) {
	r := given("set observer on; set run-skill 100; 1 down forward; 2 end")
	r.Comparison.CompareWithLink("title retail\n1 down forward\n2 end", true)
	r.card()

	m := r.builder.Tabs().Body.Diff.Comparison
	want(t, "the names", m.Ours+", "+m.Theirs, "this run, retail")
	want(t, "the caveat", m.Caveat, "Only this run has an observer, so that is not compared.")
	want(t, "the first", m.Chosen.Field, "interp.forward_speed")
	want(t, "its cause", m.Chosen.Cause, "run-skill 100 against run-skill 200")
}
