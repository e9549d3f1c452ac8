package animation

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/viz"
)

// SVG is the animation as a file that loops by itself. It uses CSS, since an img element runs no script.
//
// One frame, the still, needs no style sheet, and all the rest is hidden by an attribute. So that frame is what shows
// in a viewer that cannot animate, or whose user has asked for less motion.
func (a Animation) SVG(onProgress progress.Func) ([]byte, error) {
	w := svgWriter{animation: a, classes: map[string]string{}, hasKeyframes: map[span]bool{}}
	var layers stack
	var still Frame
	err := a.Frames(onProgress, func(frame Frame) {
		if frame.tellsAsMuchAs(still) {
			still = frame
			w.still = layers.frames
		}
		layers.add(elementsOf(frame))
	})
	if err != nil {
		return nil, err
	}

	groups := layers.groups()
	for i, g := range groups {
		if err := onProgress.At(1, 1).Every(i, len(groups)); err != nil {
			return nil, err
		}
		w.writeGroup(g)
	}
	return w.document(still.Width, still.Height), nil
}

// tellsAsMuchAs prefers a frame with something in its queue, and then the busier one.
func (f Frame) tellsAsMuchAs(other Frame) bool {
	if f.hasQueue != other.hasQueue {
		return f.hasQueue
	}
	return len(f.Shapes) >= len(other.Shapes)
}

func elementsOf(frame Frame) []viz.Element {
	var all []viz.Element
	for _, s := range frame.Shapes {
		if s.Kind != viz.LineShape {
			all = append(all, s.Element())
			continue
		}
		for _, piece := range pieces(s.Numbers) {
			s.Numbers = piece
			all = append(all, s.Element())
		}
	}
	return all
}

// pieces cuts a long line up, so that a trail which grows at one end and shrinks at the other changes only there.
// For that, whether it is cut at a point must depend on the point alone, and not on its place in the line.
func pieces(xy []float64) [][]float64 {
	const usualPoints = 16 // in a piece, on average
	if len(xy) < 4 {
		return nil
	}
	if len(xy) <= 2*usualPoints {
		return [][]float64{xy}
	}
	var all [][]float64
	start := 0
	for i := 2; i < len(xy)-2; i += 2 {
		if int(10*(xy[i]+xy[i+1]))%usualPoints == 0 {
			all = append(all, xy[start:i+2])
			start = i
		}
	}
	return append(all, xy[start:])
}

// svgWriter builds the body of the file, and the style sheet that the body turns out to need.
type svgWriter struct {
	animation    Animation
	still        int // the index of a frame
	body, sheet  bytes.Buffer
	classes      map[string]string // by their declarations
	hasKeyframes map[span]bool
}

func (w *svgWriter) writeGroup(g group) {
	isInStill := g.span.has(w.still)
	isAnimated := g.span != span{first: 0, end: w.animation.FrameCount()}

	w.body.WriteString("<g")
	if isAnimated {
		fmt.Fprintf(&w.body, ` style="animation-name:%s"`, w.keyframesOf(g.span))
	}
	if !isInStill {
		w.body.WriteString(` display="none"`)
	}
	w.body.WriteString(">")
	for _, e := range g.elements {
		if isInStill {
			w.body.WriteString(e.String())
		} else {
			w.body.WriteString(e.InClass(w.classOf(e.Style)))
		}
	}
	w.body.WriteString("</g>\n")
}

// classOf names a class that has the given declarations.
func (w *svgWriter) classOf(style string) string {
	name, isKnown := w.classes[style]
	if !isKnown {
		name = "c" + strconv.FormatInt(int64(len(w.classes)), 36)
		w.classes[style] = name
		fmt.Fprintf(&w.sheet, ".%s{%s}\n", name, style)
	}
	return name
}

// keyframesOf names keyframes that show a group during a span.
func (w *svgWriter) keyframesOf(s span) string {
	name := fmt.Sprintf("f%d-%d", s.first, s.end)
	if w.hasKeyframes[s] {
		return name
	}
	w.hasKeyframes[s] = true

	hiddenAt := w.percent(s.end)
	if s.first > 0 {
		hiddenAt = "0%," + hiddenAt
	}
	const rule = "@keyframes %s{%s{visibility:hidden}%s{visibility:visible}}\n"
	fmt.Fprintf(&w.sheet, rule, name, hiddenAt, w.percent(s.first))
	return name
}

// percent is where in the loop a frame starts. All groups count from the start of the loop, and have no delays of
// their own, so that rounding can never leave a blink between two frames.
func (w *svgWriter) percent(frame int) string {
	return viz.Decimal(100*w.animation.Start(frame)/w.animation.length(), 3) + "%"
}

func (w *svgWriter) document(width, height float64) []byte {
	var out bytes.Buffer
	out.WriteString(viz.SVGStart(width, height, w.animation.title(), w.animation.Run.Note))

	fmt.Fprintln(&out, "<style>@media (prefers-reduced-motion:no-preference){")
	fmt.Fprintf(&out, "g{animation:%ss step-end infinite}\n", viz.Decimal(w.animation.length(), 3))
	fmt.Fprintln(&out, "g[display]{display:inline;visibility:hidden}") // CSS does not animate what is not displayed
	out.Write(w.sheet.Bytes())
	fmt.Fprintln(&out, "}</style>")

	out.Write(w.body.Bytes())
	fmt.Fprintln(&out, "</svg>")
	return out.Bytes()
}
