package motionlab_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/acmotion/motionlab/"

// topFolders is the order in which imports run. A package may import only its own folder and those after it.
var topFolders = []string{"cmd", "web", "internal", "viz", "motion"}

// motionLayers is the same order inside motion. Packages that share a layer may not import each other.
var motionLayers = [][]string{
	{"motion/tape"},
	{"motion/scenario"},
	{"motion/field"},
	{"motion/sim"},
	{"motion/internal/anim", "motion/internal/body", "motion/internal/input", "motion/internal/server"},
	{"motion/moveto", "motion/table", "motion/wire"},
	{"motion"},
	{"motion/exact", "motion/progress", "motion/text", "motion/internal/fifo"},
}

// browserPackages are the only ones that may touch the browser.
var browserPackages = []string{"web", "web/internal/panel"}

// importEdge is one import. The project's own packages are named by their folder.
type importEdge struct {
	from, to string
}

// listImports returns the imports of every package, natively and as WebAssembly.
func listImports(t *testing.T) []importEdge {
	t.Helper()
	var edges []importEdge
	for _, target := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
		list.Env = append(os.Environ(), target...)
		output, err := list.Output()
		if err != nil {
			t.Fatalf("go list for %v: %v", target, err)
		}
		for line := range strings.Lines(string(output)) {
			paths := strings.Fields(line)
			for _, imported := range paths[1:] {
				edges = append(edges, importEdge{from: strings.TrimPrefix(paths[0], module), to: imported})
			}
		}
	}
	return edges
}

func topFolderRank(path string) int {
	folder, _, _ := strings.Cut(path, "/")
	return slices.Index(topFolders, folder)
}

func motionLayer(path string) int {
	return slices.IndexFunc(motionLayers, func(layer []string) bool {
		return slices.Contains(layer, path)
	})
}

func TestImportsRunOneWay(t *testing.T) {
	checked := 0
	for _, edge := range listImports(t) {
		imported, isOurs := strings.CutPrefix(edge.to, module)
		if !isOurs {
			continue
		}
		checked++
		if topFolderRank(imported) < topFolderRank(edge.from) {
			t.Errorf("%s imports %s, against the order %v", edge.from, imported, topFolders)
		}
		if !strings.HasPrefix(edge.from, "motion") {
			continue
		}
		if motionLayer(edge.from) < 0 {
			t.Errorf("%s is missing from motionLayers", edge.from)
		} else if motionLayer(imported) <= motionLayer(edge.from) {
			t.Errorf("%s imports %s, which is not in a lower layer of motion", edge.from, imported)
		}
	}
	if checked < 100 {
		t.Errorf("only %d imports were checked", checked)
	}
}

func TestOnlyThePageTouchesTheBrowser(t *testing.T) {
	found := 0
	for _, edge := range listImports(t) {
		if edge.to != "syscall/js" && !strings.HasPrefix(edge.to, "github.com/hexops/vecty") {
			continue
		}
		found++
		if !slices.Contains(browserPackages, edge.from) {
			t.Errorf("%s imports %s; only %v may", edge.from, edge.to, browserPackages)
		}
	}
	if found == 0 {
		t.Error("no import of the browser was seen, so the WebAssembly packages were not listed")
	}
}

// The GIF writer's fonts and rasterizer would be a large part of the download.
func TestThePageCarriesNoImageCode(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./cmd/wasm")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(string(output))
	if !slices.Contains(packages, module+"viz") {
		t.Fatalf("the page's packages were not listed: %v", packages)
	}
	if slices.Contains(packages, "image") {
		t.Error("the page depends on package image")
	}
}
