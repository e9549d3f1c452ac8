package scenario_test

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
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
	for seed := range uint64(50) {
		link := randomplay.Keys(seed, 120).Link(base, 1800)
		if len(link) > 1000 {
			t.Errorf("seed %d gives %d characters, want at most 1000", seed, len(link))
		}
	}
}

// wrapped breaks a link into lines, as mail does.
func wrapped(link, lineBreak string) string {
	const width = 37
	var lines []string
	for len(link) > width {
		lines = append(lines, link[:width])
		link = link[width:]
	}
	lines = append(lines, link)
	return strings.Join(lines, lineBreak)
}

func TestLinksSurviveChatAndMail(t *testing.T) {
	s := randomplay.Keys(1, 20)
	link := s.Link(base, 45)
	forms := map[string]string{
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
		"beside a plain %": "100% sure: " + url.QueryEscape(link) + " 5%",
		"in a UTF-16 file": toUTF16(link),
	}
	for name, source := range forms {
		t.Run(name, func(t *testing.T) {
			got, err := scenario.Open(source)
			if err != nil {
				t.Fatal(err)
			}
			checkText(t, got.Scenario, s.String())
			if got.Tick != 45 {
				t.Errorf("it opens at tick %d, want 45", got.Tick)
			}
			if got.Changed {
				t.Error("the run is said to have changed")
			}
		})
	}
}

// payloadBounds returns where a link's payload starts and ends.
func payloadBounds(link string) (start, end int) {
	const prefix = "#s=1."
	return strings.Index(link, prefix) + len(prefix), strings.Index(link, "&t=")
}

func TestABrokenLinkIsNeverHalfPlayed(t *testing.T) {
	s := randomplay.Keys(1, 20)
	link := s.Link(base, 0)
	start, end := payloadBounds(link)
	for at := start; at < end && !t.Failed(); at++ {
		_, err := scenario.Open(link[:at])
		checkError(t, err, "cut off")

		dropped := link[:at] + link[at+1:]
		replaced := link[:at] + "A" + link[at+1:]
		for _, broken := range []string{dropped, replaced} {
			got, err := scenario.Open(broken)
			if err == nil {
				checkText(t, got.Scenario, s.String()) // the character was an A already, or held only padding
			} else {
				checkError(t, err, "damaged")
			}
		}
	}
}

func TestLinksThatCannotOpenSayWhy(t *testing.T) {
	s := randomplay.Keys(1, 20)
	link := s.Link(base, 0)
	s.Note = strings.Repeat("a", scenario.MaxBytes)
	links := map[string]string{
		"newer":         strings.Replace(link, "s=1.", "s=4.", 1),
		"limit of 8 MB": s.Link(base, 0),
		"no #s= part":   base,
	}
	for want, source := range links {
		t.Run(want, func(t *testing.T) {
			_, err := scenario.Open(source)
			checkError(t, err, want)
		})
	}
}

func TestAFaultyScenarioDoesNotGiveWayToALinkInItsNote(t *testing.T) {
	source := "motionlab 1\nnote " + randomplay.Keys(1, 4).Link(base, 0) + "\n1 dwon forward"
	for name, encoded := range map[string]string{"UTF-8": source, "UTF-16": toUTF16(source)} {
		t.Run(name, func(t *testing.T) {
			_, err := scenario.Open(encoded)
			checkError(t, err, "line 3")
		})
	}
}

func TestLinksReadBack(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		s := randomplay.Everything(rapid.Uint64().Draw(t, "seed"), 12)
		got, err := scenario.ParseLink(s.Link(base, 7))
		if err != nil {
			t.Fatal(err)
		}
		if got.String() != s.String() {
			t.Errorf("got the scenario\n%v\nwant\n%v", got, s)
		}
		if got.Tick != 7 {
			t.Errorf("it opens at tick %d, want 7", got.Tick)
		}
		if got.Changed {
			t.Error("the run is said to have changed")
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
		t.Run(filepath.Base(path), func(t *testing.T) {
			checkSample(t, strings.TrimSuffix(path, ".link"))
		})
	}
}

// checkSample opens a sample's link, and holds it against the text and the frame that lie beside it.
func checkSample(t *testing.T, stem string) {
	t.Helper()
	read := func(extension string) []byte {
		data, err := os.ReadFile(stem + extension)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}

	opened, err := scenario.Open(string(read(".link")))
	if err != nil {
		t.Fatal(err)
	}
	checkText(t, opened.Scenario, testkit.Scenario(t, string(read(".motion"))).String())

	// The simulation has been corrected since these were made, or they were given a wrong digest.
	correction := laterCorrections[filepath.Base(stem)]
	wantChanged := strings.Contains(stem, "corrected") || correction.warns
	if opened.Changed != wantChanged {
		t.Errorf("changed is %t, want %t", opened.Changed, wantChanged)
	}

	if len(correction.fields) > 0 && !opened.Changed && !opened.OldObserver {
		t.Error("a correction has changed its frame, and it does not warn")
	}
	if again, _ := scenario.Open(opened.Link("", 0)); again.Changed || again.OldObserver {
		t.Error("a new link to it warns")
	}

	frame := sim.NewPlayer(opened.Script, nil).Seek(opened.Tick).Frame()
	got := testkit.Lines[map[string]any](t, []byte(testkit.JSON(t, frame)))[0]
	want := testkit.Lines[map[string]any](t, read(".json"))[0]
	changed := changedFields("", got, want)
	if !slices.Equal(changed, correction.fields) {
		t.Errorf("the fields %q have changed, want %q; the frame is\n%v, and was\n%v", changed, correction.fields, got, want)
	}
}

// laterCorrections has the samples whose stored frame a correction has overtaken, and just which fields it changed.
var laterCorrections = map[string]struct {
	warns  bool // of a change to the run
	fields []string
}{
	// The leash slows the creature's run.
	"table": {warns: true, fields: []string{"position"}},
	// The copy's turn comes during the way back from the gesture, so it no longer waits.
	"beside-the-reports": {warns: true},
	// These motions were refused in the first tick.
	"corrected-backhand": {fields: []string{"interp.actions", "pending_animations", "pending_motions", "refusals"}},
	"corrected-crossbow": {fields: []string{"pending_animations", "pending_motions", "refusals"}},
	// The observer is a retail client, though the rules are ACE's. Later, a teleport in the air plays no landing.
	"every-line": {
		warns:  true,
		fields: []string{"observer.max_speed", "observer.pending_motions", "observer.position", "observer.run_rate"},
	},
}

// changedFields lists, in order, the fields of an old frame that now have other values. Frames may gain fields.
func changedFields(prefix string, now, old map[string]any) (changed []string) {
	for _, key := range slices.Sorted(maps.Keys(old)) {
		nowObject, _ := now[key].(map[string]any)
		oldObject, isObject := old[key].(map[string]any)
		if isObject {
			changed = append(changed, changedFields(prefix+key+".", nowObject, oldObject)...)
		} else if !reflect.DeepEqual(now[key], old[key]) {
			changed = append(changed, prefix+key)
		}
	}
	return changed
}

// A payload's contents, the digest and the deflated text, lie between its length and its checksum.
const lengthSize, checksumSize = 3, 4

func unseal(tb testing.TB, link string) []byte {
	tb.Helper()
	start, end := payloadBounds(link)
	data, err := base64.RawURLEncoding.DecodeString(link[start:end])
	if err != nil {
		tb.Fatal(err)
	}
	return data[lengthSize : len(data)-checksumSize]
}

// seal makes a payload with the right length and checksum for any contents.
func seal(contents []byte) string {
	length := lengthSize + len(contents) + checksumSize
	data := []byte{byte(length >> 16), byte(length >> 8), byte(length)}
	data = append(data, contents...)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return base64.RawURLEncoding.EncodeToString(data)
}

// FuzzLink seals what it is given, since a mutated link would hardly ever get past the checksum.
func FuzzLink(f *testing.F) {
	link := randomplay.Keys(1, 4).Link(base, 3)
	contents := unseal(f, link)
	if !strings.Contains(link, seal(contents)) {
		f.Fatal("seal does not make the payload that Link makes")
	}
	f.Add("#s=1.", contents, "&t=3")
	f.Add("%23s%3D1.", contents, "&t=99999999999999999999")
	f.Add("#s=1.AAAL ", []byte{}, "")

	f.Fuzz(func(t *testing.T, before string, contents []byte, after string) {
		got, err := scenario.ParseLink(before + seal(contents) + after)
		if err != nil {
			return
		}
		if got.Tick < 0 || got.Tick > got.LastTick() {
			t.Errorf("it opens at tick %d, want 0 to %d", got.Tick, got.LastTick())
		}
		checkText(t, testkit.Scenario(t, got.String()), got.String())
	})
}
