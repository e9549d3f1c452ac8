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
		"go.mod":             {Data: []byte("module " + module + "\n")},
		"cmd/wasm/main.go":   {Data: []byte("package main\nfunc main() {" + body + "}\n")},
		"cmd/worker/main.go": {Data: []byte("package main\nfunc main() {}\n")},
		"static/index.html":  {Data: []byte(`"main.wasm" size {{wasm size}}`)},
		"static/theme.css":   {Data: []byte("body {}")},
		"static/.hidden":     {Data: []byte("an editor's")},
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

	for _, name := range []string{"index.html", "main.wasm", "worker.wasm", "theme.css", "wasm_exec.js"} {
		if files.Named(name) == "" || len(files) != 5 {
			t.Errorf("the files are %v, want five, with %s", slices.Sorted(maps.Keys(files)), name)
		}
	}
	program := files.Named("main.wasm")
	if !bytes.HasPrefix(files[program], []byte("\x00asm")) {
		t.Errorf("%s starts with %.4q, want WebAssembly's magic number", program, files[program])
	}
	if want := fmt.Sprintf("%q size %d", program, len(files[program])); string(files["index.html"]) != want {
		t.Errorf("index.html is %q, want %q", files["index.html"], want)
	}
}

func TestANameFollowsItsContent(t *testing.T) {
	before := Files{"index.html": nil, "a.js": []byte("1"), "b.js": []byte("2")}.nameByContent()
	after := Files{"index.html": nil, "a.js": []byte("1"), "b.js": []byte("3")}.nameByContent()
	if before.Named("a.js") != after.Named("a.js") || before.Named("b.js") == after.Named("b.js") {
		t.Errorf("a change to b.js turned %v into %v", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	}
	for name := range after {
		if got := IsImmutable(name); got == (name == "index.html") {
			t.Errorf("whether %s is immutable is %t", name, got)
		}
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
		if got := string(files[files.Named("theme.css")]); got != wantTheme {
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

	programs, _ := filepath.Glob(filepath.Join(dir, "worker.*.wasm"))
	if err := os.Remove(programs[0]); err != nil {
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
