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
var browserPackages = []string{"web", "web/internal/panel", "cmd/worker"}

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

// reachedBy lists all that a package depends on as WebAssembly. The project's own packages are named by their folder.
func reachedBy(t *testing.T, folder string) []string {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./"+folder)
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(strings.ReplaceAll(string(output), module, ""))
	if !slices.Contains(packages, "motion") {
		t.Fatalf("the packages of %s were not listed: %v", folder, packages)
	}
	return packages
}

func TestWhatMustNotBeReached(t *testing.T) {
	workersOwn := []string{"internal/format", "internal/analysis/check", "internal/analysis/search", "internal/task/run"}
	imageCode := []string{"image"} // the GIF writer's fonts and rasterizer would be a large part of a download
	workspace := []string{"web/internal/workspace"}

	for folder, forbidden := range map[string][]string{
		"cmd/wasm":            slices.Concat(workersOwn, imageCode, []string{"net"}), // the browser parses addresses
		"cmd/worker":          slices.Concat([]string{"web"}, imageCode),
		"web/internal/panel":  workersOwn,
		"web/internal/runs":   workspace,
		"web/internal/lesson": workspace,
		"web/internal/files":  workspace,
	} {
		for _, reached := range reachedBy(t, folder) {
			isUnder := func(top string) bool { return reached == top || strings.HasPrefix(reached, top+"/") }
			if slices.ContainsFunc(forbidden, isUnder) {
				t.Errorf("%s depends on %s", folder, reached)
			}
		}
	}
}
