package e2e

import (
	"bufio"
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

const anyPort = "127.0.0.1:0"

// copyOfCheckout makes a repository of the working tree's files, and returns the folder of a clone of it.
func copyOfCheckout(t *testing.T) string {
	t.Helper()
	root := testkit.Root(t)
	_, err := os.Stat(filepath.Join(root, ".git"))
	if err != nil || runtime.GOOS == "windows" {
		testkit.Missing(t, "the tests of installing need a git checkout, and Unix")
	}

	origin := shell{dir: t.TempDir()}
	origin.run(t, "git", "init", "-q")
	origin.run(t, "git", "--work-tree", root, "add", "-A")
	origin.run(t, "git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false",
		"commit", "-qm", "copy")

	clone := filepath.Join(t.TempDir(), "clone")
	origin.run(t, "git", "clone", "-q", "file://"+origin.dir, clone)
	return clone
}

// startServer runs a devserver on a host and port, and returns the page's address and a way to stop it.
func startServer(t *testing.T, in shell, program, hostPort string) (address string, stop func()) {
	t.Helper()
	cmd := in.command(program, "--addr", hostPort)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout := must(cmd.StdoutPipe())(t)
	check(t, cmd.Start())

	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(os.Interrupt) // if it has already ended, Wait says why
		if err := cmd.Wait(); err != nil {
			t.Errorf("devserver did not stop cleanly: %v\n%s", err, &stderr)
		}
	})
	t.Cleanup(stop)

	line := must(bufio.NewReader(stdout).ReadString('\n'))(t)
	address = strings.TrimSpace(strings.TrimPrefix(line, "motionlab is at"))
	return address, stop
}

// checkPrograms uses the programs in the folder bin from an empty folder, as someone who has installed them would.
func checkPrograms(t *testing.T, bin string, env ...string) {
	t.Helper()
	elsewhere := shell{dir: t.TempDir(), env: env}
	contains(t, elsewhere.run(t, filepath.Join(bin, "motionlab"), "run", "#gallery=strafe-clamp"), "2 passed, 0 failed")
	for _, name := range []string{"motionlab", "devserver"} {
		program := filepath.Join(bin, name)
		contains(t, elsewhere.run(t, program, "--version"), name+" version ")
		contains(t, elsewhere.run(t, program, "--help"), "Examples:")
		contains(t, elsewhere.run(t, program, "completion", "bash"), "bash completion")
	}

	address, stop := startServer(t, elsewhere, filepath.Join(bin, "devserver"), anyPort)
	defer stop()

	p := newTab(t)
	p.open(address)
	p.down("KeyW")
	p.shows("#states", "RunForward")
	p.up("KeyW")
	p.checkALog()
	p.expectErrors = true // the server is about to go
}

func TestGoInstall(t *testing.T) {
	testkit.Long(t)
	clone := copyOfCheckout(t)
	bin := t.TempDir()
	shell{dir: clone, env: []string{"GOBIN=" + bin}}.run(t, "go", "install", "./cmd/devserver", "./cmd/motionlab")
	check(t, os.RemoveAll(clone))

	// Go's build cache would move with the user's cache, and everything would be compiled again.
	userCache := "XDG_CACHE_HOME=" + t.TempDir()
	goCache := "GOCACHE=" + shell{}.run(t, "go", "env", "GOCACHE")
	checkPrograms(t, bin, userCache, goCache)
	checkPrograms(t, bin, userCache, goCache, "PATH=") // the second start builds nothing
}

func TestArchive(t *testing.T) {
	testkit.Long(t)
	clone := copyOfCheckout(t)
	out := t.TempDir()
	shell{dir: clone}.run(t, "go", "run", "./internal/dist", "-out", out, "-platforms", runtime.GOOS+"/"+runtime.GOARCH)
	check(t, os.RemoveAll(clone))

	name := "motionlab-" + runtime.GOOS + "-" + runtime.GOARCH
	shell{dir: out}.run(t, "tar", "xzf", name+".tar.gz")
	checkPrograms(t, filepath.Join(out, name), "PATH=", "XDG_CACHE_HOME="+t.TempDir())
}

func TestWatchingAndRestarting(t *testing.T) {
	testkit.Long(t)
	p := newTab(t)
	p.expectErrors = true // the socket fails while the server is away
	clone := shell{dir: copyOfCheckout(t)}
	program := filepath.Join(t.TempDir(), "devserver")
	clone.run(t, "go", "build", "-o", program, "./cmd/devserver")
	address, stop := startServer(t, clone, program, anyPort)
	p.open(address)
	p.load("0 down forward\n2 end")
	p.seek(21)

	broken := filepath.Join(clone.dir, "motion", "broken.go")
	check(t, os.WriteFile(broken, []byte("package motion\nvar _ = missing\n"), 0o600))
	p.shows("#build-error", "broken.go:2:9: undefined: missing")
	check(t, os.Remove(broken))
	p.await(`!$("#build-error")`)

	// A server that comes back with other files makes the page reload, and the work is kept.
	stop()
	check(t, os.WriteFile(filepath.Join(clone.dir, "static", "extra.css"), nil, 0o600))
	p.run("window.old = true")
	startServer(t, clone, program, must(url.Parse(address))(t).Host)
	p.await(`!window.old && motionlab.frame().tick == 21 && motionlab.text().includes("down forward")`)
}
