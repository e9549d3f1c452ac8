package workspace_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
)

// waysIn are the ways to hand the page something that was saved or copied.
var waysIn = map[string]func(u *user, name, content string){
	"as a file":        (*user).openFile,
	"under a new name": func(u *user, _, content string) { u.openFile("saved.txt", content) },
	"pasted": func(u *user, _, content string) {
		u.OpenPasted(content)
		u.settle()
	},
}

func (u *user) copied(copyIt func()) (name, content string) {
	copyIt()
	u.settle()
	return "copied.md", u.browser.Clipboard
}

func TestEveryExportOfARunOpensAsThatRun(t *testing.T) {
	exports := map[string]func(u *user) (name, content string){
		"the script":     func(u *user) (string, string) { return u.download(u.Sharing.DownloadText) },
		"the link":       func(u *user) (string, string) { return u.copied(u.Sharing.CopyLink) },
		"the embed code": func(u *user) (string, string) { return u.copied(u.Sharing.CopyEmbed) },
		"the bug report": func(u *user) (string, string) { return u.copied(u.Sharing.CopyReport) },
	}
	scripts := []string{
		"# watch x, y, heading\n0 down forward\n2 end\n",
		"title time, x, y\nnote {\"time\": 1}\n0 down forward\n1 expect heading 5\n2 end\n",
	}
	for _, entry := range course.Gallery() {
		scripts = append(scripts, entry.Scenario.String())
	}
	for export, write := range exports {
		for way, open := range waysIn {
			t.Run(export+" "+way, func(t *testing.T) {
				for _, script := range scripts {
					author := newUser(t)
					author.Editor.Type(script)
					author.settle()
					reader := newUser(t)
					name, content := write(author)
					open(reader, name, content)
					wantEqual(t, "the run", reader.run(), author.run())
				}
			})
		}
	}
}

func TestExportedFramesCheckAsClean(t *testing.T) {
	author := newUser(t)
	author.open("0.5 down forward; 1 down turn-left; 2 up turn-left; 3 up forward; 5 end")
	for _, export := range []func(){author.Sharing.ExportJSON, author.Sharing.ExportCSV} {
		name, content := author.download(export)
		for way, open := range waysIn {
			t.Run(name+" "+way, func(t *testing.T) {
				reader := newUser(t)
				open(reader, name, content)
				wantContains(t, "the verdict", reader.verdict(), "Clean")
			})
		}
	}
}

func TestAnExportedPictureIsNamedAsOne(t *testing.T) {
	author := newUser(t)
	author.open("0 down forward; 1 end")
	for _, export := range []func(){author.Sharing.ExportSVG, author.Sharing.ExportAnimation} {
		name, content := author.download(export)
		for way, open := range waysIn {
			t.Run(name+" "+way, func(t *testing.T) {
				reader := newUser(t)
				open(reader, name, content)
				reader.wantNotice("drawing in SVG")
			})
		}
	}
}

func TestALogWithoutKeysNamesTheRunThatItWasCheckedAgainst(t *testing.T) {
	u := newUser(t)
	lesson := course.Lessons()[1]
	u.Lesson.Open(lesson)
	u.openFile("places.csv", "time,x,y\n0,0,0\n1,0,30\n2,0,60\n")
	wantEqual(t, "the run that gave the keys", u.diagnosis().PlayedRun, lesson.Scenario.Title)

	u.openFile("whole.jsonl", string(testkit.Read(t, "testdata/logs/ace-natural.jsonl")))
	wantEqual(t, "the same for a log with its own", u.diagnosis().PlayedRun, "")
}

func TestThePageAdvisesNoFlag(t *testing.T) {
	inputs := []string{"clock,x,y\n0,1,1\n", `{"stamp": 1, "x": 3}`, "table 0x09000002\n1 end\n"}
	for _, input := range inputs {
		u := newUser(t)
		u.openFile("a.txt", input)
		if told := u.Notices.Current(); !told.Bad || strings.Contains(told.Text, "--") {
			t.Errorf("for %q the page says %q", input, told.Text)
		}
	}
}
