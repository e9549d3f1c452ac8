package clientlog

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion/text"
)

// table reads the rows of a CSV file into a log.
type table struct {
	*Log
	separator []byte
	names     []string
	columns   []*key
	width     int    // how many cells the first row with no event had
	words     []byte // holds the cells of the row being read, to save an allocation for each

	// The parser is given one row at a time, so that it sees no comment and nothing past the limit.
	row    bytes.Reader
	parser *csv.Reader
}

var errQuote = errors.New(`a quotation mark is out of place; quote a whole cell, like 1.5,"down forward"`)

// readCSV reads rows under a row of names.
func (l *Log) readCSV(source *bufio.Reader, h header) error {
	if _, err := source.Discard(h.offset); err != nil {
		return err
	}
	l.line = h.line
	l.marks.expectsComma = h.separator != ','

	t := &table{Log: l, separator: []byte{byte(h.separator)}}
	t.parser = csv.NewReader(&t.row)
	t.parser.Comma = h.separator
	t.parser.FieldsPerRecord = -1
	t.parser.ReuseRecord = true

	rows := bufio.NewScanner(source)
	rows.Buffer(make([]byte, HeadSize), MaxLineBytes)
	rows.Split(t.splitRows)
	for rows.Scan() {
		if err := l.extent.addRecord(); err != nil {
			return err
		}
		line := l.line + 1
		l.line += bytes.Count(rows.Bytes(), []byte("\n"))
		if err := t.addLine(line, rows.Bytes()); err != nil {
			return firstFault(rows.Err(), fmt.Errorf("line %d: %w", line, err))
		}
	}
	if errors.Is(rows.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MB for one row, or has a quotation mark that is never closed",
			l.line+1, MaxLineBytes>>20)
	}
	return rows.Err()
}

// splitRows is a bufio.SplitFunc. A row ends at the first line end that is not in a quoted cell.
func (t *table) splitRows(data []byte, atEOF bool) (size int, row []byte, err error) {
	quotes := 0
	for line := range bytes.Lines(data) {
		size += len(line)
		quotes += bytes.Count(line, []byte(`"`))
		if data[size-1] == '\n' && (quotes%2 == 0 || t.isComment(data[:size-1])) {
			return size, data[:size], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// errorValue matches what a spreadsheet shows for a failed formula, in any language: #DIV/0!, #NAME?, #N/A, #NV or ####.
var errorValue = regexp.MustCompile(`^#(\S+[!?]|\p{Lu}/?\p{Lu}|##+)$`)

// isComment picks out comments and Markdown fences. A row that starts with an error value is neither.
func (t *table) isComment(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("#")) {
		return bytes.HasPrefix(line, []byte("```"))
	}
	const longestError = 40 // bytes
	first, _, hasCells := bytes.Cut(line[:min(len(line), longestError)], t.separator)
	return !hasCells || !errorValue.Match(bytes.TrimSpace(first))
}

// mayBeRow reports whether a comment could as well be a row, with a value such as #12 under a name that is not ours.
func (t *table) mayBeRow(comment []byte) bool {
	first, _, _ := bytes.Cut(comment, t.separator)
	isWord := len(first) > 1 && !bytes.ContainsRune(first, ' ')
	isFull := bytes.Count(comment, t.separator) >= len(t.columns)-1
	return isWord && isFull && len(t.columns) > 0 && t.columns[0].use <= ignored
}

func (t *table) addLine(line int, source []byte) error {
	if t.isComment(source) {
		if t.mayBeRow(source) {
			return errors.New("it starts with #, and has a row's cells; " +
				"if it is a comment, put a space after the #, and if it is a row, quote its first cell")
		}
		return nil
	}

	cells, err := t.cellsOf(source)
	isUnfinished := !bytes.HasSuffix(source, []byte("\n"))
	switch {
	case err != nil:
		return err
	case !slices.ContainsFunc(cells, func(content string) bool { return content != "" }):
		return nil
	case t.names == nil:
		return t.nameColumns(cells)
	case slices.Equal(cells, t.names): // files that were joined have a row of names each
		return nil
	case isUnfinished && len(cells) < len(t.columns):
		t.cutLine = line
		return nil
	default:
		return t.addRow(line, cells)
	}
}

// cellsOf returns a row's cells, which stay valid until the next call.
func (t *table) cellsOf(row []byte) ([]string, error) {
	if len(bytes.TrimSpace(row)) == 0 {
		return nil, nil
	}
	t.row.Reset(row)
	cells, err := t.parser.Read()
	if err != nil {
		return nil, errQuote
	}
	for i, content := range cells {
		if content != "" && (mayBeBlank(content[0]) || mayBeBlank(content[len(content)-1])) {
			cells[i] = strings.TrimFunc(content, isBlank)
		}
	}
	return cells, nil
}

// mayBeBlank rules out the visible characters of ASCII, much more quickly than isBlank.
func mayBeBlank(b byte) bool { return b <= ' ' || b > '~' }

// isBlank leaves in a byte that was not UTF-8, since it may have been a minus sign.
func isBlank(r rune) bool { return r != '\uFFFD' && jsonl.IsGap(r) }

func (t *table) nameColumns(names []string) error {
	t.names = slices.Clone(names)
	for _, name := range names {
		k, err := t.keys.under(&t.keys.root, []byte(name), t.options.Renames)
		if err != nil {
			return err
		}
		if k.use != unused && slices.Contains(t.columns, k) {
			return fmt.Errorf("two columns are called %s; rename one", text.Quote(name))
		}
		t.columns = append(t.columns, k)
	}
	return nil
}

func (t *table) addRow(line int, cells []string) error {
	t.record.reset(line)
	t.words = t.words[:0]
	lacksPose := false
	for i, content := range cells {
		switch {
		case i >= len(t.columns) && content != "":
			return t.tooManyCells(cells)
		case i >= len(t.columns):
		case content == "":
			lacksPose = lacksPose || t.columns[i].use == asPose
		default:
			start := len(t.words)
			t.words = append(t.words, content...)
			if err := t.addValue(t.columns[i], cell{word: t.words[start:]}); err != nil {
				return err
			}
		}
	}
	if t.record.event == "" {
		if err := t.checkWidth(cells); err != nil {
			return err
		}
		if lacksPose {
			t.blanks.add(line)
		}
	}
	return t.keepRecord()
}

// checkWidth refuses a row whose cells may have slipped into other columns.
func (t *table) checkWidth(cells []string) error {
	if len(cells) < len(t.columns) {
		missing := t.columns[len(cells)]
		if missing.use != unused && missing.use != asEvent {
			return fmt.Errorf("it has %d cells under %d names; keep the separators of empty cells, like 1.5,,", len(cells), len(t.columns))
		}
	}

	// Every row may end in a spare separator. If only some do, and the last column is a spare one, a cell was split.
	if t.width == 0 {
		t.width = len(cells)
	}
	last := len(t.columns) - 1
	if len(cells) > max(t.width, len(t.columns)) && t.columns[last].use == unused && cells[last] != "" {
		return t.tooManyCells(cells)
	}
	return nil
}

func (t *table) tooManyCells(cells []string) error {
	return fmt.Errorf(`it has %d cells under %d names; quote a cell that holds the separator, like "1,5"`, len(cells), len(t.columns))
}
