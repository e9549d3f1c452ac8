package e2e

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/testkit"
)

// firefoxPreferences keep a new profile from calling home, or opening pages of its own.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
`

func findFirefox(t *testing.T) string {
	t.Helper()
	for _, name := range []string{os.Getenv("MOTIONLAB_FIREFOX"), "firefox-esr", "firefox"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, "no Firefox was found; put it on the PATH, or name it in MOTIONLAB_FIREFOX")
	return ""
}

// openInFirefox shows an address in a new profile, until the test ends.
func openInFirefox(t *testing.T, firefox, address string) {
	t.Helper()
	profile := must(os.MkdirTemp("", "firefox"))(t)
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	running := shell{env: []string{"HOME=" + profile}}.command(firefox, "--headless", "--no-remote", "--profile", profile, address)
	check(t, running.Start())
	t.Cleanup(func() {
		_ = running.Process.Kill()
		_ = running.Wait()
		_ = os.RemoveAll(profile) // its other processes may still be writing there
	})
}

// Firefox needs no driver: testdata/firefox.html works the page from the same origin, and reports back.
func TestFirefoxPlaysOpensALinkAndChecksALog(t *testing.T) {
	testkit.Long(t)
	firefox := findFirefox(t)

	var log bytes.Buffer
	check(t, export.JSONLines(&log, testkit.Scenario(t, "rules retail +turn-half-pi\n0.5 down turn-left\n5 end"), export.MaxInFile, nil))
	files := maps.Clone(builtPage(t))
	files["firefox.html"] = testkit.Read(t, "e2e/testdata/firefox.html")
	files["link.txt"] = []byte(testkit.Scenario(t, "0 down backward\n3 end").Link("", 45))
	files["log.jsonl"] = log.Bytes()
	folder := t.TempDir()
	check(t, files.Write(folder))

	reports := make(chan string, 4)
	var workerLoaded atomic.Bool
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			line, _ := io.ReadAll(r.Body) // a line that is cut short fails below
			if workerLoaded.Load() {
				line = append(line, " with the worker"...)
			}
			reports <- string(line)
			return
		}
		if strings.HasPrefix(r.URL.Path, "/worker") {
			workerLoaded.Store(true)
		}
		http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
	}))

	openInFirefox(t, firefox, address+"firefox.html")
	for _, want := range []string{"played", "opened a link", "checked a log with the worker"} {
		select {
		case got := <-reports:
			if got != want {
				t.Fatalf("Firefox reports %q, want %q", got, want)
			}
		case <-time.After(2 * awaitTimeout):
			t.Fatalf("Firefox never reported %q", want)
		}
	}
}
