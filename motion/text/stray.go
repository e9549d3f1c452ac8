package text

import (
	"bytes"
	"fmt"
	"strings"
)

// maxNamedLines keeps a file in the wrong encoding from giving a warning for each of its lines.
const maxNamedLines = 5

// StrayBytes collects the lines of a decoded text that had bytes that were not UTF-8. The zero value has none.
type StrayBytes struct {
	named [maxNamedLines]int // the numbers of the first such lines
	count int
}

// Check notes a decoded line if it holds a [Replacement]. Lines are numbered from 1.
func (s *StrayBytes) Check(number int, line []byte) {
	if !bytes.Contains(line, []byte(Replacement)) {
		return
	}
	if s.count < maxNamedLines {
		s.named[s.count] = number
	}
	s.count++
}

// Warnings names the first few lines that were noted, and counts the rest.
func (s *StrayBytes) Warnings() []string {
	var warnings []string
	for _, number := range s.named[:min(s.count, maxNamedLines)] {
		warnings = append(warnings, fmt.Sprintf("line %d has a byte that is not UTF-8; save the file as UTF-8", number))
	}
	if s.count > maxNamedLines {
		warnings = append(warnings, fmt.Sprintf("%d lines in all have bytes that are not UTF-8", s.count))
	}
	return warnings
}

// Warnings is [StrayBytes] for a whole text that [Decode] returned.
func Warnings(decoded string) []string {
	var stray StrayBytes
	number := 0
	for line := range strings.Lines(decoded) {
		number++
		stray.Check(number, []byte(line))
	}
	return stray.Warnings()
}
