package scenario_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
)

func TestAMentionedLinkIsNeverPlayed(t *testing.T) {
	link := randomplay.Keys(1, 4).Link(base, 0)
	for _, source := range []string{
		"note LINK\n1 dwon forward",
		"1 dwon forward\nNote: LINK",
		"title LINK\nrulez ace",
		"# see LINK\n1 dwon forward",
		"#LINK\n1 dwon forward",
		"1 dwon forward # LINK",
		"1 dwon forward #see LINK",
		"noet LINK\n1 down forward",
		"motionlab 99\nnote LINK",
		"LINK\n```\n1 dwon forward\n2 end\n```",
	} {
		t.Run(source, func(t *testing.T) {
			_, err := scenario.Open(strings.Replace(source, "LINK", link, 1))
			checkError(t, err, "line ")
		})
	}
}

func TestALinkInProseOpens(t *testing.T) {
	s := randomplay.Keys(1, 4)
	for _, source := range []string{
		"Note the jump.\nLINK\nThanks",
		"# A bug\nRules are odd in LINK",
		"In #general, as in #12: LINK",
		"1. Open LINK\n2. Set the skill",
		"# LINK",
	} {
		t.Run(source, func(t *testing.T) {
			got, err := scenario.Open(strings.Replace(source, "LINK", s.Link(base, 0), 1))
			if err != nil {
				t.Fatal(err)
			}
			checkText(t, got.Scenario, s.String())
		})
	}
}

const fenced = "```motion\n1 halt\n```\n"

func TestAStatementOutsideAFenceIsAnError(t *testing.T) {
	for _, line := range []string{
		"rules ace", "Rules: retail", "compare ace", "2 end", "1 mark 0 0", "set observer off", "```\nrules ace\n```",
	} {
		t.Run(line, func(t *testing.T) {
			_, err := scenario.Parse(fenced + line)
			checkError(t, err, "outside the code fence")
		})
	}
}

func TestWhatLiesAroundAFence(t *testing.T) {
	for _, c := range []struct {
		source, want string
		warnings     int
	}{
		{"title Stop\n" + fenced + "note Here", "title Stop\nnote Here\n1 halt", 0},
		{"```rules ace\n1 halt\n```", "rules ace\n1 halt", 0},
		{"```1 halt```", "1 halt", 0},
		{"```motionlab\n1 halt\n```", "1 halt", 0},
		{"Note that it stops.\nRules differ here\nRules:\n" + fenced + "2. Set it again\n- so", "1 halt", 0},
		{"rules acee\n" + fenced + "2 tpa jump", "1 halt", 2},
	} {
		t.Run(c.source, func(t *testing.T) {
			got := testkit.Scenario(t, c.source)
			checkText(t, got, testkit.Scenario(t, c.want).String())
			if len(got.Warnings) != c.warnings {
				t.Errorf("the warnings are %q, want %d", got.Warnings, c.warnings)
			}
		})
	}
}
