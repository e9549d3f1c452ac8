package model

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// Menu is the open menu. Only the field for that one is filled.
type Menu struct {
	Which layout.Menu // NoMenu if none is open

	Lessons  LessonsMenu
	Settings []SettingRow
	Slope    SlopeRow
	Targets  []string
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
	Link       string
	LinkWait   string // why it is empty
	LinkRemark string
	LinkFault  string

	Title, Note     string
	CanDescribe     bool // not while the script has an error
	TypedBase, Base string
	BaseFault       string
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
	case layout.PressMenu, layout.LanesMenu:
		menu.Which = layout.NoMenu // it opens from its own button
	case layout.MoreMenu:
		menu.InWorld = b.detail.InWorld
	case layout.CharacterMenu:
		menu.Settings = settingRows(b.settings)
	case layout.WorldMenu:
		menu.Settings = settingRows(b.settings)
		menu.Slope = slopeRow(b.work.Deck.World())
		menu.Targets = b.targetNames()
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
	link, linkFault := b.work.Sharing.ShownLink()
	typedBase, baseFault := b.work.Sharing.TypedBase()
	menu := ShareMenu{
		Link:         link,
		LinkWait:     "Making the link…",
		LinkRemark:   "It holds the whole run, and opens at " + report.Moment(b.work.Deck.Tick()) + ".",
		Title:        s.Title,
		Note:         s.Note,
		CanDescribe:  !b.work.Editor.HasDraft(),
		TypedBase:    typedBase,
		Base:         b.work.Sharing.Base(),
		AnimatedPart: b.work.Sharing.AnimatedPart(),
	}
	switch {
	case baseFault != nil:
		menu.LinkWait = "Fix the share base, below"
		menu.BaseFault = "No link can be made: " + baseFault.Error() + "."
	case linkFault != nil:
		menu.LinkWait = ""
		menu.LinkFault = notice.Sentence(linkFault.Error())
	case b.work.Deck.Running():
		menu.LinkWait = "The link shows once the run is paused"
		menu.LinkRemark = "It holds the whole run."
	}
	if b.work.Sharing.IsLocal() {
		menu.LinkRemark += " It points at this machine: a reader can paste it into Open in their own copy."
	}
	return menu
}

// LessonsMenu is the course with the user's progress, and the ways to teach with the open run.
type LessonsMenu struct {
	Continue string // the label of the button that takes the course up
	Parts    []CoursePart

	HasOwnLesson bool // the open run has steps, and they are not showing
	InCourse     bool // one of the course's lessons is open
}

// CoursePart is some lessons that belong together.
type CoursePart struct {
	Title, Progress string
	Lessons         []CourseLesson
}

// CourseLesson is one line of the list.
type CourseLesson struct {
	Entry          *course.Entry
	Label          string
	Solved, IsOpen bool
}

func (b *Builder) lessonsMenu() LessonsMenu {
	work := b.work
	open := work.Lesson.Entry()
	own, _ := course.Read(work.Deck.Scenario().Lesson)
	menu := LessonsMenu{
		Continue:     "Start lesson 1",
		HasOwnLesson: len(own.Steps) > 0 && open == nil,
		InCourse:     open != nil && open.Part != nil,
	}
	if last, step := work.Learner.LastPlace(); last != nil {
		menu.Continue = fmt.Sprintf("Go on with lesson %d, step %d", lessonNumber(last), step+1)
	}
	solved := work.Learner.Solved()
	for _, part := range course.Parts {
		menu.Parts = append(menu.Parts, coursePart(part, solved, open))
	}
	return menu
}

func coursePart(part *course.Part, solved []string, open *course.Entry) CoursePart {
	listed := CoursePart{Title: part.Title}
	done := 0
	for _, entry := range part.Lessons() {
		lesson := CourseLesson{
			Entry:  entry,
			Label:  fmt.Sprintf("%d. %s", lessonNumber(entry), entry.Scenario.Title),
			Solved: slices.Contains(solved, entry.Name),
			IsOpen: entry == open,
		}
		if lesson.Solved {
			done++
		}
		listed.Lessons = append(listed.Lessons, lesson)
	}
	if done > 0 {
		listed.Progress = fmt.Sprintf("%d of %d done", done, len(listed.Lessons))
	}
	return listed
}

func lessonNumber(entry *course.Entry) int { return slices.Index(course.Lessons(), entry) + 1 }
