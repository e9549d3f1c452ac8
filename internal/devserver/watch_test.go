package devserver

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab"
	"github.com/acmotion/motionlab/internal/devserver/site"
	"github.com/acmotion/motionlab/internal/testkit"
)

// pageInputs lists the project's files that the page's program is compiled from, and the static ones.
func pageInputs(t *testing.T) []string {
	t.Helper()
	const eachFile = `{{if and .Module .Module.Main}}{{$dir := .Dir}}
		{{range .GoFiles}}{{$dir}}/{{.}}{{"\n"}}{{end}}
		{{range .EmbedFiles}}{{$dir}}/{{.}}{{"\n"}}{{end}}
	{{end}}`
	root := testkit.Root(t)
	listing, err := site.Go(t.Context(), root, "js/wasm", "list", "-deps", "-f", eachFile, "./cmd/wasm")
	if err != nil {
		t.Fatal(err)
	}

	inputs, err := fs.Glob(os.DirFS(root), "static/*")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(listing) {
		absolute := strings.TrimSpace(line)
		if absolute == "" {
			continue
		}
		relative, err := filepath.Rel(root, absolute)
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, filepath.ToSlash(relative))
	}
	return inputs
}

func TestEveryInputOfThePageIsWatchedAndEmbedded(t *testing.T) {
	inputs := pageInputs(t)
	for _, want := range []string{"cmd/wasm/main.go", "static/index.html", "motion/commands.txt"} {
		if !slices.Contains(inputs, want) {
			t.Fatalf("%s is not among the inputs, which are %v", want, inputs)
		}
	}

	for _, name := range inputs {
		folder, _, _ := strings.Cut(name, "/")
		if !slices.Contains(sourceFolders, folder) || !isSource(name) {
			t.Errorf("a change to %s would not rebuild the page; see watch.go", name)
		}
		if _, err := fs.Stat(motionlab.Source, name); err != nil {
			t.Errorf("an installed devserver would lack %s; see source.go", name)
		}
	}
}
