package scenario

import (
	"encoding/hex"
	"errors"
	"strings"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Opened is a scenario with what its link said about it.
type Opened struct {
	*Scenario
	Tick    sim.Tick // where to pause
	Changed bool     // the run differs from the one that the link's author saw
	IsLink  bool     // it came from a link, and not from scenario text
	HasTick bool     // the link names a tick, which may be 0

	// OldObserver is set for a link from the first release that has an observer. The mover
	// plays as it did. The observer has been corrected since, and the link cannot tell if that matters.
	OldObserver bool
}

// Open reads scenario text or a link, whichever it is given.
// Scenario text with a fault is an error, even if it mentions a link. So is a run that is too heavy to play.
func Open(textOrLink string) (Opened, error) {
	return Options{}.Open(textOrLink)
}

// Open reads scenario text or a link, and reports its progress.
func (o Options) Open(textOrLink string) (Opened, error) {
	s, textErr := o.Parse(textOrLink)
	if textErr == nil {
		if _, err := o.playOpened(s, nil); err != nil {
			return Opened{}, err
		}
		return Opened{Scenario: s}, nil
	}
	if errors.Is(textErr, progress.ErrCancelled) {
		return Opened{}, textErr
	}

	lines, err := o.LinkLines(textOrLink)
	if err != nil {
		return Opened{}, err
	}
	source := strings.Join(lines, "\n")
	opened, linkErr := o.parseLink(source)
	isAddress := strings.HasPrefix(strings.TrimSpace(source), "http")
	if errors.Is(linkErr, errNoLink) && !isAddress {
		return Opened{}, textErr
	}
	return opened, linkErr
}

// LinkLines is for finding a link in a text that Parse has refused. It returns the lines in which one may lie, less
// percent-encoding, escapes and mail's quote marks. A link in a title, a note or a comment is only mentioned,
// so those are left out. Text with any other valid statement is a scenario, and gives no lines at all.
func (o Options) LinkLines(source string) ([]string, error) {
	if len(source) > maxLinkBytes {
		return nil, ErrTooLarge
	}
	source = text.Decode(source)

	lineCount := strings.Count(source, "\n") + 1
	if lineCount > maxLinkLines {
		return nil, nil
	}

	var all, unmentioned []string
	onlyComments := true
	for line := range strings.SplitSeq(source, "\n") {
		if err := o.OnProgress.Every(len(all), lineCount); err != nil {
			return nil, err
		}
		kind := classify(line)
		if kind == likeStatement || kind == likeVersion {
			return nil, nil
		}

		w := &words{text: line}
		first := keyword(w.next())
		onlyComments = onlyComments && first == ""
		all = append(all, unwrapLine(line))
		if first == "note" || first == "title" {
			line = ""
		}
		unmentioned = append(unmentioned, unwrapLine(withoutComment(line)))
	}

	if onlyComments { // there is no scenario to mention the link
		return all, nil
	}
	return unmentioned, nil
}

// withoutComment cuts off a comment, but not the "#name=" of a link, nor the "#12" or "#general" of a sentence.
func withoutComment(line string) string {
	words := strings.Fields(line)
	isTimed := len(words) > 0 && strings.Trim(words[0], digits+".") == ""
	for i, word := range words {
		if !strings.HasPrefix(word, "#") {
			continue
		}
		name, _, hasColon := strings.Cut(word, ":")
		isPlain := !strings.ContainsAny(name, "=%")
		hasMore := i < len(words)-1
		startsLine := i == 0 && isPlain && (hasMore || hasColon)
		followsWords := i > 0 && (word == "#" || strings.HasPrefix(word, "#http") || isTimed && isPlain && hasMore)
		if startsLine || followsWords {
			return strings.Join(words[:i], " ")
		}
	}
	return line
}

func unwrapLine(line string) string {
	return strings.TrimSuffix(unwrap(line), "\n")
}

// escapes are what quoted-printable mail, HTML and Markdown do to the characters of a link.
var escapes = []struct{ written, meant string }{{"s=3D", "s="}, {"t=3D", "t="}, {"&amp;", "&"}, {`\`, ""}}

// unwrap undoes percent-encoding, escapes, and line wraps with their quote marks.
func unwrap(source string) string {
	for _, escape := range escapes {
		source = strings.ReplaceAll(source, escape.written, escape.meant)
	}
	source = percentDecode(source)
	source = percentDecode(source) // a link filter encodes the whole link once more

	var joined strings.Builder
	for line := range strings.Lines(source) {
		line = strings.Map(text.Plain, line)
		line = strings.Trim(line, "> ")
		if line == "" {
			line = "\n" // a blank line ends a link
		}
		joined.WriteString(line)
	}
	return joined.String()
}

// percentDecode decodes each escape on its own, since the prose around a link may have a plain "50%" in it.
func percentDecode(source string) string {
	before, escaped, found := strings.Cut(source, "%")
	if !found {
		return source
	}
	var out strings.Builder
	out.WriteString(before)
	for piece := range strings.SplitSeq(escaped, "%") {
		decoded, err := hex.DecodeString(piece[:min(2, len(piece))])
		if err != nil || len(decoded) == 0 {
			out.WriteString("%" + piece)
			continue
		}
		out.WriteString(string(decoded) + piece[2:])
	}
	return out.String()
}
