package jsonl_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion/text"
)

func parse(line string) (value any, warnings []string, err error) {
	var cleaner jsonl.Cleaner
	cleaned := cleaner.Clean(7, []byte(line))
	if err := json.Unmarshal(cleaned, &value); err != nil {
		return nil, cleaner.Warnings(), jsonl.Explain(cleaned, err)
	}
	return value, cleaner.Warnings(), nil
}

func TestAGapBetweenAnyTwoTokensChangesNothing(t *testing.T) {
	tokens := []string{"{", `"a\"é` + "\u00A0" + `\\"`, ":", "[", "-1.5", ",", " 2", ",", "true", "]", "}"}
	want, _, err := parse(strings.Join(tokens, ""))
	if err != nil {
		t.Fatal(err)
	}

	warningsFor := map[string]int{text.Replacement: 1, "\x1A": 1, "\x00\x00": 1, "\uFEFF": 0, "\u00A0": 0, "\u200B": 0}
	for gap, count := range warningsFor {
		for i := range len(tokens) + 1 {
			line := strings.Join(slices.Insert(slices.Clone(tokens), i, gap), "")
			got, warnings, err := parse(line)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q gives %v and the error %v, want %v", line, got, err, want)
			}
			if len(warnings) != count || (count > 0 && !strings.HasPrefix(warnings[0], "line 7 ")) {
				t.Errorf("%q gives the warnings %q, want %d about line 7", line, warnings, count)
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for line, want := range map[string]string{
		"[\uFFFD5]":       "minus sign",
		"[1, \uFFFD5]":    "minus sign",
		"[\uFFFD\uFFFD5]": "minus sign",
		"[1e\uFFFD5]":     "minus sign",
		"[1\uFFFD5]":      "not UTF-8 breaks a value",
		"[-\uFFFD5]":      "not UTF-8 breaks a value",
		"[tr\uFFFDue]":    "not UTF-8 breaks a value",
		"[\u22125]":       "invalid character '\u2212'",
		"[“a”]":           "invalid character '“'",
		"[\"é":            "unexpected end",
	} {
		_, _, err := parse(line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want one with %q", line, err, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("{\"a\\\"\uFFFD\": [1, -2]}")
	f.Add("\uFFFD[\uFFFD1]\x1A")
	f.Fuzz(func(t *testing.T, line string) {
		got, _, err := parse(line)
		var want any
		if json.Unmarshal([]byte(line), &want) != nil {
			return // only a line that was good has a value to keep
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v and the error %v, want %v", line, got, err, want)
		}
	})
}
