package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnimate(t *testing.T) {
	const long = "0 down forward\n3600 end"
	for _, c := range []struct {
		name   string
		stdin  string
		args   string
		status int
		want   string
	}{
		{"the whole run", strafe, "", 0, "3.000 s · tick 90<"},
		{"slow motion", strafe, "--from 1 --to 2s --speed 0.25", 0, "animation:5.133s "},
		{"a comparison", "compare acdream\n" + strafe, "", 0, ">acdream<"},
		{"other rules", strafe, "--rules ace", 0, ">rules: ace<"},
		{"too long", long, "", 2, "at most 30 s of a run, and this is 3600.00 s; choose a stretch with --from"},
		{"a part of a long run", long, "--from 60 --to 61", 0, "tick 1830<"},
		{"a late start", strafe, "--from 4", 2, "--from is past the end of the run, which is tick 90"},
		{"a late end", strafe, "--to 4", 2, "--to is past the end"},
		{"backwards", strafe, "--from 2 --to 1", 2, "--from must not be after --to"},
		{"no length", strafe, "--from 3", 2, "nothing to animate"},
		{"no speed", strafe, "--speed 0", 2, "the speed must lie between 0.05 and 4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := run(t, c.stdin, strings.Fields("animate - "+c.args)...)
			got.expect(t, c.status, c.want)
			if c.status != 0 && got.stdout != "" {
				t.Errorf("a refusal printed %.100q", got.stdout)
			}
		})
	}
}

func TestAnimateWritesAGIF(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.gif")
	got := run(t, strafe, "animate", "-", "--to", "0.1", "--gif", path)
	if got.status != 0 || got.stdout != "" {
		t.Errorf("it gives status %d and prints %.100q%s", got.status, got.stdout, got.stderr)
	}
	file, err := os.ReadFile(path)
	if err != nil || !strings.HasPrefix(string(file), "GIF89a") {
		t.Errorf("the file begins %.6q, with the error %v", file, err)
	}

	run(t, strafe, "animate", "-", "--to", "0.1", "--gif", filepath.Join(path, "x.gif")).expect(t, 2, "x.gif")
}
