package source

import "slices"

// setTable makes the lines of the motion table say what the wanted ones do.
// As a rule a run only comes to need more of them, and then those that were typed stay as they are.
func (e *edit) setTable(positions []int, wanted []*line) {
	stated := setOf(e.old.header.lines[tableKey])
	added := slices.DeleteFunc(slices.Clone(wanted), func(l *line) bool { return stated[l.text] })
	onlyGrows := len(wanted)-len(added) == len(stated)
	hasTyped := slices.ContainsFunc(positions, func(position int) bool { return !e.old.lines[position].generated })
	if onlyGrows && hasTyped {
		e.insert(positions[len(positions)-1]+1, added...)
		return
	}

	for _, position := range positions {
		e.remove(position)
	}
	e.insert(positions[0], wanted...)
}

func setOf(texts []string) map[string]bool {
	set := map[string]bool{}
	for _, text := range texts {
		set[text] = true
	}
	return set
}
