package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
)

func TestTickZeroIsHonoured(t *testing.T) {
	link := strings.TrimSpace(run(t, strafe, "link", "-").stdout)
	withoutTick := strings.TrimSuffix(link, "&t=0")
	run(t, "", "svg", link).expect(t, 0, "tick 0 ·")
	run(t, "", "svg", "#lesson=queue&t=0").expect(t, 0, "tick 0 ·")
	run(t, "", "svg", withoutTick+"&t=30", "--at", "0").expect(t, 0, "tick 0 ·")
	run(t, "", "svg", withoutTick).expect(t, 0, "tick 90 ·")
	if got := run(t, "", "explain", link).stdout; strings.Contains(got, "tick 60") {
		t.Errorf("explain goes on past tick 0:\n%s", got)
	}
}

func TestALessonsLinkOpensFromStandardInput(t *testing.T) {
	want := run(t, "", "text", "#lesson=queue").stdout
	run(t, "<https://example.org/#lesson=queue>\n", "text", "-").expect(t, 0, want)
}

func TestALinkThatIsOnlyInANoteGivesAWarning(t *testing.T) {
	run(t, "Note the jump in https://example.org/#lesson=queue", "run", "-").expect(t, 0, "was not opened")
}

func TestABadBaseIsAnError(t *testing.T) {
	for _, base := range []string{
		"", "example.org", "ftp://example.org", "https://", "https://:80", "https://example.org/a b",
		"https://example.org:99999", "https://example.org/\u202e",
	} {
		t.Run(base, func(t *testing.T) {
			run(t, strafe, "link", "-", "--base", base).expect(t, 2, "share base")
			run(t, "", "explore", "--against", "ace", "--base", base).expect(t, 2, "share base")
		})
	}
}

func TestALongLinkGivesAWarning(t *testing.T) {
	run(t, randomplay.Keys(1, 1000).String(), "link", "-").expect(t, 0, "more than 2,000")
	if got := run(t, strafe, "link", "-").stderr; got != "" {
		t.Errorf("a short link gives %q", got)
	}
}

func TestShrinkSaysWhatItKept(t *testing.T) {
	const quirk = "+no-sidestep-clamp"
	run(t, strafe, "shrink", "-", "--against", quirk).expect(t, 0, "in interp.sidestep_speed; cause: no-sidestep-clamp")
	run(t, strafe, "shrink", "-", "--rules", quirk).expect(t, 0, "kept the failure at tick 30")
	run(t, strafe, "shrink", "-", "--rules", quirk, "--json").expect(t, 0, `"kept":{"failure":{"tick":30`)
}

const controls = "\x1b\a\r\x7f\u009b\u202e\u2067"

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	inLine := strings.Replace(controls, "\r", "", 1)
	source := fmt.Sprintf("title a%sb\nnote a%[1]sb\ncompare acdream\n%s\n1 expect sent.0.kind a%[1]s", inLine, strafe)
	missing := filepath.Join(t.TempDir(), "a\nb"+controls)
	commands := [][]string{
		{"run", "-"}, {"text", "-"}, {"svg", "-"}, {"shrink", "-"}, {"shrink", "-", "--json"},
		{"run", missing}, {"check", missing}, {"conform", missing}, {"decode", missing}, {"import", missing},
		{"run", "--" + controls}, {controls},
	}
	if err := os.WriteFile(missing+".motion", []byte(source), 0o600); err == nil { // Windows allows no such name
		commands = append(commands, []string{"run", missing + ".motion"})
	}
	for _, args := range commands {
		r := run(t, source, args...)
		output := r.stdout + r.stderr
		if strings.ContainsAny(output, controls) || strings.Contains(output, "a\nb") {
			t.Errorf("%q prints %.300q", args, output)
		}
	}
}

func TestJSONKeepsAControlCharacterAsAnEscape(t *testing.T) {
	const title = "title a\u202eb"
	output := run(t, title+"\n"+strafe, "shrink", "-", "--against", "acdream", "--json").stdout
	var got struct{ Text string }
	if err := json.Unmarshal([]byte(output), &got); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(got.Text, title) {
		t.Errorf("the text is %q, want %q in it", got.Text, title)
	}
}

func TestDiffPutsItsCaveatOnALineOfItsOwn(t *testing.T) {
	run(t, "0 do Wave\n3 tap jump", "diff", "-", "--against", "ace").expect(t, 1, "\n\nUp to there, the timing rests")
}

func TestALinkFromAFileOpensAtItsFailure(t *testing.T) {
	const failing = "1 expect heading 0\n2 expect heading 5\n"
	run(t, failing, "link", "-").expect(t, 0, "&t=60\n")
	run(t, failing, "link", "-", "--at", "0").expect(t, 0, "&t=0\n")
}
