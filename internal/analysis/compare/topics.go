package compare

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// CausesFirst lists the frame's fields that are compared, but for its messages, in the order of the pipeline,
// so that of the differences in one tick, the first named is the cause of the rest.
var CausesFirst = []string{
	"run_rate", "refusals", "standing_longjump", "move_to", "stuck_to",
	"interp", "raw", "autorun", "jump_charge", "stamina",
	"pending_motions", "pending_animations",
	"max_speed", "state_velocity", "ground_velocity", "turn_rate",
	"held_by", "grounded", "physics_velocity", "heading", "position",
}

// listItems is how many items of each list are compared, beside its length.
const listItems = 8

// bookkeeping names the topic of the fields that nothing acts on.
const bookkeeping = "bookkeeping"

// orderDistance follows from the position, unlike the rest of an order. So it is a topic of its own, and the last.
const orderDistance = "move_to.distance"

// topic is a group of fields whose differences are reported as one, such as the three of a vector.
type topic struct {
	fields   []*field.Field
	role     sim.Role
	part     part
	harmless bool
	messages string // the path of a list of messages, if the topic is that and has no fields
}

// allTopics lists the topics of the mover, of the server's copy and of the observer, with causes first.
// A message follows from the mover's state, and a copy's state from a message.
var allTopics = sync.OnceValue(func() []*topic {
	return slices.Concat(
		topicsOf(sim.Mover, ""),
		messageTopics(sim.Mover, "sent"),
		topicsOf(sim.ServerCopy, "server_copy."),
		messageTopics(sim.Remote, "observer.received"),
		topicsOf(sim.Remote, "observer."),
	)
})

func messageTopics(role sim.Role, path string) []*topic {
	return []*topic{
		{role: role, part: messagesPart, messages: path},
		{role: role, part: messagesPart, messages: path, harmless: true},
	}
}

// Topics chooses the topics in which a difference counts.
type Topics func(*topic) bool

// TopicOf chooses the one topic of a [Difference], given its Field and whether it is Harmless.
func TopicOf(path string, harmless bool) Topics {
	for _, t := range allTopics() {
		hasField := slices.ContainsFunc(t.fields, func(f *field.Field) bool { return f.Path == path })
		hasMessage := t.messages != "" && strings.HasPrefix(path, t.messages+".") && t.harmless == harmless
		if hasField || hasMessage {
			return func(other *topic) bool { return other == t }
		}
	}
	return func(*topic) bool { return false }
}

// AnyTopic chooses them all.
func AnyTopic(*topic) bool { return true }

// VisibleTopic chooses all but the harmless ones.
func VisibleTopic(t *topic) bool { return !t.harmless }

// topicsOf groups the fields of one actor, whose paths start with the prefix.
func topicsOf(role sim.Role, prefix string) []*topic {
	var topics []*topic
	byName := map[string]*topic{}
	fields := field.All(listItems)
	for _, root := range CausesFirst {
		for _, f := range fields {
			if !f.Under(root) || f.Path == orderDistance {
				continue
			}
			name := topicName(f)
			t := byName[name]
			if t == nil {
				t = &topic{role: role, harmless: name == bookkeeping}
				byName[name] = t
				topics = append(topics, t)
			}
			t.part |= partOf(f)
			t.fields = append(t.fields, field.Must(prefix+f.Path))
		}
	}
	distance := &topic{role: role, part: orderPart, fields: []*field.Field{field.Must(prefix + orderDistance)}}
	return append(topics, distance)
}

func topicName(f *field.Field) string {
	steps := strings.Split(f.Path, ".")
	last := steps[len(steps)-1]
	switch {
	case last == "stamp" || last == "autonomous" || last == "fail_count":
		return bookkeeping
	case steps[0] == "raw" || steps[0] == "interp":
		return steps[0] + "." + steps[1] // each member of a state is a topic of its own
	default:
		return steps[0]
	}
}

// differences yields, for each topic that counts, the first place in which two frames differ.
func differences(a, b *sim.Frame, counts Topics) iter.Seq[place] {
	return func(yield func(place) bool) {
		parts := [...]part{
			sim.Mover:      differingParts(a, b),
			sim.Remote:     differingParts(a.Observer, b.Observer),
			sim.ServerCopy: differingParts(a.ServerCopy, b.ServerCopy),
		}
		if parts == [len(parts)]part{} {
			return
		}
		for _, t := range allTopics() {
			if parts[t.role]&t.part == 0 || !counts(t) {
				continue
			}
			at, found := t.firstDifference(a, b)
			if found && !yield(at) {
				return
			}
		}
	}
}

func (t *topic) firstDifference(a, b *sim.Frame) (at place, found bool) {
	if t.messages != "" {
		return t.firstUnequalMessage(a, b)
	}
	for _, f := range t.fields {
		value := f.Of(a)
		if value != f.Of(b) {
			return place{topic: t, plain: f}, true
		}
		// Past the end of a list there is no more to find. But an order and bookkeeping have more after theirs.
		if value.Kind == field.Absent && !t.harmless && t.part != orderPart {
			break
		}
	}
	return place{}, false
}
