package motionlab_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// goExample is a program, and then the block that says what it prints.
var goExample = regexp.MustCompile("(?s)```go\n(.*?)```\\s*```text\n(.*?)```")

func TestTheGoExamplesPrintWhatTheManualSays(t *testing.T) {
	page, err := os.ReadFile("docs/go.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := goExample.FindAllStringSubmatch(string(page), -1)
	if programs := strings.Count(string(page), "```go\n"); programs == 0 || programs != len(examples) {
		t.Fatalf("there are %d programs, and %d are followed by their output", programs, len(examples))
	}

	for i, example := range examples {
		program, want := example[1], example[2]
		file := filepath.Join(t.TempDir(), "main.go")
		if err := os.WriteFile(file, []byte(program), 0o666); err != nil {
			t.Fatal(err)
		}
		got, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
		if err != nil || string(got) != want {
			t.Errorf("example %d ends with %v, and prints:\n%swant:\n%s", i+1, err, got, want)
		}
	}
}
