package workspace_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/cli"
)

func TestTheCommandPrintsThePagesBugReport(t *testing.T) {
	const base = "https://lab.example.org/here/"
	const failing = "title A <b>slide</b>\nnote Two\tparts\nset observer on\n0 down forward\n1 expect observer.heading 90\n"
	printed := func(t *testing.T, stdin string, args ...string) string {
		t.Helper()
		var stdout, stderr strings.Builder
		status := cli.Main(t.Context(), append(args, "--base", base), strings.NewReader(stdin), &stdout, &stderr)
		wantEqual(t, "the status, with "+stderr.String(), status, 0)
		return stdout.String()
	}
	link := strings.TrimSpace(printed(t, failing, "link", "-", "--at", "0.5"))

	for _, c := range []struct{ name, opened, stdin, args string }{
		{"text, at its failure", failing, failing, "-"},
		{"a link, at its tick", link, "", link},
		{"a chosen tick", link, failing, "- --at 0.5"},
		{"other rules", "rules acdream\n" + failing, failing, "- --rules acdream"},
		{"the gallery", "#gallery=full-protocol", "", "#gallery=full-protocol"},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := newUser(t)
			u.Sharing.SetBase(base)
			u.OpenPasted(c.opened)
			u.settle()
			u.Sharing.CopyReport()
			u.settle()
			wantContains(t, "the page's report", u.browser.Clipboard, "### Steps")
			wantEqual(t, "the command's report", printed(t, c.stdin, strings.Fields("report "+c.args)...), u.browser.Clipboard)
		})
	}
}
