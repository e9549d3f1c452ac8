package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
)

var update = flag.Bool("update", false, "write the files in docs that are made from the code")

const quirksIntroduction = `# Quirks

A quirk is one way in which another implementation leaves retail. A rule set is a dialect with any quirks
switched, as in ` + "`ace -params-dropped`" + `. This page is made from the table in ` + "`motion/quirktable.go`" + `.

Each quirk that keys and server events can reach links to its scenario in the gallery. Only the
[call vectors](vectors.md) reach the others.

The ` + "`ace`" + ` dialect is ACE's interpreter under motionlab's host, not a whole server, where much of it lies unused.
ACE also throws when its interpreter is used before ` + "`enter_default_state`" + `; that is no switch here.
`

func quirksPage() string {
	var page strings.Builder
	page.WriteString(quirksIntroduction)
	source := ""
	for _, quirk := range motion.AllQuirks() {
		if quirk.Info().Source != source {
			source = quirk.Info().Source
			fmt.Fprintf(&page, "\n## From %s\n\n| Quirk | In dialect | Behaviour |\n|---|---|---|\n", source)
		}
		page.WriteString(quirkRow(quirk))
	}
	return page.String()
}

func quirkRow(quirk motion.Quirk) string {
	name := fmt.Sprintf("`%v` (vectors only)", quirk)
	if course.Find(course.Gallery(), quirk.String()) >= 0 {
		name = fmt.Sprintf("[`%v`](../internal/course/gallery/%[1]v.motion)", quirk)
	}
	dialect := ""
	for _, rules := range []motion.Rules{motion.ACE, motion.Acdream} {
		if rules.Has(quirk) {
			dialect = rules.String()
		}
	}
	return fmt.Sprintf("| %s | %s | %s |\n", name, dialect, quirk.Info().Explanation)
}

func TestQuirksPage(t *testing.T) {
	want := quirksPage()
	if *update {
		check(t, os.WriteFile("../docs/quirks.md", []byte(want), 0o666))
	}
	got := string(testkit.Read(t, "docs/quirks.md"))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("docs/quirks.md is not what the table gives; run this test with -update (-want +got):\n%s", diff)
	}
}

func TestDocsLinksAndExamplesWork(t *testing.T) {
	paths := must(filepath.Glob("../docs/*.md"))(t)
	paths = append(paths, "../README.md", "../testdata/README.md")
	for _, path := range paths {
		t.Run(strings.TrimPrefix(path, "../"), func(t *testing.T) {
			text := string(must(os.ReadFile(path))(t))
			checkLinks(t, filepath.Dir(path), text)
			checkLessonNames(t, text)
			checkExamples(t, text)
		})
	}
}

var (
	markdownLink = regexp.MustCompile(`\]\(([^)]+)\)`)
	motionBlock  = regexp.MustCompile("(?s)```motion\n(.*?)```")
	lessonName   = regexp.MustCompile("#lesson=[a-z0-9-]+")
	traceBlock   = regexp.MustCompile("(?s)```jsonl\n(.*?)```")
)

// checkLinks requires each link to lead to a file, or to a lesson or gallery scenario of the page.
func checkLinks(t *testing.T, dir, text string) {
	t.Helper()
	for _, match := range markdownLink.FindAllStringSubmatch(text, -1) {
		target := match[1]
		var err error
		if strings.Contains(target, "#lesson=") || strings.Contains(target, "#gallery=") {
			_, err = course.Open(target, nil)
		} else if !strings.HasPrefix(target, "http") {
			file, _, _ := strings.Cut(target, "#")
			_, err = os.Stat(filepath.Join(dir, file))
		}
		if err != nil {
			t.Errorf("the link to %s: %v", target, err)
		}
	}
}

// checkLessonNames requires each lesson that is named to exist. Documents write NAME or name for any lesson.
func checkLessonNames(t *testing.T, text string) {
	t.Helper()
	for _, fragment := range lessonName.FindAllString(text, -1) {
		if _, err := course.Open(fragment, nil); err != nil && fragment != "#lesson=name" {
			t.Errorf("%s: %v", fragment, err)
		}
	}
}

// checkExamples requires each scenario to pass, and each trace to get a verdict that the document quotes.
func checkExamples(t *testing.T, text string) {
	t.Helper()
	for _, match := range motionBlock.FindAllStringSubmatch(text, -1) {
		status, output := runCLI(t, "run", match[1])
		if status != 0 {
			t.Errorf("an example scenario ends with status %d:\n%s", status, output)
		}
	}
	for _, match := range traceBlock.FindAllStringSubmatch(text, -1) {
		_, output := runCLI(t, "check", match[1])
		verdict, _, _ := strings.Cut(output, "\n")
		if !strings.Contains(text, verdict) {
			t.Errorf("an example trace gets a verdict that the document does not quote:\n%s", output)
		}
	}
}

func runCLI(t *testing.T, command, input string) (status int, output string) {
	t.Helper()
	var out bytes.Buffer
	status = cli.Main(t.Context(), []string{command, "-"}, strings.NewReader(input), &out, &out)
	return status, out.String()
}

func TestEveryFieldIsDocumented(t *testing.T) {
	text := string(testkit.Read(t, "docs/frames.md"))
	for _, f := range field.All(0) {
		contains(t, text, "`"+f.Root()+"`")
	}
}

var (
	consoleBlock  = regexp.MustCompile("(?s)```console\n\\$ motionlab ([^\n]*)\n(.*?)```")
	fencedBlock   = regexp.MustCompile("(?s)```.*?```")
	decimalNumber = regexp.MustCompile(`\d+\.\d+`)
	bytesCell     = regexp.MustCompile("(?m)^\\| ((?:`[0-9a-f ]+` )+)\\|")
)

// checkTranscripts requires each console block to be what its command prints. A line of three dots stands for any lines.
func checkTranscripts(t *testing.T, text string) (count int) {
	t.Helper()
	for _, match := range consoleBlock.FindAllStringSubmatch(text, -1) {
		command, shown := match[1], match[2]
		var out bytes.Buffer
		cli.Main(t.Context(), strings.Fields(command), strings.NewReader(""), &out, &out)

		if !isExcerpt(shown, out.String()) {
			t.Errorf("motionlab %s prints\n%s\nbut the document shows\n%s", command, &out, shown)
		}
		count++
	}
	return count
}

func isExcerpt(shown, whole string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), regexp.QuoteMeta("...\n"), "(.*\n)*")
	return regexp.MustCompile("^" + pattern + "\n?$").MatchString(whole)
}

func TestThePipelinesExampleIsWhatTheProgramGives(t *testing.T) {
	page := string(testkit.Read(t, "docs/pipeline.md"))
	_, example, _ := strings.Cut(page, "\n## One key press")
	example, _, _ = strings.Cut(example, "\n## ")

	t.Chdir(t.TempDir())
	check(t, os.WriteFile("back.motion", []byte(motionBlock.FindStringSubmatch(example)[1]), 0o666))
	if count := checkTranscripts(t, example); count != 4 {
		t.Errorf("%d transcripts were checked, want 4", count)
	}

	// The prose may quote only figures that a transcript shows or an expectation checks.
	blocks := strings.Join(fencedBlock.FindAllString(example, -1), "")
	checked := decimalNumber.FindAllString(blocks, -1)
	for _, figure := range decimalNumber.FindAllString(fencedBlock.ReplaceAllString(example, ""), -1) {
		if !slices.Contains(checked, figure) {
			t.Errorf("nothing checks the figure %s", figure)
		}
	}
}

func TestTheWiresExampleHasTheBytesThatAreSent(t *testing.T) {
	page := string(testkit.Read(t, "docs/wire.md"))
	hex := ""
	for _, match := range bytesCell.FindAllStringSubmatch(page, -1) {
		hex += strings.NewReplacer("`", "", " ", "").Replace(match[1])
	}
	contains(t, page, "motionlab decode "+hex+"\n")

	var frames bytes.Buffer
	source := strings.NewReader(motionBlock.FindStringSubmatch(page)[1])
	cli.Main(t.Context(), []string{"run", "-", "--json"}, source, &frames, &frames)
	if !strings.Contains(frames.String(), `"hex":"`+hex+`"`) {
		t.Errorf("the example sends no message with the bytes %s", hex)
	}
}
