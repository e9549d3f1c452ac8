package report_test

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestBugReport(t *testing.T) {
	const markup = "<img src=x> [a](http://b.example) **c** `d` | www.e.example ```"
	s := testkit.Scenario(t, "title "+markup+"\nnote # "+markup+"\nnote ```\nset run-skill 300\n0 down strafe-right\n1 expect interp.sidestep_speed 3.307\n2 end")
	text := report.Bug(tape.New(s), 30, s.Link("http://localhost:8080/", 30))
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(text), &page); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"<h2>" + html.EscapeString(markup) + "</h2>", "<p># " + html.EscapeString(markup) + "</p>", `<a href="http://localhost:8080/#s=1.`,
		"<li>At 0.00 s, press and hold strafe-right.</li>", "run-skill 300", "<td>SideStepRight 3</td>", "<td>3.307</td>\n<td>3</td>\n<td>FAIL</td>", "--share-base",
	} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("no %s in\n%s", want, &page)
		}
	}
	if pasted, err := scenario.Open(text); err != nil || pasted.String() != s.String() {
		t.Errorf("pasting the report gives %v, %v", pasted, err)
	}
	if strings.Contains(report.Bug(tape.New(s), 0, "https://localhost.example/"), "share-base") {
		t.Error("a public link needs no advice")
	}
}
