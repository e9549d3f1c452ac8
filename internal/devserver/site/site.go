// Package site builds the page: the static files, the WebAssembly program, and
// the wasm_exec.js of the toolchain that compiled it.
package site

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const module = "github.com/acmotion/motionlab"

// Inlining adds a seventh to the download, so only the packages that run in every tick have it.
var inlined = []string{
	"./motion/...", "math", "github.com/go-gl/mathgl/...",
}

// Files is a built site, by file name.
type Files map[string][]byte

// Checkout returns the root of the checkout that holds dir, or "".
func Checkout(dir string) string {
	for dir, _ = filepath.Abs(dir); ; dir = filepath.Dir(dir) {
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && bytes.HasPrefix(mod, []byte("module "+module)) {
			return dir
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Build compiles the source under root. A compile error's text is the compiler's own.
func Build(ctx context.Context, root string) (Files, error) {
	scratch, err := os.MkdirTemp("", "motionlab")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "main.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, hot := range inlined {
		args = append(args, "-gcflags="+hot+"=")
	}
	if _, err := Go(ctx, root, "js/wasm", append(args, "-o", program, "./cmd/wasm")...); err != nil {
		return nil, err
	}
	goroot, err := Go(ctx, root, "js/wasm", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files, err := Read(os.DirFS(filepath.Join(root, "static")))
	if err != nil {
		return nil, err
	}
	for _, path := range []string{program, filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")} {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	// A compressed response does not give the size that the loading bar needs.
	files["index.html"] = bytes.Replace(files["index.html"], []byte("{{wasm size}}"), []byte(strconv.Itoa(len(files["main.wasm"]))), 1)
	return files, nil
}

// Go runs the go command in dir for a platform like "linux/amd64", and returns what it printed.
func Go(ctx context.Context, dir, platform string, args ...string) (string, error) {
	system, architecture, _ := strings.Cut(platform, "/")
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "GOWORK=off", "CGO_ENABLED=0")
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("building the page needs Go, and there is no go command on the PATH; the devserver in a release archive needs none")
	case err != nil:
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(out)), nil
}

// Read loads the files at the top of a folder, leaving out hidden ones.
func Read(folder fs.FS) (Files, error) {
	entries, err := fs.ReadDir(folder, ".")
	files := Files{}
	for _, entry := range entries {
		if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			files[entry.Name()], err = fs.ReadFile(folder, entry.Name())
		}
	}
	return files, err
}

// Write saves the site into a folder, which it makes if need be.
func (f Files) Write(dir string) error {
	err := os.MkdirAll(dir, 0o777)
	for name, data := range f {
		err = cmp.Or(err, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	return err
}
