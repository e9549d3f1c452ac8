package tables

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/table"
)

// Row is a cycle, a link or a modifier.
type Row struct {
	Key     table.Key
	Ours    *Figures // nil if only the built-in table has the entry
	BuiltIn *Figures // nil if the built-in table lacks it, or the listed table is not compared
	Differs bool     // only one of the two has it, or they disagree by more than rounding
}

// IsCompared reports whether a table's rows have the built-in figures beside their own.
// That is so for the whole human table of a game file.
func IsCompared(t *table.Table) bool {
	return t.ID() == table.HumanID && !t.IsBuiltIn() && !t.IsExcerpt()
}

// Rows lists a table's cycles, links and modifiers, in order of key. Of an excerpt it lists what that carries.
func Rows(t *table.Table) []Row {
	keys := t.Keys()
	isCompared := IsCompared(t)
	if isCompared {
		keys = append(keys, table.Human().Keys()...)
		sort.Slice(keys, func(i, j int) bool { return keys[i].Compare(keys[j]) < 0 })
		keys = slices.Compact(keys)
	}

	var rows []Row
	for _, key := range keys {
		ours := t.Find(key)
		row := Row{Key: key, Ours: figuresOf(key, ours)}
		if isCompared {
			builtIn := table.Human().Find(key)
			row.BuiltIn = figuresOf(key, builtIn)
			row.Differs = !sameEntry(ours.Entry, builtIn.Entry)
		}
		if row.Ours != nil || row.BuiltIn != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// Differences is plain text of the rows that differ, to send to the project as corrections.
// Each line is the game file's entry, with the built-in one as its comment.
func Differences(rows []Row) string {
	var out strings.Builder
	for _, row := range rows {
		if row.Differs {
			fmt.Fprintf(&out, "%v %s # built-in: %s\n", row.Key, clipsOrNone(row.Ours), clipsOrNone(row.BuiltIn))
		}
	}
	return out.String()
}

func clipsOrNone(f *Figures) string {
	if f == nil {
		return "none"
	}
	return f.Clips
}

// Figures sums up one entry, played at speed 1. Its numbers are rounded to three decimals.
type Figures struct {
	Seconds float64 `json:"seconds"` // 0 for a held pose or a modifier
	Metres  float64 `json:"metres"`  // from start to end, by root motion alone
	Degrees float64 `json:"degrees"` // clockwise, likewise

	// These count the drift too. They are 0 for a link, which does not repeat.
	MetresPerSecond  float64 `json:"metres_per_second"`
	DegreesPerSecond float64 `json:"degrees_per_second"`

	Clips string      `json:"clips"`  // with any drift and flags, as in a table's line, but each clip's steps summed
	Basis table.Basis `json:"source"` // of the least certain clip
}

const degreesPerRadian = 180 / math.Pi

// figuresOf is nil if the answer has no entry.
func figuresOf(key table.Key, answer table.Answer) *Figures {
	entry := answer.Entry
	if entry == nil {
		return nil
	}
	travel := entry.Travel()
	f := &Figures{
		Seconds: rounded(entry.Seconds()),
		Metres:  rounded(exact.Hypot(float64(travel.Right), float64(travel.Forward), 0)),
		Degrees: rounded(float64(travel.Turn) * degreesPerRadian),
		Clips:   summary(entry),
		Basis:   basisOf(answer),
	}
	if key.Part != table.LinkPart {
		right, forward, turn := velocity(entry)
		f.MetresPerSecond = rounded(exact.Hypot(right, forward, 0))
		f.DegreesPerSecond = rounded(turn * degreesPerRadian)
	}
	return f
}

// velocity is the average while an entry repeats, in m/s and rad/s.
func velocity(entry *table.Entry) (right, forward, turn float64) {
	right = float64(entry.Drift.Right)
	forward = float64(entry.Drift.Forward)
	turn = float64(entry.Drift.Turn)

	seconds := entry.Seconds()
	if seconds > 0 {
		travel := entry.Travel()
		right += float64(travel.Right) / seconds
		forward += float64(travel.Forward) / seconds
		turn += float64(travel.Turn) / seconds
	}
	return right, forward, turn
}

// basisOf also answers for a modifier, which has no clip to bear a mark. Both built-in ones are quoted.
func basisOf(answer table.Answer) table.Basis {
	switch {
	case len(answer.Entry.Clips) > 0:
		return answer.Entry.Basis()
	case answer.BuiltIn:
		return table.Quoted
	default:
		return table.GameFile
	}
}

// summary is short enough for a row, which a step for every frame is not.
func summary(entry *table.Entry) string {
	brief := *entry
	brief.Clips = slices.Clone(entry.Clips)
	for i := range brief.Clips {
		clip := &brief.Clips[i]
		clip.Steps = nil
		clip.Stance = false
		clip.Total.Right = float32(rounded(float64(clip.Total.Right)))
		clip.Total.Forward = float32(rounded(float64(clip.Total.Forward)))
		clip.Total.Turn = float32(rounded(float64(clip.Total.Turn)))
	}
	return brief.String()
}

func rounded(x float64) float64 {
	return math.Round(x*1000)/1000 + 0 // adding 0 turns -0 into 0
}

// rounding is how far a true figure may lie from a built-in one, most of which have two decimals.
const rounding = 0.005

// sameEntry ignores how a clip's root motion is spread over its frames, which the built-in table does not say.
func sameEntry(a, b *table.Entry) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameFlags := a.Exclusive == b.Exclusive && a.FromRest == b.FromRest
	sameDrift := sameStep(table.Step(a.Drift), table.Step(b.Drift))
	return sameFlags && sameDrift && slices.EqualFunc(a.Clips, b.Clips, sameClip)
}

func sameClip(a, b table.Clip) bool {
	return a.Frames == b.Frames && near(a.Rate, b.Rate) && sameStep(a.Total, b.Total)
}

func sameStep(a, b table.Step) bool {
	return near(a.Right, b.Right) && near(a.Forward, b.Forward) && near(a.Turn, b.Turn)
}

func near(a, b float32) bool {
	return math.Abs(float64(a)-float64(b)) <= rounding
}
