package layout

import "github.com/acmotion/motionlab/web/internal/notice"

// Entry is what a field of a menu holds that is not in force.
type Entry struct {
	Text    string
	HasText bool   // otherwise the field shows the value that is in force
	Fault   string // why it was refused, as a sentence
}

// Form is the entries of one open menu, by the names of their fields.
type Form struct {
	layout  *Layout
	notices *notice.Notices
	entries map[string]Entry
	changes int
}

// NewForm returns an empty form.
func NewForm(layout *Layout, notices *notice.Notices) *Form {
	return &Form{layout: layout, notices: notices, entries: map[string]Entry{}}
}

// Entry is the zero value for a field that has none.
func (f *Form) Entry(field string) Entry { return f.entries[field] }

// Changes counts up whenever an entry changes.
func (f *Form) Changes() int { return f.changes }

// Type keeps a field's text. A fault stays to be read until the field is submitted again.
func (f *Form) Type(field, text string) {
	f.put(field, Entry{Text: text, HasText: true, Fault: f.entries[field].Fault})
}

// Forget has a field show the value that is in force.
func (f *Form) Forget(field string) { f.put(field, Entry{}) }

// Submit does what a field asks for. If that fails at once, the field keeps its text and
// takes the reason, which would otherwise be a notice. A notice that offers a way out stays one.
func (f *Form) Submit(field string, action func()) {
	menu := f.layout.Menu()
	before := f.notices.Current()
	f.notices.Dismiss()
	action()

	answer := f.notices.Current()
	isRefusal := answer == notice.Notice{Text: answer.Text, Bad: true} && f.layout.Menu() == menu
	if isRefusal {
		entry := f.entries[field]
		entry.Fault = answer.Text
		f.put(field, entry)
		f.notices.Show(before)
		return
	}
	f.Forget(field)
}

func (f *Form) put(field string, entry Entry) {
	f.entries[field] = entry
	f.changes++
}
