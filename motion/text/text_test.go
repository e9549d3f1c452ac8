package text_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/acmotion/motionlab/motion/text"
)

func Example() {
	decoded := text.Decode("title Straße\r\n1 dwon\xA0forward\r\n")
	fmt.Println(strings.Fields(strings.Map(text.Plain, decoded)))
	fmt.Println(text.Warnings(decoded)[0])
	fmt.Println(text.Unknown("event", "dwon", []string{"up", "down"}))
	// Output:
	// [title Straße 1 dwon forward]
	// line 2 has a byte that is not UTF-8; save the file as UTF-8
	// unknown event "dwon"; did you mean "down"?
}

func TestEveryEncodingGivesUTF8(t *testing.T) {
	tests := []struct{ name, source, want string }{
		{"nothing", "", ""},
		{"UTF-8", "aß😀", "aß😀"},
		{"UTF-8 with a mark", "\uFEFFaß😀", "aß😀"},
		{"little-endian UTF-16", "\xFF\xFEa\x00\xDF\x00\x3D\xD8\x00\xDE", "aß😀"},
		{"big-endian UTF-16", "\xFE\xFF\x00a\x00\xDF\xD8\x3D\xDE\x00", "aß😀"},
		{"UTF-16 that is cut off", "\xFF\xFEa\x00b", "a\uFFFD"},
		{"a stray byte", "ß\xA0ß", "ß\uFFFDß"},
		{"a stray byte after a mark", "\uFEFFß\xA0ß", "ß\uFFFDß"},
		{"two stray bytes", "\xA0\x961", "\uFFFD\uFFFD1"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := text.Decode(test.source); got != test.want {
				t.Errorf("Decode gives %q, want %q", got, test.want)
			}

			trickle := iotest.OneByteReader(strings.NewReader(test.source))
			got, err := io.ReadAll(text.NewReader(trickle))
			if err != nil {
				t.Fatal(err)
			}
			if string(got) != test.want {
				t.Errorf("NewReader gives %q, want %q", got, test.want)
			}
		})
	}
}

func TestDecodeMakesLineEndsAlike(t *testing.T) {
	got := text.Decode("a\r\nb\rc\u2028\uFEFFd\n\x1A")
	if want := "a\nb\nc\nd\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWarningsNameOnlyTheFirstLines(t *testing.T) {
	if got := text.Warnings("Straße\n"); len(got) != 0 {
		t.Errorf("clean text gives %q, want no warning", got)
	}

	var want []string
	for line := 2; line <= 6; line++ {
		want = append(want, fmt.Sprintf("line %d has a byte that is not UTF-8; save the file as UTF-8", line))
	}
	want = append(want, "100 lines in all have bytes that are not UTF-8")
	got := text.Warnings(text.Decode("clean\n" + strings.Repeat("\xA0 \xA0\r", 100)))
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlain(t *testing.T) {
	got := strings.Map(text.Plain, "a\u00A0b\tc\u2013d\u22121\u200Be\u00ADß\uFFFD")
	if want := "a b c-d-1eß "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// outcome writes a number, or "error".
func outcome(x float64, err error) string {
	if err != nil {
		return "error"
	}
	return fmt.Sprint(x)
}

func TestNumberAndCount(t *testing.T) {
	tests := []struct{ word, number, count string }{
		{"1.5", "1.5", "1.5"},
		{"-1,5", "-1.5", "-1.5"},
		{"-0", "0", "0"},
		{"1e3", "1000", "1000"},
		{"0,250", "0.25", "0.25"},
		{"1,000", "1", "error"},
		{"1.000", "1", "error"},
		{"", "error", "error"},
		{"NaN", "error", "error"},
		{"inf", "error", "error"},
		{"1e39", "error", "error"},
		{"0x1p4", "error", "error"},
		{"\uFFFD1", "error", "error"},
	}
	for _, test := range tests {
		t.Run(test.word, func(t *testing.T) {
			if got := outcome(text.Number(test.word)); got != test.number {
				t.Errorf("Number gives %s, want %s", got, test.number)
			}
			if got := outcome(text.Count(test.word)); got != test.count {
				t.Errorf("Count gives %s, want %s", got, test.count)
			}
		})
	}
}

func TestBool(t *testing.T) {
	tests := []struct {
		word      string
		on, known bool
	}{
		{"yes", true, true},
		{"off", false, true},
		{"maybe", false, false},
	}
	for _, test := range tests {
		t.Run(test.word, func(t *testing.T) {
			on, known := text.Bool(test.word)
			if on != test.on || known != test.known {
				t.Errorf("got %t, %t, want %t, %t", on, known, test.on, test.known)
			}
		})
	}
}

func TestNearest(t *testing.T) {
	valid := []string{"do", "down", "Wave", "no-sidestep-clamp"}
	nearest := map[string]string{
		"dwon":  "down",
		"WAVV":  "Wave",
		"clamp": "no-sidestep-clamp",
		"dow":   "do",
	}
	for word, want := range nearest {
		t.Run(word, func(t *testing.T) {
			if got := text.Nearest(word, valid); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestQuoteCutsBetweenCharacters(t *testing.T) {
	start := strings.Repeat("a", 39)
	if got, want := text.Quote(start+"ßß"), `"`+start+`…"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
