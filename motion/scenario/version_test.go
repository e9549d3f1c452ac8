package scenario_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
)

func TestTheOldestFormatThatWillDoIsWritten(t *testing.T) {
	for source, version := range map[string]string{
		"motionlab 2\n0 teleport 1 2":       "1",
		"motionlab 1\n0 place 1 2 3":        "2",
		"9 place 1 2 3\n1 end":              "2",
		"0 place 1 2 3\n1 mouse -0,5":       "3",
		"0 slope 0 1.1256 0\n1 place 1 2 3": "3",
	} {
		s := testkit.Scenario(t, source)
		if !strings.HasPrefix(s.String(), "motionlab "+version+"\n") {
			t.Errorf("%q is written as %q, want format %s", source, s, version)
		}
		link := s.Link("", 0)
		if !strings.HasPrefix(link, "#s="+version+".") {
			t.Errorf("%q has the link %s, want format %s", source, link, version)
		}
		opened, err := scenario.Open(link)
		if err != nil {
			t.Fatalf("%q: %v", source, err)
		}
		checkText(t, opened.Scenario, s.String())
	}
}

func TestFaultsInTheNewerFormatAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"0 place 1 2":                          "the heading is missing",
		"0 place 1 2 400":                      "between -360 and 360",
		"0 place 20000 2 0":                    "between -10000 and 10000",
		"0 slope 0.3":                          "the rise per metre north is missing",
		"0 slope 0.8 0.8":                      "a grade of 1.1314 is too steep",
		"0 slope 0 0 20000":                    "a height must lie between",
		"0 slope 0 0.3\nset terrain platforms": `line 1, column 1: a slope is one endless plane`,
		"0 mouse":                              "the speed is missing",
		"0 mouse -1.6":                         "between -1.5 (left) and 1.5 (right)",
		"motionlab 1.5":                        "there is no format 1.5",
	} {
		_, err := scenario.Parse(source)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, err, want)
		}
	}
}
