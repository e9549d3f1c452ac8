package scenario_test

import (
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

const base = "https://example.org/tools/motionlab/?bonus=1"

func TestABusyMinuteFitsAThousandCharacters(t *testing.T) {
	longest := 0
	for seed := range uint64(50) {
		longest = max(longest, len(randomplay.Keys(seed, 120).Link(base, 1800)))
	}
	if t.Logf("%d characters at most", longest); longest > 1000 {
		t.Fail()
	}
}

func wrapped(text, lineBreak string) (out string) {
	for ; len(text) > 37; text = text[37:] {
		out += text[:37] + lineBreak
	}
	return out + text
}

func TestLinksSurviveChatAndMail(t *testing.T) {
	s := randomplay.Keys(1, 20)
	link := s.Link(base, 45)
	for name, text := range map[string]string{
		"as it is":         link,
		"in brackets":      "<" + link + ">",
		"in a sentence":    "See (" + link + "). 3 of us saw it.",
		"in Markdown":      "[" + link[:70] + "…](" + link + ")",
		"escaped":          strings.NewReplacer("_", `\_`, "&", "&amp;").Replace(link),
		"wrapped":          wrapped(link, "\r\n"),
		"quoted in mail":   "> " + wrapped(link, "\n> "),
		"percent-encoded":  url.QueryEscape(link),
		"by a link filter": "https://filter.example/?url=" + url.QueryEscape(url.QueryEscape(link)) + "&data=1",
		"its fragment":     link[len(base):],
	} {
		if got, err := scenario.Open(text); err != nil || got.String() != s.String() || got.Tick != 45 || got.Changed {
			t.Errorf("%s: tick %d, changed %t, %v", name, got.Tick, got.Changed, err)
		}
	}
}

func TestABrokenLinkIsNeverHalfPlayed(t *testing.T) {
	s := randomplay.Keys(1, 20)
	link := s.Link(base, 0)
	start, end := strings.Index(link, "#s=1.")+5, strings.Index(link, "&t=")
	for at := start; at < end; at++ {
		if _, err := scenario.Open(link[:at]); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("cut at %d: %v", at, err)
		}
		for _, text := range []string{link[:at] + link[at+1:], link[:at] + "A" + link[at+1:]} {
			if got, err := scenario.Open(text); err == nil && got.String() != s.String() || err != nil && !strings.Contains(err.Error(), "damaged") {
				t.Fatalf("changed at %d: %v", at, err)
			}
		}
	}
	s.Note = strings.Repeat("a", scenario.MaxBytes)
	for text, want := range map[string]string{strings.Replace(link, "s=1.", "s=2.", 1): "newer", s.Link(base, 0): "limit of 8 MB", base: "no #s= part"} {
		if _, err := scenario.Open(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLinksReadBack(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		s := randomplay.Everything(rapid.Uint64().Draw(t, "seed"), 12)
		if got, err := scenario.ParseLink(s.Link(base, 7)); err != nil || got.String() != s.String() || got.Tick != 7 || got.Changed {
			t.Fatalf("%+v, %v", got, err)
		}
	})
}

// The samples are those of released formats. They are never made again.
func TestReleasedSamplesStillOpen(t *testing.T) {
	links, err := filepath.Glob("../../testdata/formats/v*/*.link")
	if err != nil || len(links) == 0 {
		t.Fatal("no samples", err)
	}
	for _, path := range links {
		read := func(extension string) string {
			data, err := os.ReadFile(strings.TrimSuffix(path, ".link") + extension)
			if err != nil {
				t.Fatal(err)
			}
			return string(data)
		}
		opened, err := scenario.Open(read(".link"))
		if err != nil || opened.String() != testkit.Scenario(t, read(".motion")).String() {
			t.Fatalf("%s gives %v, %v", path, opened, err)
		}
		// One sample was given a wrong digest, as if the simulation had been corrected since.
		if opened.Changed != strings.Contains(path, "corrected") {
			t.Errorf("%s: changed is %t", path, opened.Changed)
		}
		frame := testkit.JSON(t, sim.NewPlayer(opened.Script, nil).Seek(opened.Tick).Frame())
		got, want := testkit.Lines[map[string]any](t, []byte(frame))[0], testkit.Lines[map[string]any](t, []byte(read(".json")))[0]
		for key := range want { // frames may gain fields
			if !reflect.DeepEqual(got[key], want[key]) {
				t.Errorf("%s: %s is %v, want %v", path, key, got[key], want[key])
			}
		}
	}
}

func FuzzLink(f *testing.F) {
	f.Add(randomplay.Keys(1, 4).Link(base, 3))
	f.Add("%23s%3D1.AAAL&t=99999999999999999999")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := scenario.ParseLink(text); err == nil && (got.Tick < 0 || got.Tick > got.LastTick()) {
			t.Fatalf("opens at tick %d", got.Tick)
		}
	})
}
