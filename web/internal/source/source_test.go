package source_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/source"
)

// lines lets a text be written on one line, with | for each line end.
func lines(text string) string {
	return strings.ReplaceAll(text, "|", "\n")
}

func parse(tb testing.TB, typed string) (*source.Text, *scenario.Scenario) {
	tb.Helper()
	text, s, err := source.Parse(typed, nil)
	if err != nil {
		tb.Fatalf("Parse(%q): %v", typed, err)
	}
	return text, s
}

func TestEditChangesOnlyItsOwnLines(t *testing.T) {
	cases := []struct{ name, typed, target, want string }{
		{"drag", "  1,50s: DOWN Forward # go|# 2 halt|3 up forward", "2 down forward|3 up forward",
			"  2,00s: DOWN Forward # go|# 2 halt|3 up forward"},
		{"drag in milliseconds", "500 ms halt|", "1.1 halt", "1100 ms halt|"},
		{"drag past a line", "1 halt # a|2 blur # b|", "2 blur|3 halt", "2 blur # b|3 halt # a|"},
		{"drag among equals", "1 halt # a|2 halt # b|3 halt # c|", "2 halt|3 halt|4 halt",
			"2 halt # b|3 halt # c|4 halt # a|"},
		{"drag in a text out of order", "5 blur|1 halt # a|2 tap jump|", "2 tap jump|3 halt|5 blur",
			"5 blur|3 halt # a|2 tap jump|"},
		{"drag that needs its order", "5 blur|1 halt # a|", "5 halt|5 blur", "5 halt # a|5 blur|"},
		{"control", "1  Down\tforward # a|", "1 down backward", "1  Down\tbackward # a|"},
		{"tap to hold", "1 tap Turn_Left # a|", "1 down turn-left|2 up turn-left",
			"1 down Turn_Left # a|2.000 up turn-left|"},
		{"expectation", "1 EXPECT position.x = 1.0 # a|", "1 expect position.x 2.50 within 0.1",
			"1 EXPECT position.x = 2.50 within 0.1 # a|"},
		{"recording", "1 halt|2 end # stop|# bye|", "1 halt|3 blur|4 end", "1 halt|3.000 blur|4 end # stop|# bye|"},
		{"deletion", "1 halt|  2 blur # why|", "1 halt", "1 halt|  # why|"},
		{"deletion of all", "1 halt # why|", "motionlab 1", "motionlab 1|# why|"},
		{"trim", "1 halt # a|2 halt # b|3 halt # c|4 halt # d|5 end|", "0 halt|1 halt|2 halt|3 end",
			"# a|0 halt # b|1 halt # c|2 halt # d|3 end|"},
		{"repeated ends", "2 end # a|1 halt|2.0 end|", "1 halt|3 end", "3 end # a|1 halt|3.0 end|"},
		{"no more ends", "2 end # a|1 halt|2.0 end|", "1 halt", "# a|1 halt|"},
		{"fence", "Hi|```|1 halt|```|Bye", "title T|1 halt|2 blur", "Hi|```|title T|1 halt|2.000 blur|```|Bye"},
		{"last setting wins", "set lag 5|set Lag=100ms # a|", "set lag 70", "set lag 5|set Lag=70ms # a|"},
		{"setting to its default", "set observer yes # a|", "motionlab 1", "set observer off # a|"},
		{"fixed setting with a time", "0 set terrain platforms # a|1 halt|", "1 halt", "0 set terrain flat # a|1 halt|"},
		{"new setting", "title T|# c|1 halt|", "title T|set lag 5|1 halt", "title T|set lag 5|# c|1 halt|"},
		{"rules", "Rules ACE # a|compare ace # b|", "rules acdream", "Rules acdream # a|# b|"},
		{"title", "title a|Title: bug #1|", "title bug #2", "title a|Title: bug #2|"},
		{"no title", "title a|title bug #1|1 halt|", "1 halt", "1 halt|"},
		{"note", "NOTE a|# c|NOTE  c|", "note a|note b|note c", "NOTE a|note b|# c|NOTE  c|"},
		{"newer format", "MotionLab 1 # a|", "0 place 1 2 90", "MotionLab 2 # a||0.000 place 1 2 90|"},
		{"newer format, none typed", "# a|1 halt|", "0 place 1 2 90|1 halt",
			"motionlab 2|# a|0.000 place 1 2 90|1 halt|"},
		{"older format", "motionlab 2|0 place 1 2 90|1 halt|", "1 halt", "motionlab 2|1 halt|"},
		{"blank run", "# mine|motionlab 1|", "0 end", "# mine|motionlab 1|"},
		{"typed end of a blank run", "0 end|", "0 end", "0 end|"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			text, _ := parse(t, lines(c.typed))
			got := text.With(testkit.Scenario(t, lines(c.target))).String()
			if got != lines(c.want) {
				t.Errorf("got %q, want %q", got, lines(c.want))
			}
			if text.String() != lines(c.typed) {
				t.Errorf("the old text became %q", text.String())
			}
		})
	}
}

func TestBlankRunHasNoEnd(t *testing.T) {
	blank := &scenario.Scenario{HasEnd: true}
	played := testkit.Scenario(t, lines("1 halt|2 end"))
	for name, text := range map[string]*source.Text{"Of": source.Of(blank), "With": source.Of(played).With(blank)} {
		if text.String() != "motionlab 1\n" {
			t.Errorf("%s gave %q", name, text.String())
		}
	}
}

func TestTextDoesNotKeepTheScenario(t *testing.T) {
	s := testkit.Scenario(t, "1 halt")
	want := s.String()
	texts := map[string]*source.Text{"Of": source.Of(s), "With": source.Of(&scenario.Scenario{}).With(s)}
	s.Events[0].Tick++
	for name, text := range texts {
		if text.String() != want {
			t.Errorf("%s gave %q, want %q", name, text.String(), want)
		}
	}
}

func TestLineNumbers(t *testing.T) {
	text, s := parse(t, lines("# c|9 halt|2 expect position.x 0|2 end|1 expect position.x 0|2 blur|3 mark 0 0"))
	absent := scenario.Expect{Tick: 30, Field: "position.y", Value: "0"}
	lineOf := func(e scenario.Expect) int {
		start, end := text.ValueOf(e)
		if start == end {
			return 0
		}
		return strings.Count(text.String()[:start], "\n") + 1
	}
	got := []int{lineOf(s.Expects[0]), lineOf(s.Expects[1]), lineOf(absent)}
	if !slices.Equal(got, []int{5, 3, 0}) {
		t.Errorf("ValueOf gave places in lines %v, want 5, 3 and 0", got)
	}
	if !slices.Equal(text.LinesAfterEnd(), []int{2, 7}) {
		t.Errorf("LinesAfterEnd gave %v, want 2 and 7", text.LinesAfterEnd())
	}
}

func TestTitleOfTextWithAnError(t *testing.T) {
	cases := []struct{ typed, title, want string }{
		{"", "a", "title a|"},
		{"motionlab 1|1 dwon", "bug #1", "motionlab 1|title bug #1|1 dwon"},
		{"title a|  TITLE b|oops|", "c", "title a|  TITLE c|oops|"},
		{"title a|title #b|oops|", "", "oops|"},
		{"title prose|```|oops|```|", "a", "title a|```|oops|```|"},
	}
	for _, c := range cases {
		got := source.WithTitle(lines(c.typed), c.title)
		if got != lines(c.want) {
			t.Errorf("WithTitle(%q, %q) = %q, want %q", c.typed, c.title, got, lines(c.want))
		}
		if source.Title(got) != c.title {
			t.Errorf("Title(%q) = %q, want %q", got, source.Title(got), c.title)
		}
	}
}

func TestParseReportsFaults(t *testing.T) {
	_, _, err := source.Parse(lines("1 halt|2 dwon"), nil)
	fault, isFault := errors.AsType[*scenario.Error](err)
	if !isFault || fault.Line != 2 {
		t.Errorf("got %v, want a fault in line 2", err)
	}
}

func TestParseCanBeCancelledAtAnyReport(t *testing.T) {
	typed := strings.Repeat("1 halt\n", 2000)
	for allowed := range 10 {
		reports := 0
		_, _, err := source.Parse(typed, func(int, int) bool {
			reports++
			return reports <= allowed
		})
		if reports > allowed && !errors.Is(err, progress.ErrCancelled) {
			t.Errorf("cancelling report %d gave %v", reports, err)
		}
		if reports == 0 {
			t.Error("no progress was reported")
		}
	}
}

func BenchmarkWith(b *testing.B) {
	edits := []struct {
		name  string
		apply func(s *scenario.Scenario)
	}{
		{"record", func(s *scenario.Scenario) {
			s.End += sim.Second
			s.Events = append(s.Events, sim.TapEvent(s.End, s.Events[0].Control))
		}},
		{"drag", func(s *scenario.Scenario) { s.Events[10].Tick = s.End }},
		{"trim", func(s *scenario.Scenario) { trim(s, 100*sim.Second) }},
	}
	for _, edit := range edits {
		b.Run(edit.name, func(b *testing.B) {
			played := randomplay.Keys(1, 20_000)
			played.End, played.HasEnd = played.Events[len(played.Events)-1].Tick, true
			text, s := parse(b, played.String())
			edit.apply(s)
			s.Sort()
			b.ReportAllocs()
			for b.Loop() {
				text.With(s)
			}
		})
	}
}

func TestStatementsOnAndOutsideAFenceCanBeEdited(t *testing.T) {
	for _, typed := range []string{
		"See this:\n```1 down forward\n2 up forward\n```\nThanks",
		"```\n1 down forward\n```2 up forward```",
		"```set run-skill 300\n1 down forward\n2 up forward\n```",
		"note Before\n```\n1 down forward\n2 up forward\n```\ntitle After",
	} {
		text, s, err := source.Parse(typed, nil)
		if err != nil {
			t.Fatalf("%q: %v", typed, err)
		}
		s.Title, s.Note = "New", ""
		s.Settings = s.Settings.With(sim.RunSkill.To(400))
		s.Events = append(s.Events[1:], sim.TapEvent(90, sim.Jump))

		edited := text.With(s).String()
		if got := testkit.Scenario(t, edited).String(); got != s.String() {
			t.Errorf("%q was edited to %q, which states\n%s", typed, edited, got)
		}
	}
}
