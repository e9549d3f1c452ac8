package clientlog

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/jsonl"
)

// row is a line of a CSV file.
type row struct {
	line  int
	cells []string
}

// readCSV reads rows under a row of names.
func (l *Log) readCSV(source *bufio.Reader, h header) error {
	if _, err := source.Discard(h.offset); err != nil {
		return err
	}
	ending := &endingReader{source: source}
	rows := csv.NewReader(ending)
	rows.Comma = h.separator
	rows.Comment = '#'
	rows.FieldsPerRecord = -1
	next := func() (row, error) { return nextRow(rows, h.line) }

	names, err := next()
	if err != nil {
		return err
	}
	columns, err := l.columnsNamed(names)
	if err != nil {
		return err
	}

	// Each row waits for the next, since only the last may have been cut short.
	present, err := next()
	for err == nil {
		var following row
		following, err = next()
		isUnfinished := errors.Is(err, io.EOF) && !ending.endsLine
		if isUnfinished && len(present.cells) < len(columns) {
			l.cutLine = present.line
			break
		}
		isHeaderAgain := slices.Equal(present.cells, names.cells) // files that were joined have one each
		if !isHeaderAgain {
			if fault := l.addRow(columns, present); fault != nil {
				return fmt.Errorf("line %d: %w", present.line, fault)
			}
		}
		present = following
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// nextRow returns the next row that is not empty.
func nextRow(rows *csv.Reader, linesAbove int) (row, error) {
	for {
		cells, err := rows.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return row{}, fmt.Errorf(`line %d: a quotation mark is out of place; quote a whole cell, like 1.5,"down forward"`,
				linesAbove+fault.StartLine)
		}
		if err != nil {
			return row{}, err
		}
		for i, content := range cells {
			cells[i] = strings.TrimFunc(content, isBlank)
		}
		if slices.ContainsFunc(cells, func(content string) bool { return content != "" }) {
			line, _ := rows.FieldPos(0)
			return row{line: linesAbove + line, cells: cells}, nil
		}
	}
}

// isBlank leaves in a byte that was not UTF-8, since it may have been a minus sign.
func isBlank(r rune) bool { return r != '\uFFFD' && jsonl.IsGap(r) }

func (l *Log) columnsNamed(names row) ([]*key, error) {
	var columns []*key
	for _, name := range names.cells {
		k, err := l.keys.under(&l.keys.root, []byte(name), l.options.Renames)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", names.line, err)
		}
		if k.use != unused && slices.Contains(columns, k) {
			return nil, fmt.Errorf("line %d: two columns are called %q; rename one", names.line, name)
		}
		columns = append(columns, k)
	}
	return columns, nil
}

func (l *Log) addRow(columns []*key, r row) error {
	l.record.reset(r.line)
	lacksPose := false
	for i, content := range r.cells {
		switch {
		case i >= len(columns) && content != "":
			return fmt.Errorf(`it has %d cells under %d names; quote a cell that holds the separator, like "1,5"`,
				len(r.cells), len(columns))
		case i >= len(columns):
		case content == "":
			lacksPose = lacksPose || columns[i].use == asPose
		default:
			if err := l.addValue(columns[i], cell{word: []byte(content)}); err != nil {
				return err
			}
		}
	}
	if l.record.event == "" {
		if len(r.cells) < len(columns) && columns[len(r.cells)].use != unused && columns[len(r.cells)].use != asEvent {
			return fmt.Errorf("it has %d cells under %d names; keep the separators of empty cells, like 1.5,,", len(r.cells), len(columns))
		}
		if lacksPose {
			l.blanks.add(r.line)
		}
	}
	return l.keepRecord()
}

// endingReader notes whether what it has read ends with a line's end, and refuses a line past the limit.
type endingReader struct {
	source   io.Reader
	endsLine bool
	length   int // of the present line
}

func (r *endingReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	for _, b := range p[:n] {
		r.endsLine = b == '\n'
		r.length++
		if r.endsLine {
			r.length = 0
		}
	}
	if r.length > MaxLineBytes {
		return 0, fmt.Errorf("a row is longer than the limit of %d MB", MaxLineBytes>>20)
	}
	return n, err
}
