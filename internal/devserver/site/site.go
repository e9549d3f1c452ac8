// Package site builds the page: the static files, the WebAssembly programs of the page and its worker, and
// the wasm_exec.js of the toolchain that compiled them.
package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	module   = "github.com/acmotion/motionlab"
	platform = "js/wasm"
)

// Inlining adds a seventh to the download, so only the packages that run in every tick have it.
// Binaryen's wasm-opt is not used: what it writes is no smaller once compressed.
var inlined = []string{
	"./motion", "./motion/sim", "./motion/internal/...", "./motion/exact", "./motion/tape", "github.com/go-gl/mathgl/...",
	"math", "runtime", "internal/runtime/...", "syscall/js",
}

// Checkout returns the root of the checkout that holds dir, or "".
func Checkout(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	for {
		mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		if err == nil && bytes.HasPrefix(mod, []byte("module "+module)) {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// Build compiles the source under root. A compile error's text is the compiler's own.
func Build(ctx context.Context, root string) (Files, error) {
	programs, err := compile(ctx, root, map[string]string{"main.wasm": "./cmd/wasm", "worker.wasm": "./cmd/worker"})
	if err != nil {
		return nil, err
	}
	support, err := readWasmExec(ctx, root)
	if err != nil {
		return nil, err
	}
	files, err := Read(os.DirFS(filepath.Join(root, "static")))
	if err != nil {
		return nil, err
	}
	if err := files.inlineStyles(); err != nil {
		return nil, err
	}
	maps.Copy(files, programs)
	files["wasm_exec.js"] = support

	// A compressed response does not give the size that the loading bar needs.
	size := strconv.Itoa(len(files["main.wasm"]))
	files["index.html"] = bytes.Replace(files["index.html"], []byte("{{wasm size}}"), []byte(size), 1)
	return files.nameByContent(), nil
}

// compile takes main packages by the names of their programs. It builds them with one command, so that they are linked side by side.
func compile(ctx context.Context, root string, mainPackages map[string]string) (Files, error) {
	scratch, err := os.MkdirTemp("", "motionlab")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	// -l turns inlining off everywhere. A later -gcflags replaces it for the packages that it matches.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	args = append(args, "-o", scratch)
	args = append(args, slices.Sorted(maps.Values(mainPackages))...)

	if _, err := Go(ctx, root, platform, args...); err != nil {
		return nil, err
	}

	programs := Files{}
	for name, mainPackage := range mainPackages {
		program, err := os.ReadFile(filepath.Join(scratch, path.Base(mainPackage)))
		if err != nil {
			return nil, err
		}
		programs[name], err = joinData(program)
		if err != nil {
			return nil, err
		}
	}
	return programs, nil
}

// readWasmExec returns the script that runs a Go program in a browser. It must come from the same toolchain.
func readWasmExec(ctx context.Context, root string) ([]byte, error) {
	goroot, err := Go(ctx, root, platform, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
}

// Go runs the go command in dir for a platform like "linux/amd64", and returns what it printed.
func Go(ctx context.Context, dir, platform string, args ...string) (string, error) {
	system, architecture, _ := strings.Cut(platform, "/")
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "GOWORK=off", "CGO_ENABLED=0")

	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("building the page needs Go, and there is no go command on the PATH; " +
			"the devserver in a release archive needs none")
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
