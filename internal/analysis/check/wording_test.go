package check

import "testing"

func TestAnErrorNeverLooksLikeItsAllowance(t *testing.T) {
	got := describeExcess(&Mismatch{Off: 0.2504, Allowed: 0.25}, 2, " m")
	if want := "off by 0.2504 m (0.2500 is allowed)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
