package site

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// tinySource is the least that Build accepts, with the given body for its main function.
func tinySource(body string) fstest.MapFS {
	return fstest.MapFS{
		"go.mod":            {Data: []byte("module " + module + "\n")},
		"cmd/wasm/main.go":  {Data: []byte("package main\nfunc main() {" + body + "}\n")},
		"static/index.html": {Data: []byte("size {{wasm size}}")},
		"static/theme.css":  {Data: []byte("body {}")},
		"static/.hidden":    {Data: []byte("an editor's")},
	}
}

func onDisk(t *testing.T, source fs.FS) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, source); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want one with %q", err, want)
	}
}

func TestCheckout(t *testing.T) {
	ours := onDisk(t, tinySource(""))
	foreign := onDisk(t, fstest.MapFS{"go.mod": {Data: []byte("module example.org/other\n")}})
	for _, c := range []struct{ name, dir, want string }{
		{"at the root", ours, ours},
		{"beneath it", filepath.Join(ours, "cmd", "wasm"), ours},
		{"in another module", foreign, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Checkout(c.dir); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestBuild(t *testing.T) {
	files, err := Build(t.Context(), onDisk(t, tinySource("")))
	if err != nil {
		t.Fatal(err)
	}

	names := slices.Sorted(maps.Keys(files))
	if want := []string{"index.html", "main.wasm", "theme.css", "wasm_exec.js"}; !slices.Equal(names, want) {
		t.Errorf("the files are %v, want %v", names, want)
	}
	if !bytes.HasPrefix(files["main.wasm"], []byte("\x00asm")) {
		t.Errorf("main.wasm starts with %.4q, want WebAssembly's magic number", files["main.wasm"])
	}
	if want := fmt.Sprint("size ", len(files["main.wasm"])); string(files["index.html"]) != want {
		t.Errorf("index.html is %q, want %q", files["index.html"], want)
	}
}

func TestACompileErrorIsTheCompilersOwn(t *testing.T) {
	_, err := Build(t.Context(), onDisk(t, tinySource("missing()")))
	wantError(t, err, "main.go:2:14: undefined: missing")
}

func TestBuildingWithoutGo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Build(t.Context(), onDisk(t, tinySource("")))
	wantError(t, err, "no go command on the PATH")
}

func TestTheCacheSparesASecondBuild(t *testing.T) {
	cache := t.TempDir()
	source := tinySource("")

	// start returns the folder that was built into, or "" if the cache served.
	start := func(wantTheme string) (builtInto string) {
		t.Helper()
		files, err := buildCached(t.Context(), cache, source, func(dir string) { builtInto = dir })
		if err != nil {
			t.Fatal(err)
		}
		if got := string(files["theme.css"]); got != wantTheme {
			t.Errorf("theme.css is %q, want %q", got, wantTheme)
		}
		return builtInto
	}

	dir := start("body {}")
	if dir == "" {
		t.Fatal("the first start built nothing")
	}
	if start("body {}") != "" {
		t.Error("the second start built again")
	}

	if err := os.Remove(filepath.Join(dir, "main.wasm")); err != nil {
		t.Fatal(err)
	}
	if start("body {}") == "" {
		t.Error("a cache without its program was served")
	}

	source["static/theme.css"].Data = []byte("p {}")
	if start("p {}") == "" {
		t.Error("changed source was not built")
	}
}

// The compiler ignores a pattern that matches nothing, and the page would only get slower.
func TestEachInlinedPatternMatchesAPackage(t *testing.T) {
	for _, pattern := range inlined {
		t.Run(pattern, func(t *testing.T) {
			packages, err := Go(t.Context(), Checkout("."), platform, "list", "-e", "-find", "-f", "{{.Name}}", pattern)
			if err != nil {
				t.Fatal(err)
			}
			if packages == "" {
				t.Error("it matches no package")
			}
		})
	}
}
