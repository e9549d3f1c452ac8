package report_test

import (
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/internal/weburl"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// markup is a user's text that must not become Markdown or HTML.
const markup = "<img src=x> [a](http://b.example) **c** `d` | www.e.example ```"

// failingStrafe returns a scenario and its bug report, with a link to the given copy of the page.
func failingStrafe(t *testing.T, base string) (*scenario.Scenario, string) {
	t.Helper()
	s := testkit.Scenario(t, strings.Join([]string{
		"title " + markup,
		"note # " + markup,
		"note ```",
		"set run-skill 300",
		"0 down strafe-right",
		"1 expect interp.sidestep_speed 3.307",
		"2 end",
	}, "\n"))
	return s, report.Bug(tape.New(s), 30, s.Link(base, 30), weburl.Host(base)).Text
}

func TestBugReportAsGitHubShowsIt(t *testing.T) {
	_, bug := failingStrafe(t, "http://localhost:8080/")
	var page strings.Builder
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM))
	if err := converter.Convert([]byte(bug), &page); err != nil {
		t.Fatal(err)
	}

	for name, want := range map[string]string{
		"title":     "<h2>" + html.EscapeString(markup) + "</h2>",
		"note":      "<p># " + html.EscapeString(markup) + "</p>",
		"link":      `<a href="http://localhost:8080/#s=1.`,
		"advice":    "set the share base",
		"step":      "<li>At 0.00 s, press and hold strafe-right.</li>",
		"character": "run-skill 300",
		"state":     "<td>SideStepRight 3</td>",
		"result":    "<td>3.307</td>\n<td>3</td>\n<td>FAIL</td>",
	} {
		t.Run(name, func(t *testing.T) {
			if !strings.Contains(page.String(), want) {
				t.Errorf("want %s in\n%s", want, page.String())
			}
		})
	}
}

func TestAPastedBugReportOpensItsScenario(t *testing.T) {
	s, bug := failingStrafe(t, "http://localhost:8080/")
	pasted, err := scenario.Open(bug)
	if err != nil {
		t.Fatal(err)
	}
	if pasted.String() != s.String() {
		t.Errorf("got\n%v\nwant\n%v", pasted.String(), s)
	}
}

func TestAReportOfManyExpectationsListsOnlyFailures(t *testing.T) {
	s := testkit.Scenario(t, strings.Repeat("0 expect autorun false\n", 500)+"1 expect autorun true")
	bug := report.Bug(tape.New(s), 0, "", "").Text
	if rows := strings.Count(bug, "| `autorun` |"); rows != 1 || !strings.Contains(bug, "1 of the 501 expectations fail") {
		t.Errorf("got %d rows, want the one failure and the count", rows)
	}
}

func TestAPublicLinkGetsNoAdvice(t *testing.T) {
	_, bug := failingStrafe(t, "https://example.org/")
	if strings.Contains(bug, report.LocalAdvice) {
		t.Errorf("the advice for local links is in\n%s", bug)
	}
}

func TestCheckBase(t *testing.T) {
	for base, want := range map[string]bool{
		"https://example.org/lab/":   true,
		"HTTP://[::1]:8080":          true,
		"https://example.org:65536/": false,
		"https://:8080/":             false,
		"https:example.org":          false,
		"ftp://example.org/":         false,
	} {
		if err := report.CheckBase(base, weburl.Host); (err == nil) != want {
			t.Errorf("for %q the error is %v", base, err)
		}
	}
}

func TestIsLocal(t *testing.T) {
	for link, want := range map[string]bool{
		"http://localhost:8080/#s=1.x":   true,
		"HTTP://LocalHost#s=1.x":         true,
		"http://lab.localhost/":          true,
		"http://127.0.0.1:8080/":         true,
		"http://[::1]:8080/":             true,
		"https://localhost.example/":     false,
		"https://127.example.org/":       false,
		"https://example.org/#localhost": false,
		"":                               false,
	} {
		t.Run(link, func(t *testing.T) {
			if got := report.IsLocal(weburl.Host(link)); got != want {
				t.Errorf("got %t, want %t", got, want)
			}
		})
	}
}

func TestAReportShowsThePartyWhoseValueFails(t *testing.T) {
	const longJump = "set relay ace\nset observer on\nset server-copy whole-state\n0.5 down jump\n0.8 down forward\n1.5 up jump\n6 end\n"
	for _, c := range []struct {
		expects string
		paused  sim.Tick
		want    []string
	}{
		{"1.2 expect observer.interp.forward RunForward", 180, []string{
			"### The observer's state at tick 36", "| forward | Ready 1 |\n", "- the mover: position",
		}},
		{"1.2 expect server_copy.heading 90", 36, []string{"### The server's copy at tick 36", "- the observer: position"}},
		{"1 expect observer.heading 90\n1.2 expect heading 90", 36, []string{"### State at tick 36", "| forward | WalkForward 1 | RunForward"}},
		{"1 expect observer.heading 0", 40, []string{"### State at tick 40"}},
	} {
		bug := report.Bug(tape.New(testkit.Scenario(t, longJump+c.expects)), c.paused, "", "").Text
		for _, want := range c.want {
			if !strings.Contains(bug, want) {
				t.Errorf("want %q in\n%s", want, bug)
			}
		}
	}
}

func TestAReportAboutAPartyThatTheRunLacksShowsTheMover(t *testing.T) {
	bug := report.Bug(tape.New(testkit.Scenario(t, "1 expect observer.heading 90")), 0, "", "").Text
	if !strings.Contains(bug, "### State at tick 30") {
		t.Errorf("got\n%s", bug)
	}
}
