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
	run(t, wave, "diff", "-", other).expect(t, 1, "Calls in A, retail:\nnone\n")
}
