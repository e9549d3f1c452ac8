package animation

import "github.com/acmotion/motionlab/viz"

// span is the frames from first up to, but not including, end.
type span struct{ first, end int }

func (s span) has(frame int) bool { return s.first <= frame && frame < s.end }

// layer is one SVG element, and the frames that show it.
type layer struct {
	element viz.Element
	span    span
	above   *layer
}

// stack merges frames into one list of layers, in which an element that stays from frame to frame appears once.
// The layers of any one frame are in the order in which that frame draws them.
type stack struct {
	floor  layer    // holds no element; the lowest layer is above it
	latest []*layer // the layers of the frame that was added last, lowest first
	frames int
}

// add takes the next frame's elements, lowest first.
func (s *stack) add(elements []viz.Element) {
	places := map[viz.Element][]int{}
	for place, l := range s.latest {
		places[l.element] = append(places[l.element], place)
	}

	var layers []*layer
	below := &s.floor
	lowest := 0 // a layer under this place cannot be used again, since it would be covered by the wrong things
	for _, e := range elements {
		candidates := places[e]
		for len(candidates) > 0 && candidates[0] < lowest {
			candidates = candidates[1:]
		}

		var l *layer
		if len(candidates) > 0 {
			places[e] = candidates[1:]
			lowest = candidates[0] + 1
			l = s.latest[candidates[0]]
		} else {
			l = &layer{element: e, span: span{first: s.frames}, above: below.above}
			below.above = l
		}
		l.span.end = s.frames + 1
		layers = append(layers, l)
		below = l
	}
	s.latest = layers
	s.frames++
}

// group is neighbouring elements that come and go together.
type group struct {
	span     span
	elements []viz.Element
}

// groups lists all the elements, lowest first.
func (s *stack) groups() []group {
	var groups []group
	for l := s.floor.above; l != nil; l = l.above {
		if len(groups) == 0 || groups[len(groups)-1].span != l.span {
			groups = append(groups, group{span: l.span})
		}
		last := &groups[len(groups)-1]
		last.elements = append(last.elements, l.element)
	}
	return groups
}
