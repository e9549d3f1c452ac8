package listing

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/table"
)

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
