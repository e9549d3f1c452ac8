package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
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

// SettingRow is one line of the character menu.
type SettingRow struct {
	Setting sim.Setting
	Label   string
	Value   string
	Remark  string
	Options []string // to choose from; empty if the value is typed

	// A slider has the hundred steps of a plain range input, because Vecty may set a value before its limits.
	SliderStep     float64 // 0 if there is no slider
	SliderPosition string
}

var settingLabels = map[sim.Setting]string{
	sim.RunSkill:     "Run skill",
	sim.JumpSkill:    "Jump skill",
	sim.RunRate:      "Run rate override",
	sim.Burden:       "Burden (1 is full)",
	sim.Stamina:      "Stamina",
	sim.RunByDefault: "Run by default",
	sim.EdgeSlide:    "Held at ledges",
	sim.Lag:          "Lag (ms)",
	sim.Stance:       "Starting stance",
	sim.Terrain:      "Terrain",
	sim.Observer:     "Observer",
	sim.Relay:        "Relay",
	sim.CopyMethod:   "Server's own copy",
}

var sliderSteps = map[sim.Setting]float64{
	sim.RunSkill:  10,
	sim.JumpSkill: 10,
	sim.Burden:    0.025,
	sim.Lag:       10,
}

func settingRows(settings sim.Settings) []SettingRow {
	var rows []SettingRow
	for _, setting := range sim.AllSettings() {
		row := SettingRow{
			Setting:    setting,
			Label:      settingLabels[setting],
			Value:      settings.Get(setting).Value(),
			SliderStep: sliderSteps[setting],
		}
		if _, overridden := settings.RunRateOverride(); overridden && setting == sim.RunSkill {
			row.Remark = "This has no effect while there is a run rate override. Empty that field to remove it."
		}
		if !setting.Numeric() {
			row.Options = setting.Words()
		}
		rows = append(rows, row.Showing(row.Value))
	}
	return rows
}

// Showing is the row with some text in its field. The slider follows the text, if that is a number.
func (r SettingRow) Showing(text string) SettingRow {
	const lastPosition = 100
	r.Value = text
	number, err := strconv.ParseFloat(text, 64)
	if r.SliderStep > 0 && err == nil && !math.IsNaN(number) {
		r.SliderPosition = viz.Fixed(min(max(number/r.SliderStep, 0), lastPosition), 0)
	}
	return r
}

// ValueAt is the value that a position of the slider stands for.
func (r SettingRow) ValueAt(position string) string {
	steps, _ := strconv.ParseFloat(position, 64) // a range input always holds a number
	return strconv.FormatFloat(steps*r.SliderStep, 'f', -1, 32)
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
