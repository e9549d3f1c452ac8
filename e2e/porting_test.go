package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
)

var (
	vectorPrefix = regexp.MustCompile("`(\\w+/[\\w./]*)`")
	courseLink   = regexp.MustCompile(`\[([^]]+)\]\(\.\./(internal/course/[^)]+)\)`)
)

func TestThePortersGuideAndTheVectorsNameEachOther(t *testing.T) {
	guide := string(testkit.Read(t, "docs/porting.md"))
	var prefixes []string
	for _, match := range vectorPrefix.FindAllStringSubmatch(guide, -1) {
		prefixes = append(prefixes, match[1])
	}

	type vector struct{ Name string }
	vectors := testkit.Lines[vector](t, testkit.Read(t, "testdata/conformance/retail.jsonl"))

	for _, prefix := range prefixes {
		if !slices.ContainsFunc(vectors, func(v vector) bool { return strings.HasPrefix(v.Name, prefix) }) {
			t.Errorf("the guide names %s, but no vector's name starts so", prefix)
		}
	}
	for _, v := range vectors {
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(v.Name, prefix) }) {
			t.Errorf("the guide has no row for the vector %s", v.Name)
		}
	}
}

func TestThePortersGuideLinksToTheEntriesThatItNames(t *testing.T) {
	links := courseLink.FindAllStringSubmatch(string(testkit.Read(t, "docs/porting.md")), -1)
	if len(links) == 0 {
		t.Fatal("the guide links to no lesson and no gallery entry")
	}
	for _, link := range links {
		name, path := link[1], link[2]
		fragment := "#lesson=" + name
		if strings.Contains(path, "/gallery/") {
			fragment = "#gallery=" + name
		}
		opened, err := course.Open(fragment, nil)
		if err != nil {
			t.Errorf("%s: %v", fragment, err)
			continue
		}
		linked := testkit.Scenario(t, string(testkit.Read(t, path)))
		if linked.Title != opened.Title {
			t.Errorf("%s is not the scenario in %s", fragment, path)
		}
	}
}
