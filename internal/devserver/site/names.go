package site

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// hashInName is what nameByContent puts before a file's extension.
var hashInName = regexp.MustCompile(`\.[0-9a-f]{16}(\.\w+)$`)

// nameByContent gives every file but index.html a name like "main.0123456789abcdef.wasm", which changes with its content.
// A cache can then never pair one build's page with another's program. Only index.html may name other files.
func (f Files) nameByContent() Files {
	named := Files{}
	index := f["index.html"]
	for name, data := range f {
		if name == "index.html" {
			continue
		}
		extension := path.Ext(name)
		hashed := fmt.Sprintf("%s.%.8x%s", strings.TrimSuffix(name, extension), sha256.Sum256(data), extension)
		named[hashed] = data
		index = bytes.ReplaceAll(index, []byte(`"`+name+`"`), []byte(`"`+hashed+`"`))
	}
	named["index.html"] = index
	return named
}

// IsImmutable reports whether a file's name follows its content.
func IsImmutable(name string) bool { return hashInName.MatchString(name) }

// Named is the built name of a file such as "main.wasm", or "" if there is none.
func (f Files) Named(plain string) string {
	for name := range f {
		if hashInName.ReplaceAllString(name, "$1") == plain {
			return name
		}
	}
	return ""
}
