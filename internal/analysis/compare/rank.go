package compare

import "slices"

// Rank says how plainly a difference shows.
type Rank string

// The ranks.
const (
	Visible     Rank = "visible"     // in a body, or in what it does or plays
	Underlying  Rank = "underlying"  // in a value that shows only through others, such as the run rate
	Slight      Rank = "slight"      // in a body, but by less than leastVisible
	InMessage   Rank = "message"     // in which messages there are, or in what one says
	InStamp     Rank = "stamp"       // only in the counters by which messages are put in order
	Bookkeeping Rank = "bookkeeping" // in something that nothing acts on
)

// leastVisible is in metres, degrees or metres per second. A position that has been through a message is off by less.
const leastVisible = 0.0005

// Ranks lists them in the order in which differences are reported.
var Ranks = []Rank{Visible, Underlying, Slight, InMessage, InStamp, Bookkeeping}

// Topics chooses the topics in which a difference counts.
type Topics func(*topic) bool

// AnyTopic chooses them all.
func AnyTopic(*topic) bool { return true }

// DownTo chooses the topics of a rank, and of the ranks before it.
func DownTo(last Rank) Topics {
	ranks := Ranks[:slices.Index(Ranks, last)+1]
	return func(t *topic) bool { return slices.Contains(ranks, t.rank) }
}
