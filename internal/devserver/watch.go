package devserver

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime is how long the source must stay unchanged before a rebuild, since an editor's save is several events.
const settleTime = 100 * time.Millisecond

// What the page is built from.
var (
	sourceFolders    = []string{"cmd", "internal", "motion", "static", "viz", "web"}
	sourceExtensions = []string{".go", ".mod", ".txt", ".motion", ".html", ".css", ".js", ".svg"}
)

// watch calls rebuild after each burst of changes to the source under root, until ctx ends. It does not block.
func watch(ctx context.Context, root string, rebuild func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	if err := addSource(watcher, root); err != nil {
		_ = watcher.Close()
		return err
	}
	go func() {
		followChanges(ctx, watcher, root, rebuild)
		_ = watcher.Close()
	}()
	return nil
}

func followChanges(ctx context.Context, watcher *fsnotify.Watcher, root string, rebuild func()) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-settled:
			rebuild()
		case err := <-watcher.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // anything may have changed
				settled = time.After(0)
			}
		case event := <-watcher.Events:
			inSourceFolder := filepath.Dir(event.Name) != root
			if event.Has(fsnotify.Create) && inSourceFolder {
				_ = addTree(watcher, event.Name) // it may be gone again already
			}
			if event.Op != fsnotify.Chmod && isSource(event.Name) {
				settled = time.After(settleTime)
			}
		}
	}
}

// isSource reports whether a change to a file or folder may change the page.
func isSource(name string) bool {
	if strings.HasSuffix(name, "_test.go") {
		return false
	}
	extension := filepath.Ext(name)
	mayBeFolder := extension == ""
	return mayBeFolder || slices.Contains(sourceExtensions, extension)
}

func addSource(watcher *fsnotify.Watcher, root string) error {
	if err := watcher.Add(root); err != nil { // for go.mod
		return err
	}
	for _, folder := range sourceFolders {
		if err := addTree(watcher, filepath.Join(root, folder)); err != nil {
			return err
		}
	}
	return nil
}

// addTree watches a folder and all beneath it, since fsnotify does not descend.
func addTree(watcher *fsnotify.Watcher, top string) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return watcher.Add(path)
	})
}
