package scenario_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/scenario"
)

func TestALessonSurvivesInTextAndLinks(t *testing.T) {
	const typed = "#:step 0 stage It has a # in it. \r\n0 down forward #: no lesson\r\n# nor this\r\n#:\r\n\t#: try Run.\r\n"
	const want = "step 0 stage It has a # in it.\ntry Run."
	s, err := scenario.Parse(typed)
	if err != nil {
		t.Fatal(err)
	}
	link := s.Link("", 0)
	if !strings.HasPrefix(link, "#s=1.") {
		t.Errorf("the link is %s, want one in format 1, which every release opens", link)
	}
	for name, source := range map[string]string{"typed text": typed, "canonical text": s.String(), "link": link} {
		opened, err := scenario.Open(source)
		if err != nil {
			t.Fatalf("the %s: %v", name, err)
		}
		if opened.Lesson != want {
			t.Errorf("the lesson in the %s is %q, want %q", name, opened.Lesson, want)
		}
	}
}

func TestALessonCannotBreakOutOfItsLines(t *testing.T) {
	s := &scenario.Scenario{Lesson: "step 0 stage a\r0 down jump\n0 down forward\u20280 do Wave"}
	again, err := scenario.Parse(s.String())
	if err != nil {
		t.Fatal(err)
	}
	if len(again.Events) > 0 {
		t.Errorf("its text has the events %v", again.Events)
	}
}
