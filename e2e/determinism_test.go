package e2e

import (
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/devserver/site"
	"github.com/acmotion/motionlab/internal/testkit"
)

// digests prints one hash of the frames of many random scenarios.
const digests = "./testdata/digests"

func TestFramesAreTheSameOnEveryTarget(t *testing.T) {
	testkit.Long(t)
	want := shell{env: []string{"GOAMD64=v1"}}.run(t, "go", "run", digests)
	contains(t, want, "frames ")

	// On other processors, the first run was already the fused one.
	if runtime.GOARCH == "amd64" {
		got := shell{env: []string{"GOAMD64=v3"}}.run(t, "go", "run", digests)
		if got != want {
			t.Errorf("with fused multiply-add: got %s, want %s", got, want)
		}
	}

	got := runInBrowser(t, digests)
	if got != want {
		t.Errorf("as wasm: got %s, want %s", got, want)
	}
}

// runInBrowser builds a program as WebAssembly, runs it, and returns the last line that it printed.
func runInBrowser(t *testing.T, program string) string {
	t.Helper()
	p := newTab(t)
	dir := t.TempDir()
	files := site.Files{
		"wasm_exec.js": builtPage(t)[builtPage(t).Named("wasm_exec.js")],
		"index.html":   []byte(`<link rel=icon href=data:,><script src=wasm_exec.js></script>`),
	}
	check(t, files.Write(dir))
	wasm := shell{env: []string{"GOOS=js", "GOARCH=wasm"}}
	wasm.run(t, "go", "build", "-o", filepath.Join(dir, "main.wasm"), program)

	p.do(chromedp.Navigate(serveFolder(t, dir)))
	return ask[string](p, `
		let printed;
		console.log = (line) => { printed = line };
		const go = new Go();
		const {instance} = await WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject);
		await go.run(instance);
		return printed`)
}

// arm64 fuses more than amd64 does, so look at what its compiler makes of the simulation.
func TestNothingInTheSimulationIsFused(t *testing.T) {
	testkit.Long(t)
	arm64 := shell{dir: testkit.Root(t), env: []string{"GOOS=linux", "GOARCH=arm64"}}
	listing := arm64.run(t, "go", "build", "-gcflags=-S", "./motion/...")
	contains(t, listing, "FMULS")
	contains(t, listing, "motion/moveto.")

	fused := regexp.MustCompile(`.*\bFN?M(ADD|SUB)[SD]\b.*`)
	for _, line := range fused.FindAllString(listing, -1) {
		t.Errorf("a fused instruction: %s", line)
	}
}
