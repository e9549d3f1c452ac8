package gamefile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/format/gamefile"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/table"
)

// checkRefusal wants a short message that names the cause and says what to choose.
func checkRefusal(t *testing.T, name string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || !isHelpful(err) {
		t.Errorf("%s: the error is %q, want a short one with %q and advice", name, err, cause)
	}
}

func isHelpful(err error) bool {
	return strings.Contains(err.Error(), "; choose ") && len(err.Error()) < 200
}

func TestAWrongFileIsNamed(t *testing.T) {
	sample := testkit.GameFile(t, "sample-2013.dat")
	cases := []struct {
		name         string
		data         []byte
		isRecognised bool
		want         string
	}{
		{"textures", patched(sample, subsetAt, 0x69466948), true, "this is client_highres.dat"},
		{"land", patched(sample, dataSetAt, 2), true, "this is client_cell_1.dat"},
		{"language", patched(sample, dataSetAt, 3), true, "client_local_English.dat"},
		{"another set", patched(sample, dataSetAt, 7), true, "unknown kind (set 7)"},
		{"old", patched(patched(sample, magicAt, 0), oldMagicAt, 0x5442, 1024), true, "before mid-2005"},
		{"no tables", records{poseID: creature()[poseID]}.file(), true, "has no motion tables"},
		{"cut off", sample[:100_000], true, "cut off: it has 100000 of its 265216 bytes"},
		{"only a header", sample[:gamefile.HeadSize], true, "cut off"},
		{"part of a header", sample[:gamefile.HeadSize-1], false, "not one of the game's data files"},
		{"empty", nil, false, "not one of the game's data files"},
		{"text", bytes.Repeat([]byte("0 down forward\n"), 50), false, "not one of the game's data files"},
	}
	for _, c := range cases {
		_, err := gamefile.Open(bytes.NewReader(c.data), int64(len(c.data)), nil)
		checkRefusal(t, c.name, err, c.want)
		if got := gamefile.Recognise(c.data); got != c.isRecognised {
			t.Errorf("%s: Recognise gives %v", c.name, got)
		}
	}
}

func TestATableThatCannotBePlayedIsRefused(t *testing.T) {
	sample := testkit.GameFile(t, "sample.dat")
	_, err := load(sample, doorID)
	checkRefusal(t, "a door", err, "table 0x0900F002 is not a creature's: it rests in Off")

	human := tableRecord(table.HumanID)
	_, err = load(withTable(record{data: patched(human, 4, uint32(motion.Magic))}), table.HumanID)
	checkRefusal(t, "no rest", err, "table 0x09000001 is not a creature's: it has nothing to rest in")
	_, err = load(withTable(record{data: patched(human, 24, readyKey+1)}), table.HumanID)
	checkRefusal(t, "no idle cycle", err, "table 0x09000001 has no cycle in which to rest")

	noPose := creature()
	delete(noPose, poseID)
	_, err = load(noPose.file(), table.HumanID)
	checkRefusal(t, "no pose", err, "without cycle NonCombat Ready: the file lacks its animation 0x03000001")
}

func TestAnAbsentTableSaysHowManyThereAre(t *testing.T) {
	cases := map[string]string{
		"sample.dat":      "the game file has no table 0x09000008; it has 5 tables, from 0x09000001 to 0x0900F004",
		"sample-2013.dat": "the game file has no table 0x09000008; it has 1 table, 0x09000001",
	}
	for name, want := range cases {
		_, err := load(testkit.GameFile(t, name), 0x09000008)
		if err == nil || err.Error() != want {
			t.Errorf("%s: the error is %q, want %q", name, err, want)
		}
	}
}

func withTable(rec record) []byte {
	return creature().with(uint32(table.HumanID), rec).file()
}

func withPose(rec record) []byte {
	return creature().with(poseID, rec).file()
}

func TestDamageIsNamed(t *testing.T) {
	const poseOffsetAt, poseSizeAt = firstEntryAt + 8, firstEntryAt + 12
	sound := creature().file()
	human := tableRecord(table.HumanID)
	packed := compressed(human).data
	pose := animationRecord(poseID, make([]float32, 20)...) // of three blocks
	notANumber := float32(math.NaN())

	cases := []struct {
		data []byte
		want string
	}{
		{patched(sound, blockSizeAt, 4), "a block size of 4 bytes"},
		{patched(sound, blockSizeAt, 1<<20), "a block size of 1048576 bytes"},
		{patched(sound, rootAt, 0), "its directory breaks off"},
		{patched(sound, rootAt, 1<<30), "its directory runs past the end"},
		{patched(sound, nodeCountAt, 62), "too many entries"},
		{patched(sound, firstEntryAt+4, 0x0A000000), "out of order"},
		{patched(sound, nodeAt+4, nodeAt, nodeAt, nodeAt), "its directory runs in a circle"},
		{patched(sound, poseOffsetAt, uint32(len(sound))-8), "animation 0x03000001 runs past the end"},
		{patched(sound, poseSizeAt, 1<<30), "animation 0x03000001 is larger than the file"},
		{patched(sound, poseSizeAt, 10), "animation 0x03000001 ends too soon"},
		{patched(withPose(record{data: pose}), recordsAt, 0), "animation 0x03000001 breaks off"},
		{patched(withPose(record{data: pose}), recordsAt, 1<<31|recordsAt), "animation 0x03000001 breaks off"},

		{withPose(record{data: animationRecord(otherID, 0)}), "animation 0x03000001 does not start with its id"},
		{withPose(record{data: animationRecord(poseID)}), "has no frames"},
		{withPose(record{data: patched(pose, 12, 21)}), "too small for its 21 frames of 0 parts"},
		{withPose(record{data: patched(pose, 8, 1<<32-1, 1<<32-1)}), "too small for its 4294967295 frames"},
		{withPose(record{data: animationRecord(poseID, notANumber)}), "not finite"},
		{withPose(compressed(animationRecord(poseID, make([]float32, 200_001)...))), "limit of 200000 frames"},

		{withTable(record{data: human[:len(human)-1]}), "table 0x09000001 ends too soon"},
		{withTable(record{data: patched(human, 8, 1<<32-1)}), "table 0x09000001 ends too soon"},
		{withTable(record{data: tableRecord(creatureID)}), "table 0x09000001 does not start with its id"},
		{withTable(record{data: patched(human, 4, 5, 1, 5)}), "starts in 0x00000005, which is not a stance"},
		{waving(clip(poseID, 0, -1, notANumber)).file(), "table 0x09000001 has a number that is not finite"},
		{withTable(record{data: human, isCompressed: true}), "cannot be inflated"},
		{withTable(record{data: patched(packed, len(packed)-4, 0), isCompressed: true}), "cannot be inflated"},
		{withTable(record{data: patched(packed, 0, 10), isCompressed: true}), "cannot be inflated"},
		{withTable(compressed(make([]byte, 2<<20))), "said to have 2097152 bytes"},

		{longClipsAgainAndAgain(), "more than 1000000 steps"},
		{endlessEmptyStream(), "goes on for too long"},
		{scatteredChain(), "more than 5000 reads"},
	}
	for _, c := range cases {
		_, err := load(c.data, table.HumanID)
		checkRefusal(t, "damage", err, c.want)
	}
}

// The root's first child holds animations and no table, so only a search meets the circle.
func TestASearchInACircularDirectoryEnds(t *testing.T) {
	sample := testkit.GameFile(t, "sample.dat")
	root := binary.LittleEndian.Uint32(sample[rootAt:])
	data := patched(sample, int(root)+4, root)
	f, err := gamefile.Open(bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = f.Load(table.HumanID, nil)
	checkRefusal(t, "a circle", err, "its directory runs in a circle")
}

func longClipsAgainAndAgain() []byte {
	long := compressed(animationRecord(otherID, make([]float32, 10_000)...))
	return waving(slices.Repeat([][]byte{clip(otherID, 0, -1, 30)}, 101)...).with(otherID, long).file()
}

// endlessEmptyStream has a compressed pose whose chain runs in a circle, through deflate's blocks of no bytes.
func endlessEmptyStream() []byte {
	const size = 30 << 20
	empty := []byte{0, 0, 0, 0xFF, 0xFF}
	stream := slices.Concat(words(100), []byte{0x78, 0x9C}, bytes.Repeat(empty, 400))
	file := withPose(record{data: stream, isCompressed: true})
	file = patched(file, recordsAt+5*blockSize, recordsAt+blockSize) // five blocks hold a whole number of them
	file = patched(file, firstEntryAt+12, size)
	return append(file, make([]byte, size)...)
}

// scatteredChain has a long pose whose chain goes to and fro between two distant blocks.
func scatteredChain() []byte {
	const size, far = 4 << 20, 1 << 20
	file := append(creature().file(), make([]byte, size)...)
	file = patched(file, firstEntryAt+12, size)
	file = patched(file, recordsAt, far, poseID, 1, 0, 100_000)
	return patched(file, far, recordsAt)
}

func TestALeafMayBeMarkedAsAnotherWriterMarksIt(t *testing.T) {
	file := patched(creature().file(), nodeAt+4, 0xCDCDCDCD)
	if got := mustLoad(t, file, table.HumanID).Table.Rest(motion.NonCombat); got != motion.Ready {
		t.Errorf("the creature rests in %v, want Ready", got)
	}
}

// failingFile gives an error once it has been read a number of times.
type failingFile struct {
	data      []byte
	readsLeft int
	err       error
}

func (f *failingFile) ReadAt(p []byte, offset int64) (int, error) {
	if f.readsLeft == 0 {
		return 0, f.err
	}
	f.readsLeft--
	return bytes.NewReader(f.data).ReadAt(p, offset)
}

func loadFrom(source io.ReaderAt, size int, id table.ID, onProgress progress.Func) error {
	f, err := gamefile.Open(source, int64(size), onProgress)
	if err != nil {
		return err
	}
	_, err = f.Load(id, onProgress)
	return err
}

func TestAFailedReadIsNeverTakenForDamage(t *testing.T) {
	data := testkit.GameFile(t, "sample.dat")
	unplugged := errors.New("unplugged")
	for reads := range countReads(t, data, compressedID) {
		err := loadFrom(&failingFile{data, reads, unplugged}, len(data), compressedID, nil)
		if !errors.Is(err, unplugged) {
			t.Errorf("after %d reads the error is %v, want the reader's own", reads, err)
		}
		err = loadFrom(&failingFile{data, reads, io.EOF}, len(data), compressedID, nil)
		checkRefusal(t, "a file that shrinks", err, "has become shorter")
	}
}

func TestLoadingCanBeCancelledAtAnyReadButTheHeaders(t *testing.T) {
	data := testkit.GameFile(t, "sample.dat")
	for allowed := range countReads(t, data, compressedID) - 1 {
		reports := 0
		err := loadFrom(bytes.NewReader(data), len(data), compressedID, func(done, total int) bool {
			if done < 0 || done >= total {
				t.Errorf("progress is %d of %d", done, total)
			}
			reports++
			return reports <= allowed
		})
		if !errors.Is(err, progress.ErrCancelled) {
			t.Errorf("cancelled after %d reports, the error is %v", allowed, err)
		}
	}
}

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Fatalf(format string, args ...any)
}

// checkAnyBytes wants a helpful refusal, or else tables that a scenario's text can carry.
func checkAnyBytes(t failer, data []byte) (tables []*table.Table) {
	f, err := gamefile.Open(bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		checkHelpful(t, err)
		return nil
	}
	for _, id := range f.Tables() {
		loaded, err := f.Load(id, nil)
		if err != nil {
			checkHelpful(t, err)
			continue
		}
		lines := loaded.Table.Lines()
		again, err := table.Parse(id, strings.Join(lines, "\n"))
		if err != nil || !slices.Equal(again.Lines(), lines) {
			t.Fatalf("table %v does not survive as text (%v):\n%s", id, err, strings.Join(lines, "\n"))
		}
		tables = append(tables, loaded.Table)
	}
	return tables
}

func checkHelpful(t failer, err error) {
	if !isHelpful(err) {
		t.Fatalf("the error is %q, want a short one that says what to choose", err)
	}
}

// The header's size is made to agree, so that the reader meets the end by surprise.
func TestATruncatedFileIsRefusedOrLoadsUnchanged(t *testing.T) {
	sample := testkit.GameFile(t, "sample-2013.dat")
	want := mustLoad(t, sample, table.HumanID).Table.Lines()
	testkit.Property(t, func(t *rapid.T) {
		size := len(sample) - rapid.IntRange(1, len(sample)-gamefile.HeadSize).Draw(t, "bytes lost")
		for _, got := range checkAnyBytes(t, patched(sample[:size], fileSizeAt, uint32(size))) {
			if !slices.Equal(got.Lines(), want) {
				t.Fatalf("the first %d bytes give another table", size)
			}
		}
	})
}

func TestACorruptFileIsRefusedOrLoads(t *testing.T) {
	sample := testkit.GameFile(t, "sample.dat")
	watched := &countingFile{source: bytes.NewReader(sample)}
	for _, id := range []table.ID{table.HumanID, compressedID} {
		if err := loadFrom(watched, len(sample), id, nil); err != nil {
			t.Fatal(err)
		}
	}

	testkit.Property(t, func(t *rapid.T) {
		data := slices.Clone(sample)
		for range rapid.IntRange(1, 20).Draw(t, "faults") {
			// Most of the file is never looked at, so the faults go near where a read starts.
			at := rapid.SampledFrom(watched.offsets).Draw(t, "read") + 4*rapid.Int64Range(0, 250).Draw(t, "word")
			copy(data[at:], words(rapid.Uint32().Draw(t, "value")))
		}
		checkAnyBytes(t, data)
	})
}

func FuzzLoad(f *testing.F) {
	step := clip(poseID, 1, 2, -30)
	f.Add(waving(step, step).file())
	f.Add(withTable(compressed(tableRecord(table.HumanID))))
	f.Add(withPose(compressed(animationRecord(poseID, 0.5, 0.5))))
	f.Add(creature(group(0x003D0000, entry(0x8000013B, step))).
		with(uint32(creatureID), record{data: tableRecord(creatureID)}).file())

	f.Fuzz(func(t *testing.T, data []byte) {
		for _, loaded := range checkAnyBytes(t, data) {
			s := testkit.Scenario(t, "0 do Wave\n0.2 down forward\n0.4 do AtlatlCombat\n0.6 end")
			s.Table = loaded
			for frame := range s.Frames {
				testkit.JSON(t, frame) // fails on a number that is not finite
			}
		}
	})
}
