package table

import (
	"slices"
	"strings"
	"sync"
)

// projects has the sources of the built-in table, with the letters that stand for each in its comments.
var projects = []struct{ letters, name string }{
	{"ABCDGSTU", "WorldBuilder-ACME-Edition"},
	{"HJ", "holtburger"},
	{"WR", "webac"},
	{"L", "lifestone"},
	{"X", "w5ohr/Dereth"},
	{"KP", "ACE"},
	{"V", "ACE-DreamWeave"},
	{"Y", "daralet-ac/ACE"},
	{"N", "dereth-network/dereth"},
	{"O", "PcapPlayer"},
	{"Z", "unnamed notes"},
}

// HumanCredit names the projects on which an entry of the built-in table rests. A plain guess has none.
func HumanCredit(key Key) []string {
	var names []string
	for _, project := range projects {
		if strings.ContainsAny(humanComments()[key.Canonical()], project.letters) {
			names = append(names, project.name)
		}
	}
	return names
}

// humanComments has the comment of the line that gives each entry.
var humanComments = sync.OnceValue(func() map[Key]string {
	comments := map[Key]string{}
	for line := range strings.Lines(humanText) {
		statement, comment, _ := strings.Cut(line, "#")
		words := strings.Fields(statement)
		if len(words) == 0 || comment == "" {
			continue
		}
		part := Part(slices.Index(partNames, words[0]))
		keys, _, _ := readKeys(part, words[1:]) // Human reads the same lines, and panics at a bad one
		for _, key := range keys {
			comments[key.Canonical()] = comment
		}
	}
	return comments
})
