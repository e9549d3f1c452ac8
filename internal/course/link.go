package course

import "strings"

// Links are found without package regexp, which would add a twentieth to the page's download.

const (
	digits      = "0123456789"
	nameLetters = digits + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-"
)

// entryLink is "#lesson=NAME" or "#gallery=NAME", and perhaps "&t=TICK", somewhere in a text.
type entryLink struct {
	kind       string // "lesson" or "gallery"
	name, tick string
	nameStart  int // in the text
}

// findEntryLinks lists the first few in a text.
func findEntryLinks(text string) []entryLink {
	var links []entryLink
	for rest := text; len(links) < maxCandidates; {
		_, after, found := strings.Cut(rest, "#")
		if !found {
			break
		}
		rest = after
		word, value := cutWhile(rest, nameLetters)
		kind := strings.ToLower(word)
		value, hasValue := strings.CutPrefix(value, "=")
		if !hasValue || kind != "lesson" && kind != "gallery" {
			continue
		}

		value = strings.TrimPrefix(value, "3D") // quoted-printable mail writes "=" as "=3D"
		link := entryLink{kind: kind, nameStart: len(text) - len(value)}
		link.name, rest = cutWhile(value, nameLetters)
		if tick, hasTick := strings.CutPrefix(rest, "&t="); hasTick {
			link.tick, _ = cutWhile(tick, digits)
		}
		links = append(links, link)
	}
	return links
}

// hasScenarioLink looks for "#s=", a format's number and a dot.
func hasScenarioLink(text string) bool {
	_, text, _ = strings.Cut(text, "#s=")
	for after := range strings.SplitSeq(text, "#s=") {
		format, rest := cutWhile(after, digits)
		if format != "" && strings.HasPrefix(rest, ".") {
			return true
		}
	}
	return false
}

// cutWhile splits a text after its longest prefix made of the given characters.
func cutWhile(text, characters string) (prefix, rest string) {
	rest = strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}
