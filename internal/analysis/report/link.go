package report

import (
	"net/netip"
	"net/url"
	"strings"
)

// LocalAdvice goes with a link that works only on its author's machine.
const LocalAdvice = "This link points at the author's own machine. " +
	"To open it, paste it into Open in any copy of motionlab, or give it to `motionlab run`. " +
	"To make links that open anywhere, set the share base under Share, or start `devserver --share-base URL`."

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
