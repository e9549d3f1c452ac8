package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
)

var update = flag.Bool("update", false, "write docs/quirks.md from the quirk table")

const quirksIntroduction = `# Quirks

A quirk is one way in which another implementation leaves retail. A rule set is a dialect with any quirks
switched, as in ` + "`ace -params-dropped`" + `. This page is made from the table in ` + "`motion/quirk.go`" + `.

Each quirk that keys and server events can reach links to its scenario in the gallery. Only the
[call vectors](vectors.md) reach the others.

The ` + "`ace`" + ` dialect is ACE's interpreter under motionlab's host, not a whole server, where much of it lies unused.
ACE also throws when its interpreter is used before ` + "`enter_default_state`" + `; that is no switch here.
`

func TestQuirksPage(t *testing.T) {
	page, source := quirksIntroduction, ""
	for _, q := range motion.AllQuirks() {
		info, dialect, name := q.Info(), "", "`"+q.String()+"` (vectors only)"
		if info.Source != source {
			source = info.Source
			page += fmt.Sprintf("\n## From %s\n\n| Quirk | In dialect | Behaviour |\n|---|---|---|\n", source)
		}
		for _, d := range []motion.Rules{motion.ACE, motion.Acdream} {
			if d.Has(q) {
				dialect = d.String()
			}
		}
		if info.Reachable {
			name = fmt.Sprintf("[`%v`](../internal/course/gallery/%[1]v.motion)", q)
		}
		page += fmt.Sprintf("| %s | %s | %s |\n", name, dialect, info.Explanation)
	}
	if *update {
		check(t, os.WriteFile("../docs/quirks.md", []byte(page), 0o666))
	}
	if string(testkit.Read(t, "docs/quirks.md")) != page {
		t.Error("docs/quirks.md is not what the table gives; run this test with -update")
	}
}

func TestDocsLinksAndExamplesWork(t *testing.T) {
	for _, path := range append(must(filepath.Glob("../docs/*.md"))(t), "../README.md", "../testdata/README.md") {
		text := string(must(os.ReadFile(path))(t))
		for _, link := range regexp.MustCompile(`\]\(([^)]+)\)`).FindAllStringSubmatch(text, -1) {
			file, _, _ := strings.Cut(link[1], "#")
			_, err := course.FromLink(link[1])
			if !strings.HasPrefix(file, "http") {
				_, err = os.Stat(filepath.Join(filepath.Dir(path), file))
			}
			if err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		for _, block := range regexp.MustCompile("(?s)```(motion|jsonl)\n(.*?)```").FindAllStringSubmatch(text, -1) {
			var out bytes.Buffer
			command := map[string]string{"motion": "run", "jsonl": "check"}[block[1]]
			status := cli.Main(t.Context(), []string{command, "-"}, strings.NewReader(block[2]), &out, &out)
			if verdict, _, _ := strings.Cut(out.String(), "\n"); command == "run" && status != 0 || command == "check" && !strings.Contains(text, verdict) {
				t.Errorf("%s: its example gives\n%s", path, &out)
			}
		}
	}
	for _, f := range field.All(0) {
		contains(t, string(testkit.Read(t, "docs/frames.md")), "`"+f.Root()+"`")
	}
}
