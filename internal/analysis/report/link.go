package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/motion/text"
)

// LocalAdvice goes with a link that works only on its author's machine.
const LocalAdvice = "This link points at the author's own machine. " +
	"To open it, paste it into Open in any copy of motionlab, or give it to `motionlab run`. " +
	"To make links that open anywhere, set the share base under Share."

// IsLocal reports whether a host, as a browser writes it, is the machine on which a link is opened.
func IsLocal(host string) bool {
	isName := host == "localhost" || strings.HasSuffix(host, ".localhost")
	isIPv4 := strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
	return isName || isIPv4 || host == "[::1]"
}

// CheckBase returns an error unless links can start with the address. hostOf gives "" for one that is not valid.
func CheckBase(address string, hostOf func(address string) string) error {
	lower := strings.ToLower(address)
	isWeb := strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://")
	if !isWeb || hostOf(address) == "" || strings.ContainsFunc(address, breaksLink) {
		const format = "the share base must be an http or https address, such as https://example.org/motionlab/, not %s"
		return fmt.Errorf(format, text.Quote(address))
	}
	return nil
}

// breaksLink reports whether chat, Markdown or HTML would end a link at a character, or hide it.
func breaksLink(r rune) bool {
	return !unicode.IsPrint(r) || strings.ContainsRune(" <>\"`\\"+text.Replacement, r)
}
