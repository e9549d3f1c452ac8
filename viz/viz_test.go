package viz

import (
	"encoding/binary"
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestThePageHasTheSameInks(t *testing.T) {
	theme := string(testkit.Read(t, "static/theme.css"))
	var names []string
	for _, ink := range Palette {
		want := "--" + ink.Name + ": " + ink.Light
		if !strings.Contains(theme, want) {
			t.Errorf("theme.css lacks %q", want)
		}
		names = append(names, strconv.Quote(ink.Name))
	}

	want := strings.Join(names, ", ")
	if !strings.Contains(string(testkit.Read(t, "static/paint.js")), want) {
		t.Errorf("paint.js does not list the inks as %s", want)
	}
}

func TestEncodeWritesWhatThePageReads(t *testing.T) {
	var p Picture
	p.Reset(100, 100)
	p.line(stroke(Turn, 2).dashed(4).faded(0.5), 1, 2, 3, 4)
	p.text(Bad, bold, alignRight, 5, 6, "one")
	data, texts := p.Encode(nil)

	var got []float32
	for word := range slices.Chunk(data, 4) {
		got = append(got, math.Float32frombits(binary.LittleEndian.Uint32(word)))
	}
	want := []float32{
		0, 7, 0.5, 2, 4, 4, 1, 2, 3, 4,
		4, 9, 1, 0, 0, 5, 5, 6, 2, 12, 1,
	}
	if !slices.Equal(got, want) {
		t.Errorf("numbers: got %v, want %v", got, want)
	}
	if texts != "one\n" {
		t.Errorf("texts: got %q, want %q", texts, "one\n")
	}
}

func TestAnyTextLeavesSVGWellFormed(t *testing.T) {
	const title = `<b>"Tom" & 'Jerry'</b>`
	run := play(t, "1 end")
	run.Annotate(title, "two\nlines\x00")

	var got struct {
		Title string `xml:"title"`
		Note  string `xml:"desc"`
	}
	if err := xml.Unmarshal([]byte(SVG(run, nil, 0)), &got); err != nil {
		t.Fatal(err)
	}
	if got.Title != title {
		t.Errorf("title: got %q, want %q", got.Title, title)
	}
	if want := "two\nlines\\u0000"; got.Note != want {
		t.Errorf("note: got %q, want %q", got.Note, want)
	}
}

func TestFixedHasNoNegativeZero(t *testing.T) {
	for x, want := range map[float64]string{-0.004: "0.00", -0.006: "-0.01", 10: "10.00"} {
		if got := Fixed(x, 2); got != want {
			t.Errorf("Fixed(%v, 2) = %s, want %s", x, got, want)
		}
	}
}

func TestTheTimelinesSizeIsBoundedByItsPixels(t *testing.T) {
	size := func(edges int) int {
		run := tape.New(randomplay.Keys(1, edges))
		timeline := Timeline{Tape: run, To: float64(run.End)}
		p := Picture{Width: 900, Height: 200}
		timeline.Draw(&p)
		return len(p.numbers)
	}
	hour := size(7200)
	fourHours := size(28000)
	if fourHours > hour*3/2 {
		t.Errorf("%d numbers for four hours, want no more than half as many again as the %d for one", fourHours, hour)
	}
}

// BenchmarkDraw is one frame of the page, in the middle of a minute's play with the observer and a ghost.
func BenchmarkDraw(b *testing.B) {
	s := randomplay.Keys(1, 120)
	s.Settings = s.Settings.With(sim.Observer.ToWord("on"))
	run := tape.New(s)
	scene := SceneAt(run, run.End/2)
	timeline := Timeline{Tape: run, Ghost: run, To: float64(run.End)}

	var p Picture
	var buffer []byte
	b.ReportAllocs()
	for b.Loop() {
		p.Reset(900, 500)
		scene.Draw(&p)
		Side(&p, run, &scene.Mover)
		timeline.Draw(&p)
		buffer, _ = p.Encode(buffer[:0])
	}
}

func TestAGapIsNeverLabelledAsTheGamesRefusal(t *testing.T) {
	const code = "✕ 0\u200Cx43"
	tests := map[string][]string{
		"1 do BowNoAmmo":                   {"? not modelled"},
		"1 do ChestBeat":                   {code},
		"1 do ChestBeat\n1.2 do BowNoAmmo": {"✕", "? not modelled"},
		"1 do BowNoAmmo\n1.2 do ChestBeat": {"?", code},
		"1 do BowNoAmmo\n1.2 do BowNoAmmo": {"? not modelled"},
		"7 do BowNoAmmo":                   {"?"}, // at the right edge
	}
	for events, want := range tests {
		timeline := Timeline{Tape: play(t, events+"\n7 end"), To: 210}
		p := Picture{Width: 900, Height: 200}
		timeline.Draw(&p)

		var got []string
		for _, s := range p.shapes {
			if strings.ContainsAny(s.text, "?✕") {
				got = append(got, s.text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", events, got, want)
		}
	}
}
