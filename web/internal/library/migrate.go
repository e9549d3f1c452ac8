package library

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/source"
)

// Format 1 kept the canonical text of each tab's last run under oldWorkPrefix and the tab's name,
// which is the time that the tab was opened, as hexadecimal nanoseconds. An index listed five of them.
const (
	oldWorkPrefix = "work-"
	oldIndexKey   = "recent"
)

// migrate turns format 1's work into runs. An old key goes only once its run is safely stored.
func (l *Library) migrate() {
	keys, _ := l.storage.Keys() // storage that is off holds nothing
	allMoved := true
	for _, key := range keys {
		tab, isWork := strings.CutPrefix(key, oldWorkPrefix)
		if !isWork {
			continue
		}
		id := l.AddOld(tab, l.storage.Load(key), "", 0)
		if l.IsUnsaved(id) {
			allMoved = false
		} else {
			_ = l.storage.Store(key, "") // removing cannot fail where storing has just worked
		}
	}
	if allMoved && slices.Contains(keys, oldIndexKey) {
		_ = l.storage.Store(oldIndexKey, "")
	}
}

// AddOld keeps a tab's work from format 1, which may come from its history entry
// and so have a draft. Work that is there already is not kept twice.
func (l *Library) AddOld(tab, canonical, draft string, tick sim.Tick) ID {
	run := Run{Summary: summarise(canonical), Text: canonical, Draft: draft, Tick: tick}
	run.ID = ID(tab)
	run.Changed = l.now()
	if nanoseconds, err := strconv.ParseInt(tab, 16, 64); err == nil {
		run.Changed = time.Unix(0, nanoseconds)
	}

	existing, exists := l.Peek(run.ID)
	switch {
	case !exists:
		return l.put(run)
	case existing.Text == canonical && existing.Draft == "":
		l.Claim(existing)
		return l.put(run)
	case existing.Text == canonical && draft == "":
		return existing.ID
	default:
		return l.Add(run)
	}
}

// Recover keeps a run of which only the text is known, unless it is there already.
func (l *Library) Recover(typed, draft string) ID {
	return l.Add(Run{Summary: summarise(typed), Text: typed, Draft: draft})
}

// summarise reads what the list shows from a scenario's text, without taking the time to play it.
// With no end line, the length is only that up to the last line, until the run is next changed.
func summarise(typed string) Summary {
	summary := Summary{Title: source.Title(typed)}
	hasEnd := false
	for line := range strings.Lines(typed) {
		words := strings.Fields(line)
		if len(words) < 2 {
			continue
		}
		seconds, err := strconv.ParseFloat(words[0], 64)
		if err != nil {
			continue // it is a line of the header
		}
		if !hasEnd {
			summary.Length = sim.TickAt(seconds)
		}
		switch words[1] {
		case "end":
			hasEnd = true
		case "expect", "mark":
			// These are not events.
		default:
			summary.Events++
		}
	}
	return summary
}
