package cli

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/conform"
	"github.com/acmotion/motionlab/motion"
)

// conformReference is the JSON of conform --reference.
type conformReference struct {
	Interpreter []conform.Rule     `json:"interpreter"`
	MoveTo      []conform.Rule     `json:"move_to"`
	Commands    []referenceCommand `json:"commands"`
}

type referenceCommand struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Classes []string `json:"classes"`
}

// commandClasses are the bits of an id that the rules test.
var commandClasses = []struct {
	name string
	bit  motion.Command
}{
	{"style", 0x80000000}, {"substate", 0x40000000}, {"modifier", 0x20000000}, {"action", 0x10000000},
	{"chat emote", 0x02000000},
}

func (t *tool) printReference() error {
	var r conformReference
	r.Interpreter, r.MoveTo = conform.Rules()
	for _, cmd := range motion.AllCommands() {
		entry := referenceCommand{ID: fmt.Sprintf("0x%08X", uint32(cmd)), Name: cmd.String(), Classes: []string{}}
		for _, class := range commandClasses {
			if cmd&class.bit != 0 {
				entry.Classes = append(entry.Classes, class.name)
			}
		}
		r.Commands = append(r.Commands, entry)
	}
	if t.json {
		return writeJSON(t, r)
	}

	t.printRules("The interpreter", r.Interpreter)
	t.printRules("Move-to", r.MoveTo)
	t.say("Class bits")
	for _, class := range commandClasses {
		t.say("  0x%08X %s", uint32(class.bit), class.name)
	}
	t.say("")
	t.say("Commands")
	for _, entry := range r.Commands {
		line := fmt.Sprintf("%s %-32s %s", entry.ID, entry.Name, strings.Join(entry.Classes, ", "))
		t.say("  %s", strings.TrimSpace(line))
	}
	return nil
}

func (t *tool) printRules(title string, rules []conform.Rule) {
	t.say("%s", title)
	for _, rule := range rules {
		t.sayWrapped("  ", "      ", ruleSentence(rule))
	}
	t.say("")
}
