package site

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
)

var stylesheetLink = regexp.MustCompile(`<link rel="stylesheet" href="([^"]+)">`)

// inlineStyles moves the stylesheets that index.html links to into it.
// Nothing is painted until they have all come, and each would be a request of its own.
func (f Files) inlineStyles() error {
	for _, match := range stylesheetLink.FindAllSubmatch(f["index.html"], -1) {
		link, name := match[0], string(match[1])
		rules, found := f[name]
		if !found {
			return fmt.Errorf("index.html links to %s, which is not among the static files", name)
		}
		element := slices.Concat([]byte("<style>\n"), rules, []byte("</style>"))
		f["index.html"] = bytes.Replace(f["index.html"], link, element, 1)
		delete(f, name)
	}
	return nil
}
