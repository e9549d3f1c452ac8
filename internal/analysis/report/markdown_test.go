package report

import (
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"
)

func TestOrdinaryTextIsNotEscaped(t *testing.T) {
	for _, line := range []string{
		"8.25", "-3.887", "3 within 0.01", "Strafe-running (at 1.5 s): too fast!", "pending_motions > 2 & a + b = c",
	} {
		if got := escape(line); got != line {
			t.Errorf("got %s, want %s", got, line)
		}
	}
}

func TestWhatOnlyGitHubReadsIsEscaped(t *testing.T) {
	const want = `\@name \#12 :smile\: \$x\$`
	if got := escape("@name #12 :smile: $x$"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnyTextStaysText(t *testing.T) {
	pieces := strings.Split("\\`*_{}[]()<>#+-=!|~&@:$.;/ a1é", "")
	pieces = append(pieces, "www", "http://", "b.com", "amp;", "--", "1.", " ")
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM))
	places := []struct{ before, after, open, close string }{
		{"## ", "", "<h2>", "</h2>"},
		{"> ", "", "<blockquote>\n<p>", "</p>"},
		{"- ", "", "<ul>\n<li>", "</li>"},
		{"| a |\n|---|\n| ", " |", "<td>", "</td>"},
	}

	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8), 30, 30).Draw(t, "lines")
		for _, parts := range lines {
			line := strings.TrimSpace(strings.Join(parts, ""))
			if line == "" {
				continue
			}
			for _, place := range places {
				var page strings.Builder
				if err := converter.Convert([]byte(place.before+escape(line)+place.after), &page); err != nil {
					t.Fatal(err)
				}
				if !strings.Contains(page.String(), place.open+html.EscapeString(line)+place.close) {
					t.Fatalf("%q, escaped as %q, became %q", line, escape(line), page.String())
				}
			}
		}
	})
}
