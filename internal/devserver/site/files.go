package site

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Files is a built site, by file name.
type Files map[string][]byte

// Read loads the files at the top of a folder, leaving out hidden ones.
func Read(folder fs.FS) (Files, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	files := Files{}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		data, err := fs.ReadFile(folder, entry.Name())
		if err != nil {
			return nil, err
		}
		files[entry.Name()] = data
	}
	return files, nil
}

// Write saves the site into a folder, which it makes if need be.
func (f Files) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range f {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
