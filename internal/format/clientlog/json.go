package clientlog

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/valyala/fastjson"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/text"
)

const exampleLine = `{"time": 1.5, "position": [0, 9.2, 0]}`

var errNoObject = errors.New("there is no JSON object here; write one like " + exampleLine +
	`, or start the line with # to make it a comment. CSV needs a first row of names, with "time" among them`)

// readJSON reads objects, whether they stand one to a line or in an array.
func (l *Log) readJSON(source io.Reader) error {
	pieces := bufio.NewScanner(source)
	pieces.Buffer(make([]byte, HeadSize), MaxLineBytes)
	var lines lineParser
	pieces.Split(lines.split)

	var cut error // an object that was not closed, which is forgiven only at the very end
	for pieces.Scan() {
		if err := l.extent.addRecord(); err != nil {
			return err
		}
		piece := pieces.Bytes()
		if cut != nil && !isPadding(piece) {
			return cut
		}
		line := l.line + 1
		var err error
		if lines.object != nil {
			l.line++
			l.cleaner.Skip(line, piece)
			err = l.addRecord(line, lines.object)
		} else {
			err = l.addPiece(piece)
		}
		switch {
		case err == nil:
		case errors.Is(err, errNoObject) && !bytes.Contains(piece, []byte(`":`)): // with a key, it is the rest of a damaged object
			l.chatter.add(line)
		case errors.Is(err, jsonl.ErrNotClosed) && !l.isEmpty():
			cut = err
			l.cutLine = line
		default:
			return firstFault(pieces.Err(), err)
		}
	}

	err := pieces.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MB for one object; write one for each moment, like %s",
			l.line+1, MaxLineBytes>>20, exampleLine)
	}
	if err != nil {
		return err
	}

	// A logger that writes before each record writes other lines too. Elsewhere such a line is damage.
	if l.chatter.count > 0 && !l.prefixed {
		return fmt.Errorf("line %d: %w", l.chatter.first, errNoObject)
	}
	return nil
}

func (l *Log) isEmpty() bool { return len(l.samples) == 0 && !l.hasInput }

// Add reads one line of JSON. A bad line adds nothing.
func (l *Log) Add(line []byte) error {
	ended := l.line + 1
	defer func() { l.line = ended }()

	line = bytes.TrimSpace(line)
	for len(line) > 0 {
		size := pieceSize(line, true)
		if err := l.addPiece(line[:size]); err != nil {
			return err
		}
		line = line[size:]
	}
	return nil
}

// lineParser parses the usual line, which is one object, as it cuts it off.
// To find the object's end and to clean it would take longer than to parse it.
type lineParser struct {
	parser    fastjson.Parser
	object    *fastjson.Value // of the last piece; nil unless that was such a line
	isMidLine bool            // a line with many objects is tried only once
}

// split is a bufio.SplitFunc that cuts where pieceSize does.
func (p *lineParser) split(data []byte, atEOF bool) (size int, piece []byte, err error) {
	p.object = nil
	if !p.isMidLine && bytes.HasPrefix(data, []byte("{")) {
		line := data[:bytes.IndexByte(data, '\n')+1]
		withoutComma := bytes.TrimSuffix(bytes.TrimRight(line, "\r\n"), []byte(","))
		if object, err := p.parser.ParseBytes(withoutComma); err == nil {
			p.object = object
			return len(line), line, nil
		}
	}

	size = pieceSize(data, atEOF)
	if size == 0 {
		return 0, nil, nil
	}
	p.isMidLine = data[size-1] != '\n'
	return size, data[:size], nil
}

// pieceSize is the length of the first piece, or 0 if that needs more data. A piece is a line, or as much of one as holds one object.
// An object goes on over further lines only if its brace ends the first, as an indenting writer has it.
func pieceSize(data []byte, atEOF bool) (size int) {
	start := startOfObject(data)
	length := 0
	isIndented := false
	if start >= 0 && !isComment(bytes.TrimLeftFunc(data[:start], jsonl.IsGap)) {
		length = jsonl.ObjectLength(data[start:])
		isIndented = bytes.HasPrefix(bytes.TrimLeft(data[start+1:], " \t\r"), []byte("\n"))
	}

	// The line's end is looked for last, since an array may have all its objects on one line.
	switch {
	case length > 0 && (isIndented || !bytes.Contains(data[start:start+length], []byte("\n"))):
		size = endOfPiece(data, start+length)
	case !isIndented:
		size = bytes.IndexByte(data, '\n') + 1
	}

	if size == 0 && atEOF {
		return len(data)
	}
	return size
}

// endOfPiece takes in what follows an object on its line, up to any next object. It is 0 if the data ends first.
func endOfPiece(data []byte, objectEnd int) int {
	next := bytes.IndexAny(data[objectEnd:], "{\n")
	switch {
	case next < 0:
		return 0
	case data[objectEnd+next] == '\n':
		return objectEnd + next + 1
	default:
		return objectEnd + next
	}
}

// startOfObject finds the first brace of a text's first line that a key follows, or that ends the line.
// A logger's prefix may hold others.
func startOfObject(source []byte) int {
	for i, b := range source {
		if b == '\n' {
			break
		}
		if b != '{' {
			continue
		}
		rest := bytes.TrimLeftFunc(source[i+1:], func(r rune) bool { return r != '\n' && jsonl.IsGap(r) })
		if len(rest) == 0 || rest[0] == '"' || rest[0] == '\n' {
			return i
		}
	}
	return -1
}

// isPadding picks out comments, and what may stand around the objects of an array.
func isPadding(piece []byte) bool {
	rest := bytes.TrimLeftFunc(piece, func(r rune) bool { return r == '[' || r == ']' || r == ',' || jsonl.IsGap(r) })
	return len(rest) == 0 || isComment(rest)
}

// addPiece reads a piece that is not yet parsed. Its error names the line.
func (l *Log) addPiece(piece []byte) error {
	line := l.line + 1
	l.line += bytes.Count(piece, []byte("\n"))

	piece = l.cleaner.Clean(line, piece)
	if isPadding(piece) {
		return nil
	}
	start := startOfObject(piece)
	if start < 0 && bytes.HasPrefix(bytes.TrimLeftFunc(piece, jsonl.IsGap), []byte("{")) {
		start = bytes.IndexByte(piece, '{') // its fault is worth naming, as in {time: 1}
	}
	if start < 0 {
		return fmt.Errorf("line %d: %w", line, errNoObject)
	}

	object, err := l.parse(piece[start:])
	if err != nil {
		return fmt.Errorf("line %d: %w; write one JSON object to a line, like %s", line, err, exampleLine)
	}
	if err := l.addRecord(line, object); err != nil {
		return err
	}
	l.prefixed = l.prefixed || !isPadding(piece[:start])
	return nil
}

// addRecord reads one object as a record. Its error names the line.
func (l *Log) addRecord(line int, object *fastjson.Value) error {
	l.record.reset(line)
	err := l.addJSON(&l.keys.root, object)
	if err == nil {
		err = l.keepRecord()
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	return nil
}

// parse reads the object that a text starts with.
func (l *Log) parse(source []byte) (*fastjson.Value, error) {
	object, err := l.parser.ParseBytes(bytes.TrimSuffix(source, []byte(",")))
	if err == nil {
		return object, nil
	}

	length := jsonl.ObjectLength(source)
	if length > 0 {
		if bytes.ContainsAny(source[length:], `"}`) {
			return nil, errors.New("a brace closes the object before its last key")
		}
		source = source[:length]
	}
	source = jsonl.QuoteNonNumbers(source)
	object, err = l.parser.ParseBytes(source)
	if err != nil {
		return nil, jsonl.Fault(source)
	}
	return object, nil
}

// addJSON adds to the record each number, word or flag in a value.
func (l *Log) addJSON(k *key, value *fastjson.Value) error {
	switch value.Type() {
	case fastjson.TypeObject:
		return l.addObject(k, value.GetObject())
	case fastjson.TypeArray:
		return l.addArray(k, value.GetArray())
	case fastjson.TypeNumber:
		number, err := value.Float64()
		if err != nil {
			return l.addValue(k, cell{word: value.MarshalTo(nil)})
		}
		return l.addValue(k, cell{isNumber: true, number: number})
	case fastjson.TypeString:
		return l.addValue(k, cell{word: value.GetStringBytes()})
	case fastjson.TypeTrue:
		return l.addValue(k, cell{word: wordTrue})
	case fastjson.TypeFalse:
		return l.addValue(k, cell{word: wordFalse})
	default:
		return l.addValue(k, cell{word: wordNull})
	}
}

func (l *Log) addObject(parent *key, object *fastjson.Object) error {
	if err := parent.wantsParts(object.Len()); err != nil {
		return l.addFault(parent, err)
	}
	if object.Len() == 0 && parent.state != "" {
		l.addEmptyState(parent)
	}
	var err error
	object.Visit(func(name []byte, value *fastjson.Value) {
		if err != nil {
			return
		}
		var k *key
		k, err = l.keys.under(parent, name, l.options.Renames)
		if err == nil {
			err = l.addJSON(k, value)
		}
	})
	return err
}

func (l *Log) addArray(parent *key, items []*fastjson.Value) error {
	if err := parent.wantsParts(len(items)); err != nil {
		return l.addFault(parent, err)
	}
	if parent.count != nil {
		l.record.readings = append(l.record.readings, Reading{Field: parent.count, Number: float64(len(items))})
	}
	if parent.isSent {
		l.record.sent = countOf(len(items))
	}
	for i, item := range items[:min(len(items), maxListItems)] {
		k, err := l.keys.under(parent, []byte(strconv.Itoa(i)), l.options.Renames)
		if err != nil {
			return err
		}
		if parent.firstPart.use != unused && k.use == unused && item.Type() == fastjson.TypeNumber {
			return l.addFault(parent, task.Advise(task.Renaming(k.path, Unwanted),
				"%s has %d numbers, which is too many; a decimal comma has this effect, so write 1.5 and not 1,5, or else leave %s out",
				text.Quote(parent.path), len(items), k.path))
		}
		if err := l.addJSON(k, item); err != nil {
			return err
		}
	}
	return nil
}
