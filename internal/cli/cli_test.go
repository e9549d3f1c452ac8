package cli_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/cli"
)

func run(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, complaints bytes.Buffer
	return cli.Main(t.Context(), args, strings.NewReader(stdin), &out, &complaints), out.String(), complaints.String()
}

const (
	strafe  = "set run-skill 300\n0 down strafe-right\n1 expect interp.sidestep_speed 3\n2 up strafe-right\n3 end"
	vectors = "../../testdata/conformance/retail.jsonl"
	jump    = "b1f70000010000001bf600000000803f000000000000000000000040010001000100010000000000" + "00000000"
)

func TestCommands(t *testing.T) {
	_, link, _ := run(t, strafe, "link", "-", "--at", "1", "--base", "https://example.org/")
	_, frames, _ := run(t, strafe, "run", "-", "--json", "--rules", "+no-sidestep-clamp")
	link = strings.TrimSpace(link)
	for _, c := range []struct {
		stdin, args string
		status      int
		want        string
	}{
		{strafe, "run -", 0, "1 passed, 0 failed"},
		{strafe, "run - --rules +no-sidestep-clamp", 1, "FAIL tick 30 (1.000 s): interp.sidestep_speed is 3.3072002, expected 3"},
		{strafe, "run - --json", 0, `"pending_motions":[],"pending_animations":[]`},
		{strafe, "run - --csv", 0, "\n90,3,"},
		{"0 do Nod\n1 end\n2 halt", "run -", 0, "0x43: the motion table"},
		{"0 do Nod\n1 end\n2 halt", "text -", 0, "kept, but not played"},
		{"1 dwon forward", "run -", 2, "line 1, column 3"},
		{"", "run missing.motion", 2, "missing.motion"},
		{"", "run - --rules acdrem", 2, `did you mean "acdream"`},
		{"", "rnu", 2, "unknown command"},
		{"", "text " + link, 0, "0.000 down strafe-right"},
		{link, "run -", 0, "1 passed"},
		{"", "text " + link[:50], 2, "cut off"},
		{"", "explain " + link, 0, "1.248 × 2.65 = 3.307, clamped to 3"},
		{strafe, "explain - --json", 0, `{"tick":60,"calls":[{"kind":"call","name":"up strafe-right"`},
		{strafe, "explain - --at 9", 2, "past the end"},
		{"", "explain #lesson=on-the-wire --observer --at 0.4", 0, "move_to_interpreted_state(RunForward, 2.375)"},
		{strafe, "diff - --against ace", 0, "No difference"},
		{strafe, "diff - --against +no-sidestep-clamp --json", 1, `"tick":0,"field":"interp.sidestep_speed","a":3,"b":3.3072002,"quirks":["no-sidestep-clamp"]`},
		{"set run-skill 300\n0 down strafe-right", "diff - " + link, 1, "Cause: the input or the settings"},
		{strafe, "diff -", 2, "nothing to compare with"},
		{strafe, "shrink - --against acdream", 0, "compare acdream\n\n0.000 down strafe-right\n1.000 end\n"},
		{strafe, "shrink -", 2, "nothing to shrink"},
		{"", "explore --against acdream", 1, "Found 3 kinds"},
		{frames, "check - --json --scenario " + link, 1, `"explained_by":["no-sidestep-clamp"]`},
		{frames, "check - --fields raw,heading --scenario " + link, 0, "Clean"},
		{frames, "check - --speed-tolerance 1 --position-tolerance 2 --scenario " + link, 0, "Clean"},
		{frames, "check - --fields nothing --scenario " + link, 2, "nothing to compare"},
		{frames, "check -", 2, "does not say what was pressed"},
		{"", "conform " + vectors, 0, "307 passed, 0 failed\n"},
		{`{"name":"x","steps":[{"call":"InqStyle","want":{"ret":"0x1"}}]}`, "conform -", 1, "FAIL x: step 0 (InqStyle): ret is"},
		{"", "conform -", 2, "no cases"},
		{"", "decode " + jump, 0, `"kind":"Jump"`},
		{jump, "decode -", 0, `"velocity":[0,0,2]`},
		{"", "decode " + jump[:40], 2, "cut off"},
		{"plain words", "import -", 2, "not a pcap"},
		{"", "quirks --rules acdream", 0, "turn-half-pi"},
	} {
		if status, out, complaints := run(t, c.stdin, strings.Fields(c.args)...); status != c.status || !strings.Contains(out+complaints, c.want) {
			t.Errorf("%.60s: status %d, want %d and %q in\n%.600s%s", c.args, status, c.status, c.want, out, complaints)
		}
	}
}

func TestAFileOverItsLimitIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, 300<<20)); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"run", "check", "decode", "import"} {
		if status, _, complaint := run(t, "", command, path); status != 2 || !strings.Contains(complaint, "larger than the limit") {
			t.Errorf("%s: %d, %s", command, status, complaint)
		}
	}
}

func TestSVGKeepsATitleAsText(t *testing.T) {
	const title = `</text><script>alert("&")</script>`
	_, picture, _ := run(t, "title "+title+"\nnote "+title+"\ncompare acdream\nset terrain platforms\n"+strafe, "svg", "-", "--at", "1")
	texts := 0
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if start, ok := token.(xml.StartElement); err != nil || ok && start.Name.Local == "script" {
			t.Fatal(token, err)
		} else if text, ok := token.(xml.CharData); ok && string(text) == title {
			texts++
		}
	}
	if texts != 3 || !strings.Contains(picture, ">sidestep 3.60<") || strings.Contains(picture, "NaN") {
		t.Errorf("the title is there %d times in\n%.800s", texts, picture)
	}
}
