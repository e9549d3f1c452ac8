package devserver

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

var (
	sourceFolders = []string{"cmd", "internal", "motion", "static", "viz", "web"}
	sourceKinds   = []string{".go", ".mod", ".txt", ".motion", ".html", ".css", ".js", ".svg", ""} // the last for folders
)

// watch calls rebuild after each burst of changes to the source under root, until ctx ends.
func watch(ctx context.Context, root string, rebuild func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	err = watcher.Add(root)
	for _, folder := range sourceFolders {
		err = cmp.Or(err, addTree(watcher, filepath.Join(root, folder)))
	}
	if err != nil {
		_ = watcher.Close()
		return err
	}
	go func() {
		defer func() { _ = watcher.Close() }()
		var quiet <-chan time.Time // an editor's save is several events
		for {
			select {
			case <-ctx.Done():
				return
			case err := <-watcher.Errors:
				if errors.Is(err, fsnotify.ErrEventOverflow) { // anything may have changed
					quiet = time.After(0)
				}
			case <-quiet:
				rebuild()
			case e := <-watcher.Events:
				if e.Has(fsnotify.Create) && filepath.Dir(e.Name) != root {
					_ = addTree(watcher, e.Name) // it may be gone again already
				}
				if e.Op != fsnotify.Chmod && slices.Contains(sourceKinds, filepath.Ext(e.Name)) && !strings.HasSuffix(e.Name, "_test.go") {
					quiet = time.After(100 * time.Millisecond)
				}
			}
		}
	}()
	return nil
}

func addTree(watcher *fsnotify.Watcher, top string) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return watcher.Add(path)
	})
}
