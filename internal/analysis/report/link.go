package report

import (
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/motion/text"
)

// LocalAdvice goes with a link that works only on its author's machine.
const LocalAdvice = "This link points at the author's own machine. " +
	"To open it, paste it into Open in any copy of motionlab, or give it to `motionlab run`. " +
	"To make links that open anywhere, set the share base under Share."

// IsLocal reports whether a link points at the machine on which it is opened.
func IsLocal(link string) bool {
	parsed, err := url.Parse(link)
	if err != nil {
		return false
	}
	host := strings.ToLower(parsed.Hostname())
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return true
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback()
}

// CheckBase returns an error unless links can start with the address.
func CheckBase(address string) error {
	if !isWebAddress(address) {
		const format = "the share base must be an http or https address, such as https://example.org/motionlab/, not %s"
		return fmt.Errorf(format, text.Quote(address))
	}
	return nil
}

func isWebAddress(address string) bool {
	if strings.ContainsFunc(address, breaksLink) {
		return false
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return false
	}
	if parsed.Port() != "" {
		if _, err := strconv.ParseUint(parsed.Port(), 10, 16); err != nil {
			return false
		}
	}
	return parsed.Scheme == "http" || parsed.Scheme == "https"
}

// breaksLink reports whether chat, Markdown or HTML would end a link at a character, or hide it.
func breaksLink(r rune) bool {
	return !unicode.IsPrint(r) || strings.ContainsRune(" <>\"`\\"+text.Replacement, r)
}
