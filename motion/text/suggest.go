package text

import (
	"fmt"
	"math"
	"strings"
)

// longestQuote is how many bytes of a user's word are quoted, or searched for.
const longestQuote = 40

// Unknown reports that word is no valid kind of thing, and names the nearest one that is.
func Unknown(kind, word string, valid []string) error {
	return fmt.Errorf("unknown %s %s; did you mean %q?", kind, Quote(word), Nearest(word, valid))
}

// Quote quotes a user's word, cut to a length that suits a message.
func Quote(word string) string {
	if len(word) > longestQuote {
		word = strings.ToValidUTF8(word[:longestQuote], "") + "…"
	}
	return fmt.Sprintf("%q", word)
}

// Nearest returns the valid word that takes the fewest edits to reach. Of equals, it returns the first.
func Nearest(word string, valid []string) string {
	// A part of a name is a near miss however long the name: worse than one edit, and better than two.
	const partOfName = 1.5

	word = strings.ToLower(word[:min(len(word), longestQuote)])
	best := ""
	least := math.Inf(1)
	for _, candidate := range valid {
		lower := strings.ToLower(candidate)
		edits := float64(distance(word, lower))
		if len(word) > 2 && strings.Contains(lower, word) {
			edits = min(edits, partOfName)
		}
		if edits < least {
			best = candidate
			least = edits
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	// Row i of the usual table has the distances from a[:i] to each b[:j]. Only the last three rows are kept.
	twoAbove := make([]int, len(b)+1)
	above := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}

	for i := 1; i <= len(a); i++ {
		twoAbove, above, row = above, row, twoAbove
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = 1 + min(above[j], row[j-1], above[j-1])
			same := a[i-1] == b[j-1]
			swapped := i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]
			if same {
				row[j] = min(row[j], above[j-1])
			} else if swapped {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
