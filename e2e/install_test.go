package e2e

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/acmotion/motionlab/internal/testkit"
)

func TestDownloadSize(t *testing.T) {
	const limit = 1_300_000
	var packed bytes.Buffer
	for _, data := range must(built())(t) {
		w := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
		must(w.Write(data))(t)
		check(t, w.Close())
	}
	if t.Logf("all files, brotli: %d bytes", packed.Len()); packed.Len() > limit {
		t.Errorf("the download is %d bytes, over the limit of %d", packed.Len(), limit)
	}
}

// copyOfCheckout makes a repository of the working tree's files, and clones that by its URL.
func copyOfCheckout(t *testing.T) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(testkit.Root(t), ".git")); err != nil || runtime.GOOS == "windows" {
		testkit.Missing(t, "the tests of installing need a git checkout, and Unix")
	}
	origin, clone := t.TempDir(), filepath.Join(t.TempDir(), "clone")
	git := func(args ...string) {
		command(t, origin, "", append([]string{"git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"}, args...)...)
	}
	git("init", "-q")
	git("--work-tree", testkit.Root(t), "add", "-A")
	git("commit", "-qm", "copy")
	git("clone", "-q", "file://"+origin, clone)
	return clone
}

// startServer runs a devserver, and returns its address and a way to stop it.
func startServer(t *testing.T, dir, environment, program, address string) (url string, stop func()) {
	t.Helper()
	cmd := exec.Command(program, "--addr", address)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), strings.Fields(environment)...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out := must(cmd.StdoutPipe())(t)
	check(t, cmd.Start())
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		if err := cmd.Wait(); err != nil {
			t.Errorf("devserver did not stop cleanly: %v\n%s", err, &complaints)
		}
	})
	t.Cleanup(stop)
	line := must(bufio.NewReader(out).ReadString('\n'))(t)
	return strings.TrimSpace(strings.TrimPrefix(line, "motionlab is at")), stop
}

func checkPrograms(t *testing.T, bin, environment string) {
	t.Helper()
	elsewhere := t.TempDir()
	contains(t, command(t, elsewhere, environment, filepath.Join(bin, "motionlab"), "run", "#gallery=strafe-clamp"), "2 passed, 0 failed")
	for _, name := range []string{"motionlab", "devserver"} {
		for flag, want := range map[string]string{"--version": name + " version ", "--help": "Examples:", "completion bash": "bash completion"} {
			contains(t, command(t, elsewhere, environment, append([]string{filepath.Join(bin, name)}, strings.Fields(flag)...)...), want)
		}
	}
	address, stop := startServer(t, elsewhere, environment, filepath.Join(bin, "devserver"), "127.0.0.1:0")
	defer stop()
	response, err := http.Get(address + "main.wasm")
	check(t, err)
	defer response.Body.Close()
	if !bytes.HasPrefix(must(io.ReadAll(response.Body))(t), []byte("\x00asm")) {
		t.Error("main.wasm is not WebAssembly")
	}
	p := newTab(t).open(address)
	p.down("KeyW")
	p.shows("#states", "RunForward")
	p.noisy = true // the server is about to go
}

func TestGoInstall(t *testing.T) {
	clone, bin, cache := copyOfCheckout(t), t.TempDir(), t.TempDir()
	command(t, clone, "GOBIN="+bin, "go", "install", "./cmd/devserver", "./cmd/motionlab")
	check(t, os.RemoveAll(clone))
	environment := "XDG_CACHE_HOME=" + cache + " GOCACHE=" + command(t, ".", "", "go", "env", "GOCACHE")
	checkPrograms(t, bin, environment)
	checkPrograms(t, bin, environment+" PATH=") // the second start builds nothing
}

func TestArchive(t *testing.T) {
	out, name := t.TempDir(), "motionlab-"+runtime.GOOS+"-"+runtime.GOARCH
	clone := copyOfCheckout(t)
	command(t, clone, "", "go", "run", "./internal/dist", "-out", out, "-platforms", runtime.GOOS+"/"+runtime.GOARCH)
	check(t, os.RemoveAll(clone))
	command(t, out, "", "tar", "xzf", name+".tar.gz")
	checkPrograms(t, filepath.Join(out, name), "PATH= XDG_CACHE_HOME="+t.TempDir())
}

func TestWatchingAndRestarting(t *testing.T) {
	clone, program := copyOfCheckout(t), filepath.Join(t.TempDir(), "devserver")
	command(t, clone, "", "go", "build", "-o", program, "./cmd/devserver")
	address, stop := startServer(t, clone, "", program, "127.0.0.1:0")
	p := newTab(t).open(address)
	p.noisy = true // the socket fails while the server is away
	p.load("0 down forward\n2 end")
	p.seek(21)

	broken := filepath.Join(clone, "motion", "broken.go")
	check(t, os.WriteFile(broken, []byte("package motion\nvar _ = missing\n"), 0o600))
	p.shows("#build-error", "broken.go:2:9: undefined: missing")
	check(t, os.Remove(broken))
	p.await(`!$("#build-error")`)

	stop()
	check(t, os.WriteFile(filepath.Join(clone, "static", "extra.css"), nil, 0o600))
	p.run("window.old = true")
	startServer(t, clone, "", program, strings.Trim(strings.TrimPrefix(address, "http:"), "/"))
	p.await(`!window.old && motionlab.frame().tick == 21 && motionlab.text().includes("down forward")`)
}
