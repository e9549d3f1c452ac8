package site

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// BuildOnce builds embedded source the first time, and from then on reads the
// result from the user's cache. It calls announce before a build.
func BuildOnce(ctx context.Context, source fs.FS, announce func(dir string)) (Files, error) {
	sum := sha256.New()
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, path)
		sum.Write(fmt.Appendf(data, "\x00%s\x00", path))
		return err
	})
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	dir := filepath.Join(cache, "motionlab", fmt.Sprintf("%.8x", sum.Sum(nil)))
	if files, err := Read(os.DirFS(dir)); err == nil && files["main.wasm"] != nil && files["index.html"] != nil {
		return files, nil
	}

	announce(dir)
	scratch, err := os.MkdirTemp("", "motionlab")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, source); err != nil {
		return nil, err
	}
	files, err := Build(ctx, scratch)
	if err != nil {
		return nil, err
	}
	// Renaming is atomic, so no other server sees half a site. Without a cache, the next start builds again.
	partial := fmt.Sprintf("%s.%d", dir, os.Getpid())
	if os.RemoveAll(dir) != nil || files.Write(partial) != nil || os.Rename(partial, dir) != nil {
		_ = os.RemoveAll(partial)
	}
	return files, nil
}
