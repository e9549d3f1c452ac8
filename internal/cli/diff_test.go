package cli_test

import (
	"strings"
	"testing"
)

func TestDiffPrintsOnlyTheCallsThatDiffer(t *testing.T) {
	const differing, same = "clamped to 3", "key list"
	brief := run(t, strafe, "diff", "-", "--against", "+no-sidestep-clamp")
	brief.expect(t, 1, differing)
	if strings.Contains(brief.stdout, same) {
		t.Errorf("%q is the same in both runs, and yet is in\n%s", same, brief.stdout)
	}
	run(t, strafe, "diff", "-", "--against", "+no-sidestep-clamp", "--all-calls").expect(t, 1, same)
}

func TestDiffDoesNotCompareTheCallsOfTwoTicks(t *testing.T) {
	const wave = "0 do Wave\n"
	other := strings.TrimSpace(run(t, wave+"0.1 do Wave", "link", "-").stdout)
	run(t, wave, "diff", "-", other).expect(t, 1, "Calls in A, standard input:\nnone\n")
}

func TestDiffNamesTheRunsByWhatTellsThemApart(t *testing.T) {
	const slow = "set run-skill 100\n1 down forward"
	other := saved(t, "1 down forward")
	run(t, slow, "diff", "-", other).expect(t, 1, "Calls in B, "+other+":\n")
	run(t, slow, "diff", "-", other, "--against", "ace").expect(t, 1, "Calls in A, retail:\n")
	run(t, "", "diff", other, other).expect(t, 0, "between the first and the second")
}

func TestDiffSaysOnceThatOnlyOneRunHasAnObserver(t *testing.T) {
	const observed = "set observer on\n0 down forward"
	other := saved(t, "0 down forward\n1 up forward")
	result := run(t, observed, "diff", "-", other)
	result.expect(t, 1, "Only standard input has an observer, so that is not compared.\nFirst difference: tick 30")
	if count := strings.Count(result.stdout, "observer"); count != 1 {
		t.Errorf("the observer is named %d times, want once, in\n%s", count, result.stdout)
	}
	run(t, observed, "diff", "-", other, "--json").expect(t, 1, `"only_in_a":["observer"]`)
}

func TestStandardInputCanBeGivenOnlyOnce(t *testing.T) {
	run(t, strafe, "diff", "-", "-").expect(t, 2, "can be given only once")
	run(t, run(t, strafe, "run", "-", "--json").stdout, "check", "-", "--scenario", "-").expect(t, 2, "can be given only once")
}
