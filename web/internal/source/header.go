package source

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// The keys of header lines. That of a setting is "set" and its name.
const (
	versionKey = "motionlab"
	titleKey   = "title"
	noteKey    = "note"
	rulesKey   = "rules"
	tableKey   = "table"
	targetKey  = "target"
	lessonKey  = "#:"
)

var settings = sim.AllSettings()

// keyOf returns the key of a header line.
func keyOf(typed string) string {
	parts := scenario.Split(typed)
	switch verb := parts.Verb(); verb {
	case "":
		return lessonKey // only a lesson's line has no words
	case "set":
		return "set " + parts.Words[1].Keyword()
	default:
		return verb
	}
}

func settingOf(key string) (setting sim.Setting, found bool) {
	name, isSetting := strings.CutPrefix(key, "set ")
	for _, setting := range settings {
		if isSetting && setting.String() == name {
			return setting, true
		}
	}
	return 0, false
}

// header is the lines without a time of a canonical text.
type header struct {
	keys  []string // in the text's order
	lines map[string][]string
}

func canonicalHeader(s *scenario.Scenario) header {
	// The format's version depends on the forms of event in use, so one event of each form is enough.
	brief := *s
	brief.Events, brief.Marks, brief.Expects = nil, nil, nil
	var forms []sim.Event
	for i := range s.Events {
		form := sim.Event{Verb: s.Events[i].Verb, AsForward: s.Events[i].AsForward}
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
			brief.Events = append(brief.Events, s.Events[i])
		}
	}

	h := header{lines: map[string][]string{}}
	for canonical := range strings.SplitSeq(brief.String(), "\n") {
		if canonical == "" {
			break
		}
		key := keyOf(canonical)
		if h.lines[key] == nil {
			h.keys = append(h.keys, key)
		}
		h.lines[key] = append(h.lines[key], canonical)
	}
	return h
}

// changedKeys returns the keys whose lines differ, those of wanted first and in its order.
func (h header) changedKeys(wanted header) []string {
	var changed []string
	for _, key := range slices.Concat(wanted.keys, h.keys) {
		if !slices.Equal(h.lines[key], wanted.lines[key]) && !slices.Contains(changed, key) {
			changed = append(changed, key)
		}
	}
	return changed
}

func (h header) newLines(key string) []*line {
	var lines []*line
	for _, canonical := range h.lines[key] {
		lines = append(lines, &line{text: canonical, kind: scenario.HeaderLine, key: key, generated: true})
	}
	return lines
}

// setHeader makes the lines of one key say what wanted does, which is the header of s.
func (e *edit) setHeader(key string, wanted header, s *scenario.Scenario) {
	var positions []int
	for position, l := range e.old.lines {
		if l.key == key {
			positions = append(positions, position)
		}
	}
	if len(positions) == 0 {
		if key != versionKey || versionOf(wanted.lines[key]) > versionOf(e.old.header.lines[key]) {
			e.insert(e.headerSlot(key, wanted), wanted.newLines(key)...)
		}
		return
	}
	if key == noteKey {
		e.setList(positions, wanted.newLines(key), e.noteAt(positions), replaceFreeText)
		return
	}
	if key == lessonKey {
		e.setList(positions, wanted.newLines(key), e.old.header.lines[key], replaceLessonText)
		return
	}
	if key == targetKey {
		e.setList(positions, wanted.newLines(key), e.old.header.lines[key], replaceOperands)
		return
	}

	if key == tableKey {
		e.setTable(positions, wanted.newLines(key))
		return
	}

	last := positions[len(positions)-1] // the one that counts
	l := e.old.lines[last]
	setting, isSetting := settingOf(key)
	switch {
	case l.generated && len(wanted.lines[key]) > 0:
		e.setText(last, wanted.lines[key][0])
	case l.generated:
		e.remove(last)
	case key == versionKey:
		e.raiseVersion(positions, wanted.lines[key])
	case isSetting: // a typed line stays even when it comes to state the default
		e.setText(last, reword(l.text, key+" ?", "set "+s.Settings.Get(setting).String()))
	case key == rulesKey:
		e.setText(last, replaceOperands(l.text, s.Rules.String()))
	case len(wanted.lines[key]) == 0:
		for _, position := range positions {
			e.remove(position)
		}
	case key == titleKey:
		e.setText(last, replaceFreeText(l.text, operandsOf(wanted.lines[key][0])))
	default:
		e.setText(last, replaceOperands(l.text, operandsOf(wanted.lines[key][0])))
	}
}

func operandsOf(canonical string) string {
	_, operands, _ := strings.Cut(canonical, " ")
	return operands
}

// versionOf reads the number in the first of some version lines. It is 0 if there are none.
func versionOf(lines []string) float64 {
	if len(lines) == 0 {
		return 0
	}
	number := scenario.Split(lines[0]).Words[1]
	version, _ := text.Number(number.Text) // the parser has accepted it
	return version
}

// raiseVersion never lowers a typed version, since a newer format reads all that an older one does.
func (e *edit) raiseVersion(positions []int, wanted []string) {
	for _, position := range positions {
		typed := e.old.lines[position].text
		if versionOf([]string{typed}) < versionOf(wanted) {
			e.setText(position, replaceOperands(typed, operandsOf(wanted[0])))
		}
	}
}

// headerSlot returns where the first line of a key goes: after the header lines that the canonical text puts before it.
func (e *edit) headerSlot(key string, wanted header) int {
	earlierKeys := wanted.keys[:max(0, slices.Index(wanted.keys, key))]
	slot := none
	for position, l := range e.old.lines {
		// The lines of a lesson may lie among the timed ones.
		if l.kind != scenario.HeaderLine || l.key == lessonKey || scenario.Split(l.text).Time.Text != "" {
			continue
		}
		if slices.Contains(earlierKeys, l.key) {
			slot = position + 1
		} else if slot == none {
			slot = position
		}
	}
	return min(max(slot, e.first), e.limit) // a title or a note may be outside the fence
}

// noteAt is the note's lines as the canonical text would write each of them.
func (e *edit) noteAt(positions []int) []string {
	var lines []string
	for _, position := range positions {
		lines = append(lines, strings.TrimSpace(noteKey+" "+scenario.Split(e.old.lines[position].text).Says))
	}
	return lines
}

// setList is for a key whose lines count in order. Stated is what those at the positions say now.
// It keeps the ones that are the same at the start and at the end, and rewrites those between.
func (e *edit) setList(positions []int, wanted []*line, stated []string, rewrite func(typed, operands string) string) {
	slot := positions[0]
	for len(stated) > 0 && len(wanted) > 0 && stated[0] == wanted[0].text {
		slot = positions[0] + 1
		positions, stated, wanted = positions[1:], stated[1:], wanted[1:]
	}
	for len(stated) > 0 && len(wanted) > 0 && stated[len(stated)-1] == wanted[len(wanted)-1].text {
		stated, wanted = stated[:len(stated)-1], wanted[:len(wanted)-1]
	}

	for _, position := range positions[:len(stated)] {
		if len(wanted) == 0 {
			e.remove(position)
			continue
		}
		e.setText(position, rewrite(e.old.lines[position].text, operandsOf(wanted[0].text)))
		slot = position + 1
		wanted = wanted[1:]
	}
	e.insert(slot, wanted...)
}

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
