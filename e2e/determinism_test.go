package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/devserver/site"
	"github.com/acmotion/motionlab/internal/testkit"
)

// command runs a program in a folder, with some more of an environment, and returns all that it printed.
func command(tb testing.TB, dir, environment string, args ...string) string {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), strings.Fields(environment)...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestFramesAreTheSameOnEveryTarget(t *testing.T) {
	const program = "./testdata/digests"
	want := command(t, ".", "GOAMD64=v1", "go", "run", program)
	contains(t, want, "frames ")
	if runtime.GOARCH == "amd64" { // elsewhere, the native run was the fused one
		if fused := command(t, ".", "GOAMD64=v3", "go", "run", program); fused != want {
			t.Errorf("with fused multiply-add: %s, want %s", fused, want)
		}
	}

	p, dir := newTab(t), t.TempDir()
	check(t, site.Files{"wasm_exec.js": must(built())(t)["wasm_exec.js"], "index.html": []byte(`<link rel=icon href=data:,><script src=wasm_exec.js></script>`)}.Write(dir))
	command(t, ".", "GOOS=js GOARCH=wasm", "go", "build", "-o", filepath.Join(dir, "main.wasm"), program)
	p.do(chromedp.Navigate(serveWith(t, http.FileServer(http.Dir(dir)))))
	if got := ask[string](p, `let said; console.log = (line) => (said = line); const go = new Go();
		await go.run((await WebAssembly.instantiate(await (await fetch("main.wasm")).arrayBuffer(), go.importObject)).instance); return said`); got != want {
		t.Errorf("as wasm: %s, want %s", got, want)
	}
}

// arm64 fuses more than amd64 does, so look at what its compiler makes of the simulation.
func TestNothingInTheSimulationIsFused(t *testing.T) {
	listing := command(t, testkit.Root(t), "GOOS=linux GOARCH=arm64", "go", "build", "-gcflags=-S",
		"./motion/...")
	contains(t, listing, "FMULS")
	for _, line := range regexp.MustCompile(`.*\bFN?M(ADD|SUB)[SD]\b.*`).FindAllString(listing, -1) {
		t.Error(line)
	}
}
