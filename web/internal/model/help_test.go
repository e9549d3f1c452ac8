package model_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/web/internal/model"
)

func TestEachTermIsFoundFirstByItsName(t *testing.T) {
	for _, term := range model.Terms() {
		found := model.FindTerms(" " + strings.ToUpper(term.Name))
		if len(found) == 0 || !strings.EqualFold(found[0].Name, term.Name) {
			t.Errorf("looking for %q does not find it first", term.Name)
		}
	}
}

func TestFindTerms(t *testing.T) {
	if got, want := len(model.FindTerms("")), len(model.Terms()); got != want {
		t.Errorf("no query finds %d terms, want all %d", got, want)
	}
	if found := model.FindTerms("no such zzz"); len(found) > 0 {
		t.Errorf("nonsense finds %v", found)
	}
	for query, want := range map[string]string{
		"BowDeep":               "BowDeep", // it is not written out, but can be explained
		"allows_jum":            "motion_allows_jump",
		"whichever pops motion": "MotionDone",
	} {
		if found := model.FindTerms(query); len(found) == 0 || found[0].Name != want {
			t.Errorf("%q finds %v, want %s first", query, found, want)
		}
	}
}
