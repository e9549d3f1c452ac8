package cli_test

import (
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

func packed(t *testing.T, content string) string {
	t.Helper()
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, err := io.WriteString(w, content)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryCommandNamesAFileOfTheWrongKind(t *testing.T) {
	const pcap = "\xD4\xC3\xB2\xA1\x02\x00\x04\x00"
	noise := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it cannot fail

	for _, c := range []struct {
		want, path string
		readers    string // the commands for which it is the right kind
	}{
		{"this is a capture", saved(t, pcap+strings.Repeat("\x00", 9<<20)), "decode import check"},
		{"this is a capture", saved(t, packed(t, pcap)), "decode import check"},
		{"this is a /recordcast log", saved(t, castLog), "import check"},
		{"this is JSON or CSV", saved(t, "time,x,y\n0,1,2\n"), "check conform"},
		{"this is a scenario", saved(t, strafe), "run animate"},
		{"one of the game's data files", saved(t, string(testkit.GameFile(t, "sample.dat"))), ""},
		{"this is a zip archive", saved(t, "PK\x03\x04\x14\x00"), ""},
		{"this is a PNG image", saved(t, "\x89PNG\r\n\x1A\n"), ""},
		{"this is a gzipped file", saved(t, packed(t, strafe)), ""},
		{"this is a binary file", saved(t, string(noise)), ""},
		{"the file is empty", saved(t, ""), ""},
		{"it is a folder", t.TempDir(), ""},
	} {
		for _, command := range []string{"run", "animate", "decode", "import", "check", "conform"} {
			if !slices.Contains(strings.Fields(c.readers), command) {
				t.Run(command+": "+c.want, func(t *testing.T) { run(t, "", command, c.path).expect(t, 2, c.want) })
			}
		}
	}
	run(t, "", "table", "--game-file", saved(t, pcap)).expect(t, 2, "this is a capture")
}

func TestConformSaysWhyItHasNoCase(t *testing.T) {
	run(t, `{"time": 0}`, "conform", "-").expect(t, 2, `a line of JSON with "name" and "steps"`)
	run(t, strings.Repeat(badVector, 150_000), "conform", "-").expect(t, 2, "a line is too long")
}
