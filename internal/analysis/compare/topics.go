package compare

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// CausesFirst lists the frame's fields that are compared, in the order of the pipeline,
// so that of the differences in one tick, the first named is the cause of the rest.
var CausesFirst = []string{
	"run_rate", "refusals", "standing_longjump", "interp", "raw", "autorun", "jump_charge", "stamina",
	"pending_motions", "pending_animations",
	"max_speed", "state_velocity", "ground_velocity", "turn_rate",
	"grounded", "physics_velocity", "heading", "position",
}

// listItems is how many items of each list are compared, beside its length.
const listItems = 8

// bookkeeping names the topic of the fields that nothing acts on.
const bookkeeping = "bookkeeping"

// topic is a group of fields whose differences are reported as one, such as the three of a vector.
type topic struct {
	fields   []*field.Field
	role     sim.Role
	part     part
	harmless bool
}

// allTopics lists the mover's topics and then the observer's, with causes first.
var allTopics = sync.OnceValue(func() []*topic {
	return slices.Concat(topicsOf(sim.Mover, ""), topicsOf(sim.Remote, "observer."))
})

// topicsOf groups the fields of one actor, whose paths start with the prefix.
func topicsOf(role sim.Role, prefix string) []*topic {
	var topics []*topic
	byName := map[string]*topic{}
	fields := field.All(listItems)
	for _, root := range CausesFirst {
		for _, f := range fields {
			if !f.Under(root) {
				continue
			}
			name := topicName(f)
			t := byName[name]
			if t == nil {
				t = &topic{role: role, part: partOf(f), harmless: name == bookkeeping}
				byName[name] = t
				topics = append(topics, t)
			}
			t.fields = append(t.fields, field.Must(prefix+f.Path))
		}
	}
	return topics
}

func topicName(f *field.Field) string {
	steps := strings.Split(f.Path, ".")
	last := steps[len(steps)-1]
	switch {
	case last == "stamp" || last == "autonomous":
		return bookkeeping
	case steps[0] == "raw" || steps[0] == "interp":
		return steps[0] + "." + steps[1] // each member of a state is a topic of its own
	default:
		return steps[0]
	}
}

// differences yields each topic in which two frames differ, with the first of its fields that does.
func differences(a, b *sim.Frame) iter.Seq2[*topic, *field.Field] {
	return func(yield func(*topic, *field.Field) bool) {
		parts := [...]part{
			sim.Mover:  differingParts(a, b),
			sim.Remote: differingParts(a.Observer, b.Observer),
		}
		if parts[sim.Mover] == 0 && parts[sim.Remote] == 0 {
			return
		}
		for _, t := range allTopics() {
			if parts[t.role]&t.part == 0 {
				continue
			}
			f := t.firstDifference(a, b)
			if f == nil {
				continue
			}
			if !yield(t, f) {
				return
			}
		}
	}
}

// firstDifference is nil if the frames agree on the topic.
func (t *topic) firstDifference(a, b *sim.Frame) *field.Field {
	for _, f := range t.fields {
		value := f.Of(a)
		if value != f.Of(b) {
			return f
		}
		// Past the end of a list there is no more to find. Only bookkeeping spans several lists.
		if value.Kind == field.Absent && !t.harmless {
			return nil
		}
	}
	return nil
}
