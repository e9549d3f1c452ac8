package model_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/web/internal/layout"
)

func TestTheListOfMessagesCoversItsViewAndSeldomMoves(t *testing.T) {
	const rowsInView = 31 // when the tab is expanded on a screen 2,160 pixels high
	builder, work := opened(t, strings.Repeat("0.1 tap forward; ", 100)+"1 end", 0)
	work.Layout.ShowTab(layout.WireTab)
	rows := builder.Tabs().Body.Wire.List.Rows
	if rows < 100 {
		t.Fatalf("the run has only %d messages", rows)
	}

	firstRows := map[int]bool{}
	for top := range rows + 50 { // past the end too, as when a list has shrunk
		work.Wire.ScrollTo(top)
		entries := builder.Tabs().Body.Wire.List.Entries
		first, last := entries[0].Index, entries[len(entries)-1].Index
		if first > max(top-1, 0) || last < min(top+rowsInView, rows-1) {
			t.Errorf("scrolled to row %d of %d, the list has only rows %d to %d", top, rows, first, last)
		}
		firstRows[first] = true
	}
	if len(firstRows) > rows/4 {
		t.Errorf("the list starts at %d different rows of %d, and each has all its rows rendered again", len(firstRows), rows)
	}
}
