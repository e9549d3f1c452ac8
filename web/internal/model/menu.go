package model

import (
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// Menu is the open menu. Only the field for that one is filled.
type Menu struct {
	Which layout.Menu // NoMenu if none is open

	Lessons  LessonsMenu
	Settings []SettingRow
	Table    TableMenu
	Motions  MotionsMenu
	Spell    SpellMenu
	Rules    RulePicker
	Compare  CompareMenu
	Open     OpenMenu
	Share    ShareMenu
	Keymap   *steering.Keymap
	InWorld  bool
}

// RulePicker is a rule set that is being chosen.
type RulePicker struct {
	Rules    motion.Rules
	IsChosen bool
}

// CompareMenu chooses the second run.
type CompareMenu struct {
	Link  string
	Rules RulePicker
}

// ShareMenu has the run's description, and the ways to pass it on.
type ShareMenu struct {
	Title, Note     string
	CanDescribe     bool // not while the script has an error
	TypedBase, Base string
	BaseFault       string
	BaseIsLocal     bool
	AnimatedPart    string // what an animation would show
}

func (b *Builder) menu() Menu {
	shown := b.work.Layout
	s := b.work.Deck.Scenario()
	menu := Menu{Which: shown.Menu()}
	switch menu.Which {
	case layout.NoMenu:
		// There is nothing to fill.
	case layout.LessonsMenu:
		menu.Lessons = b.lessonsMenu()
	case layout.PressMenu:
		menu.Which = layout.NoMenu // it opens from its own button
	case layout.MoreMenu:
		menu.InWorld = b.detail.InWorld
	case layout.CharacterMenu:
		menu.Settings = settingRows(b.settings)
	case layout.TableMenu:
		menu.Table = b.tableMenu()
	case layout.MotionsMenu:
		menu.Motions = b.motionsMenu()
	case layout.SpellMenu:
		menu.Spell = b.spellMenu()
	case layout.RulesMenu:
		menu.Rules = RulePicker{Rules: s.Rules, IsChosen: true}
	case layout.CompareMenu:
		menu.Compare.Link = shown.Draft(layout.CompareMenu)
		if s.Compare != nil {
			menu.Compare.Rules = RulePicker{Rules: *s.Compare, IsChosen: true}
		}
	case layout.OpenMenu:
		menu.Open = b.openMenu()
	case layout.ShareMenu:
		menu.Share = b.shareMenu()
	case layout.HelpMenu:
		menu.Keymap = b.work.Keyboard.Keymap()
	}
	return menu
}

func (b *Builder) shareMenu() ShareMenu {
	s := b.work.Deck.Scenario()
	base := b.work.Sharing.Base()
	typedBase, baseFault := b.work.Sharing.TypedBase()
	return ShareMenu{
		Title:       s.Title,
		Note:        s.Note,
		CanDescribe: !b.work.Editor.HasDraft(),
		TypedBase:   typedBase,
		BaseFault:   errorText(baseFault),
		Base:        base,
		BaseIsLocal: report.IsLocal(base),

		AnimatedPart: b.work.Sharing.AnimatedPart(),
	}
}
