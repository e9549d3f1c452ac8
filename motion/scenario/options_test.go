package scenario_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestNoLinkIsGivenThatCannotBeOpened(t *testing.T) {
	for want, s := range map[string]*scenario.Scenario{
		"limit of 8 MB":          {Note: strings.Repeat("x", scenario.MaxBytes)},
		"limit of 200000 events": {Marks: make([]scenario.Mark, scenario.MaxEvents+1)},
		"limit of 4 hours":       {End: scenario.MaxTick + sim.Second, HasEnd: true},
	} {
		link, err := scenario.Options{}.Link(s, base, 0)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %d characters and the error %v, want %q", len(link), err, want)
		}
	}
}

// A long text is read in pieces. Shifting it moves their ends through every part of a line.
func TestALongTextIsReadWhole(t *testing.T) {
	const line = "note é€😀\r\n"
	want := strings.TrimSpace(strings.Repeat("é€😀\n", 1000))
	for shift := range len(line) {
		source := strings.Repeat(" ", 5000+shift) + strings.Repeat(line, 1000)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
		if err != nil {
			t.Fatal(err)
		}
		for _, source := range []string{source, utf16} {
			s, err := scenario.Parse(source)
			if err != nil || s.Note != want {
				t.Fatalf("with a shift of %d, the note is not read whole: %v", shift, err)
			}
			_, err = scenario.Parse(source + "x\x00")
			if err == nil || !strings.HasPrefix(err.Error(), "line 1001,") {
				t.Fatalf("with a shift of %d, got %v, want a fault in line 1001", shift, err)
			}
		}
	}
}
