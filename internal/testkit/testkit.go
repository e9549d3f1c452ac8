// Package testkit has what the tests of several packages share.
package testkit

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Root is the folder that holds go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	tb.Fatal("no folder above the test holds go.mod")
	return ""
}

// Read returns a file, given its path from the root.
func Read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(Root(tb), path))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// GameFile returns a stand-in for the game's data file, such as "sample.dat". The caller may change the bytes.
func GameFile(tb testing.TB, name string) []byte {
	tb.Helper()
	packed := Read(tb, "testdata/game-files/"+name+".gz")
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		tb.Fatal(err)
	}
	data, err := io.ReadAll(unpacker)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Captured returns a file of other people's packets, which are kept outside the repository.
func Captured(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(Root(tb), "..", "shared", "wire", name))
	if err != nil {
		Missing(tb, "the captured packets are not in ../shared/wire")
	}
	return data
}

// Lines decodes JSON Lines.
func Lines[T any](tb testing.TB, data []byte) []T {
	tb.Helper()
	var all []T
	for line := range bytes.Lines(data) {
		var item T
		if err := json.Unmarshal(line, &item); err != nil {
			tb.Fatalf("%v in %.200s", err, line)
		}
		all = append(all, item)
	}
	return all
}

// Scenario parses text that must be valid.
func Scenario(tb testing.TB, text string) *scenario.Scenario {
	tb.Helper()
	s, err := scenario.Parse(text)
	if err != nil {
		tb.Fatalf("%v in\n%s", err, text)
	}
	return s
}

// JSON encodes a value that must be encodable, which rules out NaN.
func JSON[T any](tb testing.TB, value T) string {
	tb.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// Property checks a property on the same inputs every time, unless -rapid.seed names others.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	seed := flag.Lookup("rapid.seed").Value
	if seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// FarthestFromMarks is the furthest that a scenario's mover is from a mark at that mark's tick, in metres.
func FarthestFromMarks(s *scenario.Scenario) (worst float64) {
	player := sim.NewPlayer(s.Script, nil)
	for _, mark := range s.Marks {
		at := player.Seek(mark.Tick).Frame().Position
		worst = max(worst, math.Hypot(float64(at[0]-mark.X), float64(at[1]-mark.Y)))
	}
	return worst
}
