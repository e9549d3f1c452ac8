package course_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
)

const page = "https://example.org/lab/"

func wantEntry(t *testing.T, source string, want *course.Entry) {
	t.Helper()
	got, err := course.Open(source, nil)
	switch {
	case err != nil:
		t.Errorf("%q: %v", source, err)
	case got.Entry != want:
		t.Errorf("%q does not open %s", source, want.Name)
	case got.IsText:
		t.Errorf("%q is taken for scenario text", source)
	case got.Scenario == want.Scenario:
		t.Errorf("%q opens the entry's own scenario, want a clone", source)
	}
}

func TestLinksToEntriesSurviveChatAndMail(t *testing.T) {
	for kind, entries := range map[string][]*course.Entry{"lesson": course.Lessons(), "gallery": course.Gallery()} {
		for _, entry := range entries {
			link := page + "#" + kind + "=" + entry.Name
			forms := []string{
				link[len(page):],
				"\uFEFF\"" + link + "\"\r\n",
				"See #12 (" + link + "). Odd!",
				link + "\nand so on",
				"_" + link + "_",
				"[" + link[:len(link)-2] + "…](" + link + ")",
				strings.NewReplacer("-", `\-`, "#", `\#`).Replace(link),
				strings.Replace(link, "=", "=3D=\n", 1),
				url.QueryEscape(link),
				"https://filter.example/?url=" + url.QueryEscape(url.QueryEscape(link)) + "&data=1",
			}
			for at := 1; at < len(link); at++ {
				forms = append(forms, "> "+link[:at]+"\n> "+link[at:]+"\n> thanks")
			}
			for _, source := range forms {
				wantEntry(t, source, entry)
			}
		}
	}
}

func TestAScenarioThatMentionsALessonIsStillItself(t *testing.T) {
	for _, mention := range []string{"note " + page + "#lesson=queue", "# " + page + "#lesson=queue", "#lesson=queue"} {
		got, err := course.Open(mention+"\n1 halt", nil)
		if err != nil || !got.IsText {
			t.Errorf("%q: got %+v and %v, want the text", mention, got, err)
		}
		if _, err := course.Open(mention+"\n1 hlat\n2 end", nil); err == nil {
			t.Errorf("%q: a typo is no error", mention)
		}
	}
}

func TestABadLinkOpensNoEntry(t *testing.T) {
	for source, want := range map[string]string{
		"#lesson=queues":                         `did you mean "queue"`,
		page + "#s=1.AAAA, like #lesson=queue":   "cut off",
		"note " + page + "#lesson=queue\n1 hlat": "line 2",
	} {
		_, err := course.Open(source, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: the error is %v, want %q in it", source, err, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add("> x#lesson=3Dque=\n> ue&t=99999999999999999999")
	f.Add("note #gallery=tap-jump\n```1 halt\n```")
	f.Fuzz(func(t *testing.T, source string) {
		got, err := course.Open(source, nil)
		if err == nil && got.Entry != nil && (got.Tick < 0 || got.Tick > got.LastTick()) {
			t.Errorf("it opens at tick %d, want 0 to %d", got.Tick, got.LastTick())
		}
	})
}
