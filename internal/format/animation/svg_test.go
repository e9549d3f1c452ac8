package animation_test

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/internal/testkit"
)

// node is any element of a file.
type node struct {
	XMLName  xml.Name
	Display  string `xml:"display,attr"`
	Class    string `xml:"class,attr"`
	Text     string `xml:",chardata"`
	Children []node `xml:",any"`
}

func svgOf(t *testing.T, a animation.Animation) string {
	t.Helper()
	svg, err := a.SVG(nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(svg)
}

func parse(t *testing.T, svg string) node {
	t.Helper()
	var root node
	if err := xml.Unmarshal([]byte(svg), &root); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestWithoutAStyleSheetJustOneFrameShows(t *testing.T) {
	a := whole(t, busyRun)
	var texts []string
	for _, group := range parse(t, svgOf(t, a)).Children {
		if group.Display == "none" {
			continue
		}
		for _, e := range group.Children {
			if e.Class != "" {
				t.Errorf("a %s of the still needs the class %s", e.XMLName.Local, e.Class)
			}
			if e.XMLName.Local == "text" {
				texts = append(texts, e.Text)
			}
		}
	}

	still := strings.Join(texts, "|")
	if !slices.ContainsFunc(framesOf(t, a), func(f animation.Frame) bool { return words(f) == still }) {
		t.Errorf("the still is none of the frames:\n%s", still)
	}
	if !strings.Contains(still, "head first") {
		t.Errorf("the still has an empty queue:\n%s", still)
	}
}

func TestTheFileIsSmallAndAlwaysTheSame(t *testing.T) {
	a := whole(t, busyRun)
	svg := svgOf(t, a)
	if len(svg) > 350_000 {
		t.Errorf("five seconds take %d bytes", len(svg))
	}
	if count := strings.Count(svg, ">pending_motions<"); count != 1 {
		t.Errorf("the queue's heading is written %d times", count)
	}
	if svgOf(t, a) != svg {
		t.Error("a second export differs")
	}
}

func TestALongTrailIsNotWrittenAgainInEachFrame(t *testing.T) {
	a := whole(t, "0 down forward\n0 down turn-left\n30 end")
	if perFrame := len(svgOf(t, a)) / a.FrameCount(); perFrame > 3000 {
		t.Errorf("a frame takes %d bytes", perFrame)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const typed = "</style><script>&\"]]>\x1b\u202e\uffff\nend"
	a := whole(t, "0 down forward\n0.2 end")
	a.Run.Title = typed
	a.Run.Note = typed
	a.Ghost = testkit.Scenario(t, "0 teleport 9 0")
	a.Ghost.Title = "<b>\n</b>"
	svg := svgOf(t, a)

	parse(t, svg)
	for _, unwanted := range []string{"<script", "<b>", "\x1b", "\u202e"} {
		if strings.Contains(svg, unwanted) {
			t.Errorf("the file has %q", unwanted)
		}
	}
	last := framesOf(t, a)[6]
	wantWords(t, last, `</style><script>&"]]>\u001b\u202e`)
	wantWords(t, last, `<b>\u000a</b>`)
	wantWords(t, last, "tick 6") // a line break in one text would shift all those after it
}
