package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/web/internal/library"
)

// The preferences that hold a learner's progress.
const (
	invitedKey   = "invited"
	solvedKey    = "lessons-solved" // their names, separated by spaces
	lastPlaceKey = "lessons-place"  // a lesson's name and a step
)

// Learner is how far the user has come in the course. That is read from storage each time, as other tabs add to it.
type Learner struct {
	storage  library.Storage
	embedded bool // an embed stores nothing
	invites  bool
}

// NewLearner returns the progress that is in storage.
func NewLearner(storage library.Storage, embedded bool) *Learner {
	return &Learner{storage: storage, embedded: embedded, invites: !embedded && storage.Load(invitedKey) == ""}
}

// Invites reports whether the page offers the first lesson.
func (l *Learner) Invites() bool { return l.invites }

// OnPlay is called in each tick of play. A user who has played needs no welcome.
func (l *Learner) OnPlay() {
	if l.invites {
		l.StopInviting()
	}
}

// StopInviting takes the offer away for good.
func (l *Learner) StopInviting() {
	l.invites = false
	l.store(invitedKey, "yes")
}

// Solved lists the names of the lessons whose exercises the user has done.
func (l *Learner) Solved() []string { return strings.Fields(l.storage.Load(solvedKey)) }

// LastPlace is where to go on with the course. The lesson is nil before the first, and after the last.
func (l *Learner) LastPlace() (lesson *course.Entry, step int) {
	name, number, _ := strings.Cut(l.storage.Load(lastPlaceKey), " ")
	index := course.Find(course.Lessons(), name)
	if index < 0 {
		return nil, 0
	}
	lesson = course.Lessons()[index]
	step, _ = strconv.Atoi(number) // anything else means the first step
	return lesson, min(max(step, 0), lesson.Length()-1)
}

func (l *Learner) reach(lesson *course.Entry, step int) {
	if lesson.Part != nil {
		l.store(lastPlaceKey, lesson.Name+" "+strconv.Itoa(step))
	}
}

func (l *Learner) solve(lesson *course.Entry) {
	if lesson.Part == nil {
		return
	}
	if solved := l.Solved(); !slices.Contains(solved, lesson.Name) {
		l.store(solvedKey, strings.Join(append(solved, lesson.Name), " "))
	}
	if next := lesson.Next(); next != nil {
		l.reach(next, 0)
	} else {
		l.store(lastPlaceKey, "")
	}
}

func (l *Learner) store(key, value string) {
	if !l.embedded {
		library.StorePreference(l.storage, key, value)
	}
}
