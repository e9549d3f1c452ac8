package workspace

import "github.com/acmotion/motionlab/motion"

// tablePage is how many more entries the list shows at a time.
const tablePage = 40

// TableFilter is which of a table's entries the Table menu lists.
type TableFilter struct {
	Query         string
	Stance        motion.Command // NoCommand for all
	OnlyDiffering bool
	Pages         int // beyond the first
}

// Limit is how many entries are shown.
func (f TableFilter) Limit() int { return (f.Pages + 1) * tablePage }

// TableFilter is the present one.
func (l *Layout) TableFilter() TableFilter { return l.tableFilter }

// FilterTable changes the filter, and goes back to the list's first page.
func (l *Layout) FilterTable(change func(*TableFilter)) {
	change(&l.tableFilter)
	l.tableFilter.Pages = 0
}

// ShowMoreOfTable lengthens the list.
func (l *Layout) ShowMoreOfTable() { l.tableFilter.Pages++ }
