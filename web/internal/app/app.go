// Package app is the page's state and everything that a user can do to it.
// It reaches the browser only through an interface, so it is tested natively.
package app

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// Browser is what the app needs from outside.
type Browser interface {
	// Address is the page's own, without its fragment.
	Address() string
	Copy(text string, done func(ok bool))
	Download(name, mediaType string, data []byte)
	ChooseFile()
	Visit(address string) // in a new tab
	// Load and Store keep a value between visits, where the browser allows.
	Load(key string) string
	Store(key, value string)
	// Background runs work beside the page, after a delay, and repaints afterwards.
	// Work calls Breathe often, which lets the page run; nothing else interrupts it.
	Background(delay time.Duration, work func())
	Breathe()
	// Focus moves the keyboard to the element with an id, once that has been drawn.
	Focus(id string)
}

// Tab is one of the pages under the pipeline.
type Tab string

// The tabs.
const (
	WhyTab    Tab = "why"
	InsideTab Tab = "inside"
	ScriptTab Tab = "script"
	DiffTab   Tab = "diff"
	WireTab   Tab = "wire"
)

// Menu is a panel that opens over the page. The keys go on working beneath it.
type Menu string

// The menus.
const (
	NoMenu        Menu = ""
	LessonsMenu   Menu = "lessons"
	CharacterMenu Menu = "character"
	RulesMenu     Menu = "rules"
	CompareMenu   Menu = "compare"
	OpenMenu      Menu = "open"
	ShareMenu     Menu = "share"
	HelpMenu      Menu = "help"
	MoreMenu      Menu = "more"
)

// Notice is a message over the stage.
type Notice struct {
	Text   string
	Bad    bool   // it stays until dismissed
	ToCopy string // shown selected, when there is no clipboard
}

// App is the whole page.
type App struct {
	Deck     *deck.Deck
	Embedded bool
	Tab      Tab
	TallTab  bool // it has the whole column
	Menu     Menu
	Role     sim.Role // whose state the panels show
	Notice   Notice
	Picked   *Pick
	Job      *Job
	Drafts   map[string]string // what has been typed into the fields that need a button too

	Keyboard
	Sharing
	Script   Script
	Stage    Stage
	Timeline Timeline
	Rival    Rival
	Log      Log
	Wire     Wire
	Course   Course

	browser Browser
}

// New returns the page as a first visit finds it.
func New(browser Browser) *App {
	a := &App{Deck: deck.New(), Tab: WhyTab, browser: browser, Drafts: map[string]string{}}
	a.Deck.OnLive, a.Deck.OnLimit = a.heardLive, a.Fail
	a.Stage.Zoom = viz.DefaultZoom
	a.Keymap, a.Base = keymapNamed(browser.Load(keymapKey)), browser.Load(baseKey)
	a.Course.Invite = browser.Load(invitedKey) == ""
	return a
}

// Scenario is the one on the deck.
func (a *App) Scenario() *scenario.Scenario { return a.Deck.Tape.Scenario() }

// Settle brings everything that follows from the deck up to date. The page calls it before drawing.
func (a *App) Settle() {
	if a.Scenario().Settings.Get(sim.Observer).Value() == "off" {
		a.Role = sim.Mover
	}
	if a.Picked != nil && (a.Picked.edition != a.Deck.Edition || a.Deck.Running()) {
		a.Picked = nil
	}
	a.settleRival()
	a.settleTimeline()
	a.settleScript()
}

func (a *App) heardLive(w *sim.World) {
	if !a.Notice.Bad && a.Notice.ToCopy == "" {
		a.Notice = Notice{}
	}
	a.Course.hear(w)
}

// Tell shows a notice that goes away with the next input.
func (a *App) Tell(text string) { a.Notice = Notice{Text: text} }

// Fail shows an error as a sentence. It does nothing for nil.
func (a *App) Fail(err error) {
	if err != nil {
		first, size := utf8.DecodeRuneInString(err.Error())
		a.Notice = Notice{Text: string(unicode.ToUpper(first)) + strings.TrimSuffix(err.Error()[size:], ".") + ".", Bad: true}
	}
}

// Toggle opens a menu, or closes it if it is open.
func (a *App) Toggle(menu Menu) {
	if a.Menu == menu {
		menu = NoMenu
	}
	a.Menu = menu
}
