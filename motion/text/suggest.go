package text

import (
	"fmt"
	"strings"
)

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

// Nearest returns the valid word that takes the fewest edits to reach.
func Nearest(word string, valid []string) string {
	word = strings.ToLower(word[:min(len(word), longestQuote)])
	best, least := "", 0
	for _, candidate := range valid {
		lower := strings.ToLower(candidate)
		cost := 2 * distance(word, lower)
		if len(word) > 2 && strings.Contains(lower, word) {
			cost = min(cost, 3) // a part of a name is a near miss, however long the name
		}
		if best == "" || cost < least {
			best, least = candidate, cost
		}
	}
	return best
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, above, row = above, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = 1 + min(above[j], row[j-1], above[j-1])
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], above[j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
