package workspace_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/web/internal/jobs"
)

func TestAJobShowsProgressAndCanBeCancelled(t *testing.T) {
	u := newUser(t)
	u.open("0 down forward; 60 end")
	u.browser.FirstTurn = 0
	u.Sharing.ExportCSV()
	u.browser.Turn()
	u.browser.Turn()
	job := u.Jobs.All()[jobs.Output]
	if job.Name != "Exporting" || job.Percent == 0 {
		t.Errorf("the job is %+v, want an export under way", job)
	}

	u.Jobs.Cancel(jobs.Output)
	u.settle()
	u.wantNotice("Exporting was cancelled.")
	wantEqual(t, "the number of downloads", len(u.browser.Downloads), 0)
}

func TestANewJobReplacesTheOldOne(t *testing.T) {
	u := newUser(t)
	u.open("title A b; 0 down forward; 20 end")
	u.browser.FirstTurn = 0
	u.Sharing.ExportJSON()
	u.browser.Turn()
	u.Sharing.ExportCSV()
	u.settle()
	wantEqual(t, "the number of downloads", len(u.browser.Downloads), 1)
	wantEqual(t, "the number of rows", strings.Count(u.browser.Downloads["a-b.csv"], "\n"), 602)
	wantEqual(t, "the notice", u.Notices.Current().Text, "")
}
