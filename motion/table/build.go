package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// The limits of a table. The game's human table has some two thousand entries.
const (
	maxKeys  = 50_000
	maxSteps = 1_000_000 // counting a clip each time that an entry has it
)

// Builder makes a table. The zero value is ready to use. Where a key is given twice, the last wins.
type Builder struct {
	defaultStyle motion.Command
	answers      map[Key]Answer
	given        int // answers, counting those that a later one replaced
	steps        int
}

// SetDefaultStyle names the style in which a creature starts.
func (b *Builder) SetDefaultStyle(style motion.Command) error {
	if !style.IsStyle() {
		return fmt.Errorf("%v is not a style", style)
	}
	b.defaultStyle = style
	return nil
}

// SetRest names a style's idle substate.
func (b *Builder) SetRest(style, rest motion.Command) error {
	if !rest.IsSubstate() {
		return fmt.Errorf("%v cannot rest in %v, which is not a substate", style, rest)
	}
	return b.answer(RestKey(style), Answer{Rest: rest})
}

// Set adds a cycle, a link or a modifier. It keeps the clips' Steps, which must not change afterwards.
func (b *Builder) Set(key Key, entry Entry) error {
	if key.Part == RestPart {
		return errors.New("a style rests in a substate, not in an entry")
	}
	// With an empty cycle, retail would loop the last link, and count its clips wrongly.
	if key.Part == CyclePart && len(entry.Clips) == 0 {
		return fmt.Errorf("%v: it has no clip", key)
	}
	if err := entry.validate(); err != nil {
		return fmt.Errorf("%v: %w", key, err)
	}

	entry.Clips = slices.Clone(entry.Clips)
	for i := range entry.Clips {
		clip := &entry.Clips[i]
		b.steps += len(clip.Steps)
		if clip.Steps != nil {
			clip.Total = sum(clip.Steps)
		}
	}
	return b.answer(key, Answer{Entry: &entry})
}

func sum(steps []Step) Step {
	var total Offset
	for _, step := range steps {
		total.Add(offsetOf(step))
	}
	return total.rounded()
}

func (b *Builder) answer(key Key, answer Answer) error {
	b.given++
	if b.given > maxKeys || b.steps > maxSteps {
		return fmt.Errorf("the table is past the limit of %d entries, or of %d steps of root motion", maxKeys, maxSteps)
	}
	if b.answers == nil {
		b.answers = map[Key]Answer{}
	}
	b.answers[key.Canonical()] = answer
	return nil
}

// Whole returns a table that has nothing but what was given. The builder starts afresh.
func (b *Builder) Whole(id ID) (*Table, error) {
	if b.defaultStyle == motion.NoCommand {
		return nil, fmt.Errorf("table %v has no default style", id)
	}
	return b.finish(id, nil)
}

// Excerpt returns a table that leaves all that was not given to the built-in one. The builder starts afresh.
func (b *Builder) Excerpt(id ID) (*Table, error) {
	return b.finish(id, Human())
}

func (b *Builder) finish(id ID, behind *Table) (*Table, error) {
	t := &Table{id: id, defaultStyle: b.defaultStyle, answers: b.answers, behind: behind}
	*b = Builder{}
	if err := t.validate(); err != nil {
		return nil, err
	}
	for key, answer := range t.answers {
		if answer.Entry != nil && !answer.BuiltIn {
			nameClips(answer.Entry, key, t.DefaultStyle())
		}
	}
	return t, nil
}

// nameClips says in each clip which motions it joins.
func nameClips(entry *Entry, key Key, defaultStyle motion.Command) {
	stance := key.Style
	if stance == defaultStyle && key.To.IsStyle() {
		stance = key.To
	}
	for i := range entry.Clips {
		clip := &entry.Clips[i]
		switch {
		case key.Part != LinkPart:
			clip.From, clip.To = key.To, key.To
		case clip.Stance:
			clip.From, clip.To = defaultStyle, stance
		default:
			clip.From, clip.To = key.From, key.To
		}
	}
}
