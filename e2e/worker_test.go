package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/acmotion/motionlab/internal/testkit"
)

const aMessage = "4cf7000001000050010002000100010000003d0000000000"

// checkALog has the page's worker read and check a file.
func (t *tab) checkALog() {
	t.Helper()
	t.chooseFile("mine.jsonl", testkit.Read(t, "testdata/logs/good.jsonl"))
	t.shows("#diagnosis", "Clean")
}

// watchWorkers lists in window.workers each one that the page starts, and marks it when the page ends it.
func (t *tab) watchWorkers() {
	t.Helper()
	t.run(`
		window.workers = [];
		window.Worker = class extends Worker {
			constructor(...args) {
				super(...args);
				workers.push(this);
				this.addEventListener("message", () => this.hasAnswered = true);
			}
			terminate() {
				super.terminate();
				this.isEnded = true;
			}
		}`)
}

// serveThrough serves the page by way of a function, which reports whether it has answered a request itself.
func serveThrough(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) string {
	t.Helper()
	server, _ := servePage(t)
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			server.ServeHTTP(w, r)
		}
	}))
}

func TestPlayLinksAndLessonsLoadNoWorker(t *testing.T) {
	p := newTab(t)
	var fetched atomic.Int32
	address := serveThrough(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/worker.") {
			fetched.Add(1)
		}
		return false
	})
	p.open(testkit.Scenario(t, "compare ace\n0 down strafe-left\n2 end").Link(address, 30))
	p.down("KeyW")
	p.shows("#states", "RunForward")
	p.up("KeyW")
	p.click("menu-share", "share-link")
	p.run(`location.hash = "#lesson=on-the-wire"`)
	p.shows("#wire", "MoveToState")
	p.chooseFile("mine.motion", []byte("title Dropped\n0 down forward\n1 end"))
	p.shows(".title", "Dropped")
	if got := fetched.Load(); got != 0 {
		t.Errorf("%d of the worker's files were fetched", got)
	}

	p.checkALog()
	if got := fetched.Load(); got != 2 {
		t.Errorf("a check fetched %d of the worker's files, want its script and its program", got)
	}
}

func TestCancellingEndsTheWorker(t *testing.T) {
	p := openPage(t, "")
	p.watchWorkers()
	p.load("0 down forward\n10000 end")
	p.click("menu-share", "export-json")
	p.await("workers[0]?.hasAnswered")
	p.click("cancel-job")
	p.shows("#notice", "Exporting was cancelled")
	p.await("workers[0].isEnded")
	p.checkALog()
}

func TestAnOpenCaptureKeepsItsWorker(t *testing.T) {
	sample := testkit.Captured(t, "sample.pcap")
	path := filepath.Join(t.TempDir(), "sample.pcap")
	check(t, os.WriteFile(path, sample, 0o600))
	p := openPage(t, "")
	p.watchWorkers()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	p.shows("#capture", "928 motion messages")
	check(t, os.WriteFile(path, append(sample, 0), 0o600))

	// The second import replaces the first, whose reply is still to come.
	p.run(`for (const button of Array(2).fill($(%s))) button.click()`, quoted(control("import")))
	p.shows("#note", "The model followed")
	p.click("tab-diff", "check-import")
	p.shows("#diagnosis", "Inconclusive")
	p.await("workers.length == 1")
}

func TestAWorkerSaysThatItsFileHasChanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.pcap")
	check(t, os.WriteFile(path, testkit.Captured(t, "variants/port-19000.pcap"), 0o600))
	p := openPage(t, "")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	p.shows("#capture", "UDP on port 19000")
	check(t, os.WriteFile(path, []byte("changed"), 0o600))
	p.click("try-ports")
	p.shows("#notice", "changed or moved since it was chosen")
}

func TestAWorkerThatDiesOrCannotBeLoaded(t *testing.T) {
	const dying = `Blob = class { constructor() { throw new RangeError("no room") } };`
	for _, c := range []struct{ name, file, prefix, want string }{
		{"no program", "worker.wasm", "", "worker could not be loaded"},
		{"no script", "worker.js", "", "worker could not be loaded"},
		{"it dies", "worker.js", dying, "worker stopped"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newTab(t)
			p.expectErrors = true
			name := builtPage(t).Named(c.file)
			content := builtPage(t)[name]
			var isFixed atomic.Bool
			p.open(serveThrough(t, func(w http.ResponseWriter, r *http.Request) bool {
				if r.URL.Path != "/"+name || isFixed.Load() {
					return false
				}
				if c.prefix == "" {
					http.NotFound(w, r)
					return true
				}
				w.Header().Set("Content-Type", "text/javascript")
				_, _ = w.Write(append([]byte(c.prefix), content...)) // if the tab has gone, the test has already failed
				return true
			}))
			p.load("0 down backward\n2 end")
			p.click("menu-share", "export-csv")
			p.shows("#notice", c.want)
			p.shows("#notice", "run is safe")
			p.scriptHas("down backward")

			isFixed.Store(true)
			p.checkALog()
		})
	}
}

func TestAnEmbedHasItsWorker(t *testing.T) {
	for name, policy := range map[string]string{
		"under a policy for scripts":  "script-src 'self' 'wasm-unsafe-eval'",
		"in a sandbox with no origin": "sandbox allow-scripts",
	} {
		t.Run(name, func(t *testing.T) {
			p := newTab(t)
			dir := t.TempDir()
			check(t, builtPage(t).Write(dir))
			p.open(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Security-Policy", policy)
				w.Header().Set("Access-Control-Allow-Origin", "*")
				http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
			})) + "#lesson=on-the-wire&embed")
			p.fill("hex", aMessage)
			p.shows("#wire", "UpdateMotion, 24 bytes")
		})
	}
}
