package course

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// maxCandidates is how many lesson or gallery links in one text are tried.
const maxCandidates = 8

// Opened is a scenario, and where it came from.
type Opened struct {
	scenario.Opened
	Entry  *Entry // the lesson or gallery entry of which the scenario is a clone, if any
	IsText bool   // the input was scenario text, and no link
}

// Open reads scenario text, a scenario's link, or a link to a lesson or to the gallery.
func Open(textOrLink string, onProgress progress.Func) (Opened, error) {
	return OpenWith(textOrLink, scenario.Options{OnProgress: onProgress})
}

// OpenWith is Open for a caller who plays the run; see [scenario.Options.Play]. An entry of the course is not played.
func OpenWith(textOrLink string, options scenario.Options) (Opened, error) {
	opened, openErr := options.Open(textOrLink)
	if openErr == nil {
		if !opened.IsLink { // a link's reader cannot fix its lines
			opened.Warnings = append(opened.Warnings, warningsOf(opened.Scenario)...)
		}
		return Opened{Opened: opened, IsText: !opened.IsLink}, nil
	}
	if errors.Is(openErr, progress.ErrCancelled) || errors.Is(openErr, scenario.ErrTooLarge) {
		return Opened{}, openErr
	}

	lines, err := options.LinkLines(textOrLink)
	if err != nil {
		return Opened{}, err
	}
	source := joinLines(lines)
	matches := findEntryLinks(source.text)

	// A damaged link to a scenario must not give way to a lesson that is named beside it.
	if len(matches) == 0 || hasScenarioLink(source.text) {
		return Opened{}, openErr
	}

	// Markdown and mail often hold a link twice, one copy shortened.
	var errs []error
	for _, match := range matches {
		entry, err := source.findEntry(match)
		if err == nil {
			return openEntry(entry, match.tick), nil
		}
		errs = append(errs, err)
	}
	return Opened{}, errs[0]
}

// openEntry takes the digits of the link's tick, if it has any.
func openEntry(entry *Entry, tickDigits string) Opened {
	opened := scenario.Opened{Scenario: entry.Scenario.Clone(), IsLink: true, HasTick: tickDigits != ""}
	if opened.HasTick {
		tick, _ := strconv.Atoi(tickDigits) // too many digits give the largest int
		opened.Tick = min(sim.Tick(tick), opened.LastTick())
	}
	return Opened{Opened: opened, Entry: entry}
}

// joinedLines is a text without its line breaks, any of which may have been put into a link by mail.
type joinedLines struct {
	text   string
	breaks []int // where they were
}

func joinLines(lines []string) joinedLines {
	isQuotedPrintable := slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, "=3D") })

	var joined strings.Builder
	var breaks []int
	for _, line := range lines {
		if isQuotedPrintable {
			line = strings.TrimSuffix(line, "=") // it marks a wrap
		}
		if line == "" {
			line = "\n" // a blank line ends a link
		}
		joined.WriteString(line)
		breaks = append(breaks, joined.Len())
	}
	return joinedLines{text: joined.String(), breaks: breaks}
}

// findEntry returns the entry that a link names.
// A line break may be in the name or after it, so the longest reading that names an entry wins.
func (j joinedLines) findEntry(link entryLink) (*Entry, error) {
	entries := Lessons()
	if link.kind == "gallery" {
		entries = Gallery()
	}

	written := strings.ToLower(strings.TrimRight(link.name, "_")) // Markdown's emphasis
	var found *Entry
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
		endsAtBreak := strings.HasPrefix(written, entry.Name) && slices.Contains(j.breaks, link.nameStart+len(entry.Name))
		isLonger := found == nil || len(entry.Name) > len(found.Name)
		if written == entry.Name || (endsAtBreak && isLonger) {
			found = entry
		}
	}
	if found == nil {
		return nil, text.Unknown(link.kind, written, names)
	}
	return found, nil
}
