// Package layout is which parts of the page are showing, how large they are, and what its menus' fields hold.
package layout

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Tab is one of the pages under the pipeline.
type Tab string

// The tabs.
const (
	NoTab     Tab = "" // until one is wanted
	WhyTab    Tab = "why"
	InsideTab Tab = "inside"
	ScriptTab Tab = "script"
	DiffTab   Tab = "diff"
	WireTab   Tab = "wire"
)

// Tabs lists them, from left to right.
var Tabs = []Tab{WhyTab, InsideTab, ScriptTab, DiffTab, WireTab}

// Menu is a panel that opens over the page. The keys go on working beneath it.
type Menu string

// The menus.
const (
	NoMenu        Menu = ""
	LessonsMenu   Menu = "lessons"
	CharacterMenu Menu = "character"
	WorldMenu     Menu = "world"
	TableMenu     Menu = "table"
	MotionsMenu   Menu = "motions"
	SpellMenu     Menu = "spell"
	RulesMenu     Menu = "rules"
	CompareMenu   Menu = "compare"
	OpenMenu      Menu = "open"
	ShareMenu     Menu = "share"
	HelpMenu      Menu = "help"
	MoreMenu      Menu = "more"
	PressMenu     Menu = "press"
	LanesMenu     Menu = "lanes"
)

// Subject is the header's menu that this one is a page of. Most are their own.
func (m Menu) Subject() Menu {
	if m == CompareMenu || m == TableMenu {
		return RulesMenu
	}
	return m
}

// IsForReading reports whether a menu is a list or a text, which the arrows and Space should scroll.
func (m Menu) IsForReading() bool {
	return m == LessonsMenu || m == OpenMenu || m == ShareMenu || m == HelpMenu || m == TableMenu
}

// PresentFlag after a link opens it in the layout for a projector.
const PresentFlag = "&present"

// Layout is which parts of the page are showing.
type Layout struct {
	embedded    bool
	presenting  bool
	askedToPlay bool
	toolsShown  bool
	typing      bool
	tab         Tab
	tallTab     bool
	menu        Menu
	role        sim.Role
	allValues   bool
	drafts      map[Menu]string

	tableFilter TableFilter
}

// New returns the whole page, or the compact view, with no tab or menu open.
func New(embedded bool) *Layout {
	return &Layout{embedded: embedded, drafts: map[Menu]string{}}
}

// ResetForRun is called when another run is opened.
func (l *Layout) ResetForRun() {
	l.menu = NoMenu
	l.role = sim.Mover
	l.askedToPlay = false
}

// Locked reports whether this is an embed whose reader has not asked to play. Nothing then changes the run.
func (l *Layout) Locked() bool { return l.embedded && !l.askedToPlay }

// Unlock notes that the reader wants to play this run, which an embed's then can.
func (l *Layout) Unlock() { l.askedToPlay = true }

// AskedToPlay reports whether they have. Until then, a phone gives the keys' room to a run's failure.
func (l *Layout) AskedToPlay() bool { return l.askedToPlay }

// IsTyping reports whether a text field has the keyboard.
func (l *Layout) IsTyping() bool { return l.typing }

// SetTyping is called as a text field gets or loses the keyboard.
func (l *Layout) SetTyping(typing bool) { l.typing = typing }

// Embedded reports whether this is the compact view.
func (l *Layout) Embedded() bool { return l.embedded }

// Presenting reports whether this is the layout for a projector.
func (l *Layout) Presenting() bool { return l.presenting }

// SetPresenting turns to the layout for a projector, or back. An embed has none.
func (l *Layout) SetPresenting(presenting bool) { l.presenting = presenting && !l.embedded }

// ToolsShown reports whether a narrow header has been unfolded.
func (l *Layout) ToolsShown() bool { return l.toolsShown }

// ToggleTools unfolds a narrow header, or folds it.
func (l *Layout) ToggleTools() { l.toolsShown = !l.toolsShown }

// Tab is the open tab.
func (l *Layout) Tab() Tab { return l.tab }

// ShowTab opens a tab.
func (l *Layout) ShowTab(tab Tab) { l.tab = tab }

// TallTab reports whether the open tab has the whole column.
func (l *Layout) TallTab() bool { return l.tallTab }

// SetTallTab gives the open tab the whole column, or takes it back.
func (l *Layout) SetTallTab(tall bool) { l.tallTab = tall }

// Menu is the open menu, or NoMenu.
func (l *Layout) Menu() Menu { return l.menu }

// ToggleMenu opens a menu, or closes it if it is open.
func (l *Layout) ToggleMenu(menu Menu) {
	l.toolsShown = false
	if l.menu == menu {
		l.menu = NoMenu
	} else {
		l.menu = menu
	}
}

// ShowMenu opens a menu, or leaves it open.
func (l *Layout) ShowMenu(menu Menu) {
	l.toolsShown = false
	l.menu = menu
}

// CloseMenu closes whichever menu is open.
func (l *Layout) CloseMenu() { l.menu = NoMenu }

// Role is the actor whose state the panels show.
func (l *Layout) Role() sim.Role { return l.role }

// ShowRole has the panels show an actor.
func (l *Layout) ShowRole(role sim.Role) { l.role = role }

// ShowsAllValues reports whether the panels also show the values that add nothing now.
func (l *Layout) ShowsAllValues() bool { return l.allValues }

// ToggleAllValues shows those values, or leaves them out again.
func (l *Layout) ToggleAllValues() { l.allValues = !l.allValues }

// Draft is the text in a menu's box, which waits there for a button.
func (l *Layout) Draft(menu Menu) string { return l.drafts[menu] }

// SetDraft keeps what has been typed into a menu's box.
func (l *Layout) SetDraft(menu Menu, draft string) { l.drafts[menu] = draft }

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
