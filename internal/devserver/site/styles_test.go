package site

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestStylesheetsMoveIntoThePageInOrder(t *testing.T) {
	files := Files{
		"index.html": []byte(`<link rel="stylesheet" href="b.css"><link rel="stylesheet" href="a.css"><p>`),
		"a.css":      []byte("a {}"),
		"b.css":      []byte("b {}"),
		"other.css":  []byte("i {}"),
	}
	if err := files.inlineStyles(); err != nil {
		t.Fatal(err)
	}
	want := Files{
		"index.html": []byte("<style>\nb {}</style><style>\na {}</style><p>"),
		"other.css":  []byte("i {}"),
	}
	if diff := cmp.Diff(want, files); diff != "" {
		t.Error(diff)
	}
}

func TestAMissingStylesheetIsNamed(t *testing.T) {
	files := Files{"index.html": []byte(`<link rel="stylesheet" href="gone.css">`)}
	err := files.inlineStyles()
	if err == nil || !strings.Contains(err.Error(), "gone.css") {
		t.Errorf("the error is %v, want one that names gone.css", err)
	}
}
