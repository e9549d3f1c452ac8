package compare

import (
	"iter"
	"math"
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
	"max_speed", "state_velocity", "turn_rate", "ground_velocity",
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
	rank     Rank
	messages string // the path of a list of messages, if the topic is that and has no fields

	hasSlightTwin bool // another topic has its fields, and takes the ticks in which they differ only slightly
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
		{role: role, part: messagesPart, messages: path, rank: InMessage},
		{role: role, part: messagesPart, messages: path, rank: InStamp},
		{role: role, part: messagesPart, messages: path, rank: Bookkeeping},
	}
}

// TopicOf chooses the one topic of a [Difference], given its Field and its Rank.
func TopicOf(path string, rank Rank) Topics {
	for _, t := range allTopics() {
		hasField := slices.ContainsFunc(t.fields, func(f *field.Field) bool { return f.Path == path })
		hasMessage := t.messages != "" && strings.HasPrefix(path, t.messages+".")
		if t.rank == rank && (hasField || hasMessage) {
			return func(other *topic) bool { return other == t }
		}
	}
	return func(*topic) bool { return false }
}

// rootsOf is CausesFirst for one actor. An observer is told no run rate, and takes it from the speed of a run.
func rootsOf(role sim.Role) []string {
	if role != sim.Remote {
		return CausesFirst
	}
	roots := slices.DeleteFunc(slices.Clone(CausesFirst), func(root string) bool { return root == "run_rate" })
	return slices.Insert(roots, slices.Index(roots, "max_speed"), "run_rate")
}

// topicsOf groups the fields of one actor, whose paths start with the prefix.
func topicsOf(role sim.Role, prefix string) []*topic {
	var topics []*topic
	byName := map[string]*topic{}
	fields := field.All(listItems)
	for _, root := range rootsOf(role) {
		for _, f := range fields {
			if !f.Under(root) || f.Path == orderDistance {
				continue
			}
			name := topicName(f)
			t := byName[name]
			if t == nil {
				t = &topic{role: role, rank: rankOf(role, root)}
				if name == bookkeeping {
					t.rank = Bookkeeping
				}
				byName[name] = t
				topics = append(topics, t)
			}
			t.part |= partOf(f)
			t.fields = append(t.fields, field.Must(prefix+f.Path))
		}
	}
	distance := &topic{role: role, rank: Visible, part: orderPart, fields: []*field.Field{field.Must(prefix + orderDistance)}}
	topics = append(topics, distance)

	// A slight difference has a topic of its own, so that it cannot hide a later one that is visible.
	var slight []*topic
	for _, t := range topics {
		if t.rank == Visible && t.part == bodyPart || t == distance {
			t.hasSlightTwin = true
			slight = append(slight, &topic{role: role, rank: Slight, part: t.part, fields: t.fields})
		}
	}
	return append(topics, slight...)
}

// rankOf is the rank of a clear difference in one of CausesFirst.
func rankOf(role sim.Role, root string) Rank {
	switch root {
	case "run_rate", "raw", "pending_motions", "max_speed", "state_velocity":
		return Underlying
	case "pending_animations":
		if role == sim.ServerCopy { // nobody watches the animations of a server
			return Underlying
		}
	}
	return Visible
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
	if t.hasSlightTwin {
		return t.firstVisibleDifference(a, b)
	}
	if t.rank == Slight {
		if _, visible := t.firstVisibleDifference(a, b); visible {
			return place{}, false
		}
	}
	for _, f := range t.fields {
		value := f.Of(a)
		if value != f.Of(b) {
			return place{topic: t, plain: f}, true
		}
		// Past the end of a list there is no more to find. But an order and bookkeeping have more after theirs.
		if value.Kind == field.Absent && t.rank != Bookkeeping && t.part != orderPart {
			break
		}
	}
	return place{}, false
}

func (t *topic) firstVisibleDifference(a, b *sim.Frame) (at place, found bool) {
	for _, f := range t.fields {
		ours, theirs := f.Of(a), f.Of(b)
		areReal := ours.Kind == field.Real && theirs.Kind == field.Real
		isSlight := areReal && math.Abs(ours.Number-theirs.Number) < leastVisible
		if ours != theirs && !isSlight {
			return place{topic: t, plain: f}, true
		}
	}
	return place{}, false
}
