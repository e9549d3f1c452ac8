package compare

import (
	"iter"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// topic is the fields that are reported as one, such as the three of a vector.
type topic struct {
	fields   []*field.Field
	harmless bool
	part     int // of the frame, as the quick test divides it
}

// listItems is how many items of each list are compared, beside its length.
const listItems = 8

var topics = sync.OnceValue(func() (all []*topic) {
	fields := field.All(listItems)
	for side, actor := range []string{"", "observer."} {
		byName := map[string]*topic{}
		for _, root := range CausesFirst {
			for _, f := range fields {
				if !f.Under(root) {
					continue
				}
				name, harmless := root, strings.HasSuffix(f.Path, ".stamp") || strings.HasSuffix(f.Path, ".autonomous")
				if harmless {
					name = "bookkeeping"
				} else if root == "raw" || root == "interp" {
					name += strings.Split(f.Path, ".")[1]
				}
				if byName[name] == nil {
					byName[name] = &topic{harmless: harmless, part: side*parts + partOf(f)}
					all = append(all, byName[name])
				}
				byName[name].fields = append(byName[name].fields, field.Must(actor+f.Path))
			}
		}
	}
	return all
})

// pair is two runs in step.
type pair struct {
	players [2]*sim.Player
	frames  [2]sim.Frame
}

func newPair(a, b sim.Script) pair {
	return pair{players: [2]*sim.Player{sim.NewPlayer(a, nil), sim.NewPlayer(b, nil)}}
}

// differences yields each topic that differs at a tick, with the first of its fields that does.
func (p *pair) differences(tick sim.Tick) iter.Seq2[*topic, *field.Field] {
	a, b := &p.frames[0], &p.frames[1]
	p.players[0].Seek(tick).View(a)
	p.players[1].Seek(tick).View(b)
	return func(yield func(*topic, *field.Field) bool) {
		var unlike [2 * parts]bool
		compareParts(a, b, unlike[:parts])
		if compareParts(a.Observer, b.Observer, unlike[parts:]); unlike == [2 * parts]bool{} {
			return
		}
		for _, t := range topics() {
			if !unlike[t.part] {
				continue
			}
			if f := t.firstDifference(a, b); f != nil && !yield(t, f) {
				return
			}
		}
	}
}

func (t *topic) firstDifference(a, b *sim.Frame) *field.Field {
	for _, f := range t.fields {
		x, y := f.Of(a), f.Of(b)
		if x != y {
			return f
		} else if x.Kind == field.Absent && !t.harmless {
			break // past the end of both lists
		}
	}
	return nil
}

// divergence is where one script's runs under two rule sets first part.
type divergence struct {
	tick  sim.Tick
	field *field.Field // nil if they never do
}

func diverge(s sim.Script, against motion.Rules, end sim.Tick, harmlessToo bool, report progress.Func) (divergence, error) {
	other := s
	other.Rules = against
	p := newPair(s, other)
	for tick := range end + 1 {
		if err := report.Every(int(tick), int(end)); err != nil {
			return divergence{}, err
		}
		for t, f := range p.differences(tick) {
			if harmlessToo || !t.harmless {
				return divergence{tick, f}, nil
			}
		}
	}
	return divergence{}, nil
}
