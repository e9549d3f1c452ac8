package cli_test

import (
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/cli"
)

const (
	strafe = `set run-skill 300
		0 down strafe-right
		1 expect interp.sidestep_speed 3
		2 up strafe-right
		3 end`
	refused   = "0 do ChestBeat\n1 end\n2 halt"
	vectors   = "../../testdata/conformance/retail.jsonl"
	badVector = `{"name":"x","steps":[{"call":"InqStyle","want":{"ret":"0x1"}}]}`
	jumpHex   = "b1f70000010000001bf600000000803f00000000000000000000004001000100010001000000000000000000"
)

type result struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	status := cli.Main(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

// expect checks the exit status, and that the text is on either stream.
func (r result) expect(t *testing.T, status int, text string) {
	t.Helper()
	if r.status != status {
		t.Errorf("the status is %d, want %d; standard error has %q", r.status, status, r.stderr)
	}
	if !strings.Contains(r.stdout+r.stderr, text) {
		t.Errorf("want %q in\n%.600s%s", text, r.stdout, r.stderr)
	}
}

func TestCommands(t *testing.T) {
	link := strings.TrimSpace(run(t, strafe, "link", "-", "--at", "1", "--base", "https://example.org/").stdout)
	frames := run(t, strafe, "run", "-", "--json", "--rules", "+no-sidestep-clamp").stdout

	for _, c := range []struct {
		name   string
		stdin  string
		args   string
		status int
		want   string
	}{
		{"unknown command", "", "rnu", 2, "unknown command"},

		{"run passes", strafe, "run -", 0, "1 passed, 0 failed"},
		{"run fails", strafe, "run - --rules +no-sidestep-clamp", 1,
			"FAIL tick 30 (1.000 s): interp.sidestep_speed is 3.307, expected 3"},
		{"run as JSON", strafe, "run - --json", 0, `"pending_motions":[],"pending_animations":[]`},
		{"run as CSV", strafe, "run - --csv", 0, "\n90,3,"},
		{"run lists refusals", refused, "run -", 0, "0x43: the motion table"},
		{"run a piped link", link, "run -", 0, "1 passed"},
		{"run a misspelt event", "1 dwon forward", "run -", 2, "line 1, column 3"},
		{"run a missing file", "", "run missing.motion", 2, "missing.motion"},
		{"run misspelt rules", "", "run - --rules acdrem", 2, `did you mean "acdream"`},

		{"text of a link", "", "text " + link, 0, "0.000 down strafe-right"},
		{"text of half a link", "", "text " + link[:50], 2, "cut off"},
		{"text warns of late events", refused, "text -", 0, "kept, but not played"},

		{"report a failure", strafe, "report - --rules +no-sidestep-clamp", 0, "| 3 | 3.307 | FAIL |"},
		{"report past the end", strafe, "report - --at 9", 2, "past the end"},
		{"report with a bad base", strafe, "report - --base example.org", 2, "--base: "},

		{"explain a link's tick", "", "explain " + link, 0, "1.248 × 2.65 = 3.307, clamped to 3"},
		{"explain as JSON", strafe, "explain - --json", 0,
			`{"tick":60,"calls":[{"kind":"call","name":"up strafe-right"`},
		{"explain the start briefly", strafe, "explain -", 0, "└ LeaveGround\ndown strafe-right\n"},
		{"explain the start", strafe, "explain - --at 0", 0, "└ LeaveGround\n  ├ get_leave_ground_velocity"},
		{"explain past the end", strafe, "explain - --at 9", 2, "past the end"},
		{"explain a lesson's observer", "", "explain #lesson=on-the-wire --observer --at 0.4", 0,
			"move_to_interpreted_state(RunForward, 2.375)"},
		{"explain a missing observer", strafe, "explain - --observer", 2, "has no observer"},

		{"diff finds nothing", strafe, "diff - --against ace", 0, "No difference"},
		{"diff as JSON", strafe, "diff - --against +no-sidestep-clamp --json", 1,
			`"tick":0,"field":"interp.sidestep_speed","a":3,"b":3.3072002,"quirks":["no-sidestep-clamp"]`},
		{"diff two scenarios", "set run-skill 300\n0 down strafe-right", "diff - " + link, 1,
			"Cause: the input or the settings"},
		{"diff with nothing", strafe, "diff -", 2, "nothing to compare with"},

		{"shrink", strafe, "shrink - --against acdream", 0, "compare acdream\n\n0.000 down strafe-right\n1.000 end\n"},
		{"shrink a sound run", strafe, "shrink -", 2, "nothing to shrink"},
		{"explore", "", "explore --against acdream", 1, "Found 3 kinds"},
		{"quirks", "", "quirks --rules acdream", 0, "turn-half-pi"},

		{"check as JSON", frames, "check - --json --scenario " + link, 1, `"explained_by":["no-sidestep-clamp"]`},
		{"check some fields", frames, "check - --fields raw,heading --scenario " + link, 0, "Clean"},
		{"check loosely", frames, "check - --speed-tolerance 1 --position-tolerance 2 --drift-tolerance 0.2 --scenario " + link, 0, "Clean"},
		{"check no fields", frames, "check - --fields nothing --scenario " + link, 2, "nothing to compare"},
		{"check by the raw states", frames, "check -", 1, "like retail + no-sidestep-clamp."},
		{"check without input", `{"time": 1, "heading": 0}`, "check -", 2, "does not say what was pressed"},
		{"check with input by another name", `{"time": 1, "heading": 0, "input": "down forward"}`, "check -", 2, "not used: input"},

		{"conform passes", "", "conform " + vectors, 0, "307 passed, 0 failed\n"},
		{"conform fails", badVector, "conform -", 1, "FAIL x: step 0 (InqStyle): ret is"},
		{"conform nothing", "\n", "conform -", 2, "no cases"},

		{"decode an argument", "", "decode " + jumpHex, 0, `"kind":"Jump"`},
		{"decode piped hex", jumpHex, "decode -", 0, `"velocity":[0,0,2]`},
		{"decode half a message", "", "decode " + jumpHex[:40], 2, "cut off"},
		{"import text", "plain words", "import -", 2, "not a pcap"},
	} {
		t.Run(c.name, func(t *testing.T) {
			run(t, c.stdin, strings.Fields(c.args)...).expect(t, c.status, c.want)
		})
	}
}

func TestAFileOverItsLimitIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, 300<<20); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"run", "check", "decode", "import"} {
		t.Run(command, func(t *testing.T) {
			run(t, "", command, path).expect(t, 2, "larger than the limit")
		})
	}
}

func TestSVGKeepsATitleAsText(t *testing.T) {
	const title = `</text><script>alert("&")</script>`
	source := "title " + title + "\nnote " + title + "\ncompare acdream\nset terrain platforms\n" + strafe
	picture := run(t, source, "svg", "-", "--at", "1").stdout

	titles := 0
	decoder := xml.NewDecoder(strings.NewReader(picture))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "script" {
			t.Fatal("the title has become a script element")
		}
		if text, ok := token.(xml.CharData); ok && string(text) == title {
			titles++
		}
	}

	if titles != 3 {
		t.Errorf("the title is there %d times, want 3, in\n%.800s", titles, picture)
	}
	if !strings.Contains(picture, ">3.60 m/s<") {
		t.Error(`the label "3.60 m/s" is missing`)
	}
	if strings.Contains(picture, "NaN") {
		t.Error("the picture has a NaN")
	}
}
