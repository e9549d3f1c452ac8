package course_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestLinkFromBeforeACorrectionOpensWholeAndWarns(t *testing.T) {
	// The release that made this link kept a key that was pressed while dead, and ran 27.6 m after the revival.
	last := openCorrected(t, "testdata/formats/v1/corrected-dead-keys")
	if last.Position.Y() != 0 {
		t.Errorf("the run ends at y = %v, want 0", last.Position.Y())
	}
}

func TestLinkFromBeforeTheLeashOpensWholeAndWarns(t *testing.T) {
	last := openCorrected(t, "testdata/formats/v1/corrected-leash")
	if last.HeldBy != sim.HeldByLeash {
		t.Errorf("the run ends held by %q, want the leash", last.HeldBy)
	}
}

func TestLinkFromBeforeTheCopyStoppedForACastOpensWholeAndWarns(t *testing.T) {
	last := openCorrected(t, "testdata/formats/v2/corrected-cast-stop")
	if last.ServerCopy.TurnRate != 0 {
		t.Errorf("the server's copy ends turning at %v°/s, want 0", last.ServerCopy.TurnRate)
	}
}

func TestLinkFromBeforeTheStatesVelocityEndedASlideOpensWholeAndWarns(t *testing.T) {
	// The release that made this link added a landing's slide to the run, at 15.24 m/s for 8.
	last := openCorrected(t, "testdata/formats/v1/corrected-landing")
	if y := last.Position.Y(); y < 39.99 || y > 40.01 {
		t.Errorf("5 s at 8 m/s end at y = %v, want 40", y)
	}
}

func TestLinkFromBeforeSanctuaryWasShortenedOpensWholeAndWarns(t *testing.T) {
	// The real client ran after 5.9 s. The release that made this link stood for 15 s.
	last := openCorrected(t, "testdata/formats/v1/corrected-sanctuary")
	if last.GroundVelocity.Y() == 0 {
		t.Errorf("the body still stands after %v s", last.Time)
	}
}

func TestLinksFromBeforeThePublicReportsOpenWholeAndWarn(t *testing.T) {
	// Each expects the reported value, which the release that made it did not give.
	for _, name := range []string{
		"v1/corrected-teleport", "v1/corrected-exit-world", "v1/corrected-release", "v1/corrected-length",
		"v2/corrected-use-walk", "v2/corrected-always-turn", "v2/corrected-backhand", "v2/corrected-crossbow", "v2/corrected-swing",
	} {
		stem := "testdata/formats/" + name
		openCorrected(t, stem)
		for _, result := range testkit.Scenario(t, string(testkit.Read(t, stem+".motion"))).Check() {
			if !result.Passed {
				t.Errorf("%s: %s is %s, want %s", name, result.Field, result.Actual, result.Value)
			}
		}
	}
}

// openCorrected checks that a sample's link opens whole and warns, and returns its last frame.
func openCorrected(t *testing.T, stem string) *sim.Frame {
	t.Helper()
	opened, err := course.Open(string(testkit.Read(t, stem+".link")), nil)
	if err != nil {
		t.Fatal(err)
	}

	want := string(testkit.Read(t, stem+".motion"))
	if opened.String() != want {
		t.Errorf("the link holds\n%s\nwant\n%s", opened.String(), want)
	}

	warnings := report.Warnings(opened.Opened)
	warns := slices.ContainsFunc(warnings, func(w string) bool { return strings.Contains(w, "corrected since") })
	if !warns {
		t.Errorf("the warnings %q do not mention a correction", warnings)
	}
	return sim.NewPlayer(opened.Script, nil).Seek(opened.End).Frame()
}
