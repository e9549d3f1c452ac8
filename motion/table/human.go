package table

import (
	_ "embed" // for the built-in table
	"sync"
)

//go:embed human.txt
var humanText string

// Human returns the built-in stand-in for the game's table 0x09000001.
// Most of its lengths are estimates. docs/fidelity.md credits the sources of the rest.
func Human() *Table {
	humanOnce.Do(readHuman)
	return human
}

// These are not a sync.OnceValue, which Go would take for a cycle: a line of another table may refer to this one.
var (
	humanOnce sync.Once
	human     *Table
)

func readHuman() {
	t, err := Parse(HumanID, humanText)
	if err != nil {
		panic("table: human.txt: " + err.Error())
	}
	t.isBuiltIn = true
	for key, answer := range t.answers {
		answer.BuiltIn = true
		t.answers[key] = answer
	}
	human = t
}
