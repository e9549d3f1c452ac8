package gamefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/table"
)

// reference is sample.json, which another project's reader wrote.
type reference struct {
	Tables map[hexID]struct {
		DefaultStyle      hexID           `json:"default_style"`
		StyleDefaults     map[hexID]hexID `json:"style_defaults"`
		Cycles, Modifiers referenceEntries
		Links             map[hexID]referenceEntries
	}
	Animations map[hexID]struct {
		Frames int
		Root   [][7]float32
	}
	Files [][3]json.RawMessage // id, stored size, and the start of the stored bytes' SHA-256
}

type referenceEntries map[hexID]struct {
	Flags uint8
	Clips []struct {
		Animation hexID
		Low, High int32
		Rate      float32
	}
	Velocity, Omega [3]float32
}

type hexID uint32

func (id *hexID) UnmarshalText(text []byte) error {
	number, err := strconv.ParseUint(string(text), 0, 32)
	*id = hexID(number)
	return err
}

func (entries referenceEntries) stored() storedEntries {
	all := storedEntries{}
	for key, e := range entries {
		entry := storedEntry{
			flags:    e.Flags,
			velocity: vector{e.Velocity[0], e.Velocity[1], e.Velocity[2]},
			omega:    vector{e.Omega[0], e.Omega[1], e.Omega[2]},
		}
		for _, clip := range e.Clips {
			entry.clips = append(entry.clips, storedClip{uint32(clip.Animation), clip.Low, clip.High, clip.Rate})
		}
		all[uint32(key)] = entry
	}
	return all
}

func openSample(t *testing.T) (*File, reference) {
	t.Helper()
	var ref reference
	if err := json.Unmarshal(testkit.GameFile(t, "sample.json"), &ref); err != nil {
		t.Fatal(err)
	}
	data := testkit.GameFile(t, "sample.dat")
	f, err := Open(bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		t.Fatal(err)
	}
	return f, ref
}

func TestEveryTableAgreesWithAnotherReader(t *testing.T) {
	f, ref := openSample(t)
	ref.Tables[0x0900F004] = ref.Tables[0x0900F001] // the other reader cannot inflate this copy
	if len(f.tables) != len(ref.Tables) {
		t.Fatalf("the file lists %v, want %d tables", f.Tables(), len(ref.Tables))
	}

	for id, rec := range f.tables {
		theirs := ref.Tables[hexID(id)]
		want := &storedTable{
			id:           id,
			defaultStyle: uint32(theirs.DefaultStyle),
			rests:        map[uint32]uint32{},
			cycles:       theirs.Cycles.stored(),
			modifiers:    theirs.Modifiers.stored(),
			links:        map[uint32]storedEntries{},
		}
		for style, rest := range theirs.StyleDefaults {
			want.rests[uint32(style)] = uint32(rest)
		}
		for source, group := range theirs.Links {
			want.links[uint32(source)] = group.stored()
		}

		got, err := readTable(f.newBlocks(nil), rec)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("table %v is\n%+v\nwant\n%+v", id, got, want)
		}
	}
}

func TestEveryAnimationAgreesWithAnotherReader(t *testing.T) {
	f, ref := openSample(t)
	if len(ref.Animations) != 99 {
		t.Fatalf("sample.json has %d animations, want 99", len(ref.Animations))
	}
	for id, theirs := range ref.Animations {
		want := &animation{frames: theirs.Frames}
		for _, r := range theirs.Root {
			want.root = append(want.root, rootFrame{vector{r[0], r[1], r[2]}, r[3], r[4], r[5], r[6]})
		}

		animations, err := readAnimations(f.newBlocks(nil), []uint32{uint32(id)})
		if err != nil {
			t.Fatal(err)
		}
		if got := animations[uint32(id)]; !reflect.DeepEqual(got, want) {
			t.Errorf("animation 0x%08X is %+v, want %+v", uint32(id), got, want)
		}
	}
}

// The filler records end on, before and after the end of a block.
func TestEveryRecordIsFoundAndReadToItsLastByte(t *testing.T) {
	f, ref := openSample(t)
	b := f.newBlocks(nil)
	dir := newDirectory(b)
	listed, err := dir.list(0, math.MaxUint32-1)
	if err != nil || len(listed) != len(ref.Files) {
		t.Fatalf("the directory lists %d records (%v), want %d", len(listed), err, len(ref.Files))
	}

	for _, row := range ref.Files {
		var id hexID
		if err := json.Unmarshal(row[0], &id); err != nil {
			t.Fatal(err)
		}
		rec, found, err := dir.find(uint32(id))
		if err != nil || !found {
			t.Fatalf("record %s: found is %v, and the error %v", row[0], found, err)
		}
		data, err := io.ReadAll(b.chain("it", rec.offset, int64(rec.size)))
		if err != nil {
			t.Fatal(err)
		}
		sum := sha256.Sum256(data)
		got := fmt.Sprintf(`%d "%x"`, len(data), sum[:4])
		if want := fmt.Sprintf("%s %s", row[1], row[2]); got != want {
			t.Errorf("record %s has the size and digest %s, want %s", row[0], got, want)
		}
	}
}

func TestARotationBecomesAClockwiseTurnTheShortWayRound(t *testing.T) {
	for degrees := -355.0; degrees < 360; degrees += 10 {
		sin, cos := math.Sincos(degrees * math.Pi / 360)
		want := math.Remainder(degrees, 360) * math.Pi / 180
		for _, length := range []float64{1, -1, 0.999} {
			got := rootFrame{w: float32(length * cos), z: float32(length * -sin)}.step().Turn
			if math.Abs(float64(got)-want) > 1e-6 {
				t.Errorf("%v degrees, at length %v, turn by %v, want %v", degrees, length, got, want)
			}
		}
	}

	tilted := rootFrame{move: vector{1, 2, 3}, w: -0.8, x: 0.6}
	if got := tilted.step(); got != (table.Step{Right: 1, Forward: 2}) {
		t.Errorf("a frame with lift and tilt gives %+v, want only its movement on the ground", got)
	}
}
