package scenario

import (
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/text"
)

// Work on text is counted in bytes scanned.
const (
	workPerReport  = 32 << 10
	workPerLine    = 32
	workPerWord    = 16
	workPerCompare = 2

	pieceSize = 4 << 10 // bytes; compressing them is the slowest thing done to a piece
)

// pacer spaces reports of progress by the work done on a text, whose lines and words may be of any length.
// Once it is cancelled, its methods stop early and their results mean nothing, so look at err before using one.
// A nil pacer reports nothing.
type pacer struct {
	onProgress  progress.Func
	done, total int // what is reported
	work        int // since the last report
	err         error
}

func (o Options) newPacer(total int) *pacer {
	return &pacer{onProgress: o.OnProgress, total: total}
}

// spend counts some work, and reports whether to go on.
func (p *pacer) spend(work int) (proceed bool) {
	if p == nil {
		return true
	}
	p.work += work
	if p.work >= workPerReport && p.err == nil {
		p.work = 0
		p.err = p.onProgress.Step(min(p.done, p.total), p.total)
	}
	return p.err == nil
}

// pieces yields a text in short pieces. It never parts a character, nor "\r\n".
func (p *pacer) pieces(source string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for source != "" {
			end := pieceEnd(source)
			if !p.spend(end) || !yield(source[:end]) {
				return
			}
			source = source[end:]
		}
	}
}

func pieceEnd(source string) int {
	if len(source) <= pieceSize {
		return len(source)
	}
	end := pieceSize
	for end > pieceSize-utf8.UTFMax && !utf8.RuneStart(source[end]) {
		end--
	}
	if source[end-1:end+1] == "\r\n" {
		end--
	}
	return end
}

// convert applies a function that treats each character on its own.
func (p *pacer) convert(source string, convert func(string) string) string {
	if len(source) <= pieceSize {
		return convert(source)
	}
	var out strings.Builder
	out.Grow(len(source))
	for piece := range p.pieces(source) {
		out.WriteString(convert(piece))
	}
	return out.String()
}

// mapRunes is strings.Map.
func (p *pacer) mapRunes(mapping func(rune) rune, source string) string {
	return p.convert(source, func(piece string) string { return strings.Map(mapping, piece) })
}

// lengthBefore counts the bytes before the first character that stops it.
func (p *pacer) lengthBefore(source string, stops func(rune) bool) int {
	length := 0
	for length < len(source) {
		rest := source[length:]
		piece := rest[:pieceEnd(rest)]
		if i := strings.IndexFunc(piece, stops); i >= 0 {
			return length + i
		}
		length += len(piece)
		if !p.spend(len(piece)) {
			break
		}
	}
	return length
}

// reader counts what is read from r as work.
func (p *pacer) reader(r io.Reader) io.Reader {
	counted := 0
	var onRead progress.Func = func(read, _ int) bool {
		work := read - counted
		counted = read
		return p.spend(work)
	}
	return onRead.Reader(r, 0)
}

// decode is [text.Decode].
func (p *pacer) decode(source string) string {
	if len(source) <= pieceSize {
		return text.Decode(source)
	}
	// UTF-16 cannot be decoded from the middle, so the text becomes UTF-8 before it is cut into pieces.
	var valid strings.Builder
	valid.Grow(len(source))
	_, _ = io.Copy(&valid, text.NewReader(p.reader(strings.NewReader(source)))) // only cancelling can fail
	return p.convert(valid.String(), text.Decode)
}
