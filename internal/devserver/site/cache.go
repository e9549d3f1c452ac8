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
// result from the user's cache. Before a build, it calls onBuild with the cache's folder.
func BuildOnce(ctx context.Context, source fs.FS, onBuild func(dir string)) (Files, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return buildCached(ctx, filepath.Join(cache, "motionlab"), source, onBuild)
}

func buildCached(ctx context.Context, cache string, source fs.FS, onBuild func(dir string)) (Files, error) {
	hash, err := hashOf(source)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, hash)
	cached, err := Read(os.DirFS(dir))
	if err == nil && cached.Named("main.wasm") != "" && cached.Named("worker.wasm") != "" && cached["index.html"] != nil {
		return cached, nil
	}

	onBuild(dir)
	files, err := buildCopy(ctx, source)
	if err != nil {
		return nil, err
	}
	_ = replaceFolder(dir, files) // without a cache, the next start builds again
	return files, nil
}

// hashOf changes with the name or the content of any file.
func hashOf(source fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		hash.Write(data)
		hash.Write([]byte("\x00" + name + "\x00"))
		return nil
	})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}

// buildCopy builds source that is not on disk, where the go command needs it.
func buildCopy(ctx context.Context, source fs.FS) (Files, error) {
	scratch, err := os.MkdirTemp("", "motionlab")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, source); err != nil {
		return nil, err
	}
	return Build(ctx, scratch)
}

// replaceFolder writes beside dir and then renames, so that no other server sees half a site.
func replaceFolder(dir string, files Files) error {
	partial := fmt.Sprintf("%s.%d", dir, os.Getpid())
	defer os.RemoveAll(partial)
	if err := files.Write(partial); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(partial, dir)
}
