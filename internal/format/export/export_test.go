package export_test

import (
	"bytes"
	"io"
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

func TestJSONLinesThatWouldBeTooLargeAreRefusedUnwritten(t *testing.T) {
	longQueue := strings.Repeat("0 do Crouch\n0 do Sitting\n0 do Magic\n0 do NonCombat\n", 750) + "300 end"
	err := export.JSONLines(io.Discard, testkit.Scenario(t, longQueue), export.MaxInFile, nil)
	if err == nil || !strings.Contains(err.Error(), "limit of 2000 MB, because every frame lists a long queue") {
		t.Errorf("a long queue gives the error %v", err)
	}

	var held bytes.Buffer
	err = export.JSONLines(&held, testkit.Scenario(t, "set observer on\n14400 end"), export.MaxInMemory, nil)
	if err == nil || !strings.Contains(err.Error(), "limit of 350 MB, because the run is long") || held.Len() > 0 {
		t.Errorf("a long run gives %d bytes and the error %v", held.Len(), err)
	}
}

func TestAQueueOf5000NodesIsExportedWhole(t *testing.T) {
	s := testkit.Scenario(t, "0 do Wave 0\n"+strings.Repeat("0 tap strafe-right\n", 2500)+"1 end")
	var held bytes.Buffer
	if err := export.JSONLines(&held, s, export.MaxInFile, nil); err != nil {
		t.Fatal(err)
	}
	if got, want := bytes.Count(held.Bytes(), []byte("jump_error")), 31*5001; got != want {
		t.Errorf("the frames list %d nodes, want %d", got, want)
	}
}
