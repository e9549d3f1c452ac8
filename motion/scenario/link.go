package scenario

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

const (
	digits = "0123456789"

	// payloadCharacters are base64url's, and the three that wrapRemains removes.
	payloadCharacters = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_ >="

	// maxCandidates is how many places in a text are tried as the start of a link.
	maxCandidates = 8

	// maxLinkBytes is the most text in which a link is looked for.
	maxLinkBytes = 2 * MaxBytes
	maxLinkLines = maxLinkBytes / 64 // mail wraps at some 70 characters
)

// wrapRemains removes what is left of mail's line wraps once an address bar has joined the lines.
var wrapRemains = strings.NewReplacer(" ", "", ">", "", "=", "")

var (
	errNoLink  = errors.New("this is not a motionlab link: it has no #s= part")
	errDamaged = errors.New("the link is damaged: some of its characters were changed or lost on the way")
)

// Link returns the address that opens the scenario at a tick, in the copy of the page at base.
// It does not check the limits of a link; [Options.Link] does.
func (s *Scenario) Link(base string, tick sim.Tick) string {
	s, _ = Options{}.Carry(s) // only cancelling can fail
	link, _ := Options{}.link(s, s.String(), base, tick)
	return link
}

// Link is [Scenario.Link], but it returns an error in place of a link that could not be opened.
func (o Options) Link(s *Scenario, base string, tick sim.Tick) (string, error) {
	o = o.withinLimits()
	s, err := o.Carry(s)
	if err != nil {
		return "", err
	}
	source := s.String()
	_, err = o.Parse(source)
	if errors.Is(err, progress.ErrCancelled) {
		return "", err
	}
	if err != nil {
		return "", fmt.Errorf("a link to this run could not be opened: %w", err)
	}
	link, err := o.link(s, source, base, tick)
	if err != nil {
		return "", err
	}
	if len(link) > maxLinkBytes {
		return "", fmt.Errorf("the link would be longer than the limit of %d MB", maxLinkBytes>>20)
	}
	return link, nil
}

// link makes the link of a scenario whose text is source.
func (o Options) link(s *Scenario, source, base string, tick sim.Tick) (string, error) {
	played := newDigest()
	if _, err := play(s, played.add, o.OnProgress); err != nil {
		return "", err
	}
	page, _, _ := strings.Cut(base, "#")
	payload, err := encodePayload(source, played.whole(), o.OnProgress)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s#s=%d.%s&t=%d", page, s.version(), payload, tick), nil
}

// ParseLink reads a link from any host, as chat or mail may have left it.
func ParseLink(source string) (Opened, error) {
	return Options{}.parseLink(source)
}

func (o Options) parseLink(source string) (Opened, error) {
	if len(source) > maxLinkBytes {
		return Opened{}, ErrTooLarge
	}
	source = text.Decode(source)

	// Markdown and mail often hold a link twice, one copy shortened. So each "s=" is tried in turn.
	firstErr := errNoLink
	rest := unwrap(source)
	for range maxCandidates {
		_, fragment, found := strings.Cut(rest, "s=")
		if !found {
			break
		}
		opened, err := o.parseFragment(fragment)
		if err == nil || errors.Is(err, ErrTooLarge) || errors.Is(err, progress.ErrCancelled) {
			return opened, err
		}
		if errors.Is(firstErr, errNoLink) {
			firstErr = err
		}
		rest = fragment
	}

	if errors.Is(firstErr, errNoLink) && strings.Contains(source, "#s") {
		return Opened{}, errors.New("the link is cut off before its scenario begins")
	}
	return Opened{}, firstErr
}

// parseFragment reads what follows "s=": the format, a dot, the payload, and perhaps "&t=" and a tick.
func (o Options) parseFragment(fragment string) (Opened, error) {
	format, rest := cutWhile(fragment, digits)
	rest, hasDot := strings.CutPrefix(rest, ".")
	if format == "" || !hasDot {
		return Opened{}, errNoLink
	}
	n, err := strconv.Atoi(format)
	if err != nil || n > newestVersion {
		const message = "the link is in format %.9s, from a newer motionlab; this one reads up to format %d"
		return Opened{}, fmt.Errorf(message, format, newestVersion)
	}
	if n < firstVersion {
		return Opened{}, errDamaged
	}

	payload, rest := cutWhile(rest, payloadCharacters)
	_, rest, hasTick := strings.Cut(rest, "&t=")
	payload = wrapRemains.Replace(payload)
	source, stated, err := decodePayload(payload, hasTick)
	if err != nil {
		return Opened{}, err
	}
	s, err := o.Parse(source)
	if errors.Is(err, progress.ErrCancelled) {
		return Opened{}, err
	}
	if err != nil {
		return Opened{}, fmt.Errorf("in the link: %w", err)
	}
	s.Warnings = nil // they are about the author's file, which the reader cannot fix

	played := newDigest()
	last, err := o.playOpened(s, played.add)
	if err != nil {
		return Opened{}, err
	}
	allMatch := stated == played.whole()
	moverMatches := stated == uint32(played.mover)

	tickDigits, _ := cutWhile(rest, digits)
	tick, _ := strconv.Atoi(tickDigits) // no digits give 0, and too many give the largest int
	return Opened{
		Scenario: s,
		Tick:     min(sim.Tick(tick), last),
		Changed:  !allMatch && !moverMatches,
		IsLink:   true,
		HasTick:  tickDigits != "",

		OldObserver: !allMatch && moverMatches,
	}, nil
}

// cutWhile splits source after its longest prefix made of the given characters.
func cutWhile(source, characters string) (prefix, rest string) {
	rest = strings.TrimLeft(source, characters)
	return source[:len(source)-len(rest)], rest
}
