package gamefile_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/format/gamefile"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/table"
)

// The tables of sample.dat, besides the human one.
const (
	creatureID   table.ID = 0x0900F001
	doorID       table.ID = 0x0900F002
	flawedID     table.ID = 0x0900F003
	compressedID table.ID = 0x0900F004
)

var bothSamples = []string{"sample.dat", "sample-2013.dat"}

func load(data []byte, id table.ID) (*gamefile.Loaded, error) {
	f, err := gamefile.Open(bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		return nil, err
	}
	return f.Load(id, nil)
}

func mustLoad(tb testing.TB, data []byte, id table.ID) *gamefile.Loaded {
	tb.Helper()
	loaded, err := load(data, id)
	if err != nil {
		tb.Fatal(err)
	}
	return loaded
}

func loadSample(tb testing.TB, name string, id table.ID) *gamefile.Loaded {
	tb.Helper()
	return mustLoad(tb, testkit.GameFile(tb, name), id)
}

func TestBothSamplesHoldTheBuiltInTable(t *testing.T) {
	for _, name := range bothSamples {
		loaded := loadSample(t, name, table.HumanID)
		if len(loaded.Warnings) > 0 {
			t.Errorf("%s: got warnings %q", name, loaded.Warnings)
		}
		if got, want := loaded.Table.Keys(), table.Human().Keys(); !slices.Equal(got, want) {
			t.Fatalf("%s: the keys are\n%v\nwant\n%v", name, got, want)
		}
		for _, key := range table.Human().Keys() {
			got := loaded.Table.Find(key)
			want := asIfFromFile(table.Human().Find(key))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %v is %+v, want %+v", name, key, got, want)
			}
		}
	}
}

func asIfFromFile(builtIn table.Answer) table.Answer {
	if builtIn.Entry == nil {
		return table.Answer{Rest: builtIn.Rest}
	}
	entry := *builtIn.Entry
	entry.Clips = slices.Clone(entry.Clips)
	for i := range entry.Clips {
		entry.Clips[i].Basis = table.GameFile
	}
	return table.Answer{Entry: &entry}
}
