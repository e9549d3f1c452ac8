package export_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/testkit"
)

func TestLaterColumnsFollowTheFirstReleases(t *testing.T) {
	s := testkit.Scenario(t, "set observer on\nset server-copy key-edge\ntarget guard 3 4\n0 end")
	var out strings.Builder
	if err := export.CSV(&out, s, nil); err != nil {
		t.Fatal(err)
	}
	header, _, _ := strings.Cut(out.String(), "\n")
	columns := strings.Split(header, ",")

	places := map[string]int{
		"stamina":                       57,
		"sent.0.hex":                    63,
		"observer.interp.forward_speed": 69,
		"refusals.0.not_modelled":       70,
		"move_to.type":                  71,
		"stuck_to":                      79,
		"targets.0.position.x":          83,
		"server_copy.position.x":        92,
	}
	for name, want := range places {
		if got := slices.Index(columns, name); got != want {
			t.Errorf("%s is column %d, want %d", name, got, want)
		}
	}
}
