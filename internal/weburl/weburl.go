// Package weburl reads web addresses for the programs that run outside a browser.
// The page asks its browser instead, since net/url would add 25 kB to the download.
package weburl

import (
	"net/url"
	"strconv"
	"strings"
)

// Host is the host of an address, as a browser writes it: in lower case, with no port, and with
// brackets round an IPv6 address. It is empty if the address is not valid.
func Host(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if parsed.Port() != "" {
		if _, err := strconv.ParseUint(parsed.Port(), 10, 16); err != nil {
			return ""
		}
	}
	return strings.ToLower(strings.TrimSuffix(parsed.Host, ":"+parsed.Port()))
}
