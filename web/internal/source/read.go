package source

import (
	"errors"
	"strings"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

// errOutOfStep means that the scenario format has a kind of line that classify does not know.
var errOutOfStep = errors.New("the lines could not be matched with the events; this is a fault in motionlab")

// read makes the document of a decoded text, which has parsed to s.
func read(decoded string, s *scenario.Scenario, onProgress progress.Func) (*document, error) {
	d := split(decoded)
	for position := d.first; position < d.limit; position++ {
		err := onProgress.Every(position-d.first, d.limit-d.first)
		if err != nil {
			return nil, err
		}
		d.lines[position].classify()
	}
	d.index()
	d.header = canonicalHeader(s)

	// Both lists are in canonical order, so no line needs parsing a second time.
	statements := statementsOf(s, s.HasEnd)
	if len(statements) != len(d.timed) {
		return nil, errOutOfStep
	}
	for i, st := range statements {
		l := d.timedLine(i)
		if l.tick != st.tick || l.kind != st.kind {
			return nil, errOutOfStep
		}
		l.value = st.value(s)
	}
	return d, nil
}

// skim makes a document of any text, valid or not. It knows only the version and title lines.
func skim(typed string) *document {
	d := split(text.Decode(typed))
	for _, l := range d.lines[d.first:d.limit] {
		first := wordAt(l.text, 0).keyword()
		if first == versionKey || first == titleKey {
			l.kind = headerKind
			l.key = first
		}
	}
	return d
}

// split cuts a text into inert lines, and finds its first code block.
func split(decoded string) *document {
	d := &document{lacksNewline: decoded != "" && !strings.HasSuffix(decoded, "\n")}
	var fences []int
	for typed := range strings.Lines(decoded) {
		if isFence(typed) {
			fences = append(fences, len(d.lines))
		}
		d.lines = append(d.lines, &line{text: strings.TrimSuffix(typed, "\n")})
	}
	d.limit = len(d.lines)
	if len(fences) >= 2 {
		d.first = fences[0] + 1
		d.limit = fences[1]
	}
	return d
}

func isFence(typed string) bool {
	typed = strings.TrimLeftFunc(typed, isGap)
	return strings.HasPrefix(typed, "```") || strings.HasPrefix(typed, "~~~")
}

// classify works out the kind, key and tick of a valid line.
func (l *line) classify() {
	time, first := splitTime(l.text)
	isBlank := first.text == "" && scenario.LessonLine(l.text) == ""
	if isBlank || isFence(l.text) {
		return
	}
	if time.text == "" {
		l.kind = headerKind
		l.key = keyOf(l.text, first)
		return
	}

	l.tick = time.tick()
	switch first.keyword() {
	case "mark":
		l.kind = markKind
	case "expect":
		l.kind = expectKind
	case "end":
		l.kind = endKind
	default:
		l.kind = eventKind
	}
	if first.keyword() != "set" {
		return
	}
	key := keyOf(l.text, first)
	setting, found := settingOf(key)
	if found && setting.Fixed() { // it belongs to the header, though it has a time
		l.kind = headerKind
		l.key = key
	}
}
