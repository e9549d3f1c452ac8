package workspace

import (
	"errors"

	"github.com/acmotion/motionlab/motion/progress"
)

// JobKind is a sort of long work. One job of each kind can run at a time.
type JobKind int

// The kinds of job.
const (
	LoadJob   JobKind = iota // opens or replays a run; the open run cannot be edited meanwhile
	SearchJob                // shrinks or explores
	OutputJob                // makes a link or a file
	jobKinds
)

// Job is long work that the user started, and can cancel.
type Job struct {
	Kind    JobKind
	Name    string // empty if none is running
	Percent int
}

// jobFunc is a job's work. It stops when onProgress returns false.
type jobFunc func(onProgress progress.Func) error

// Jobs runs long work in the background.
type Jobs struct {
	scheduler Scheduler
	notices   *Notices
	running   [jobKinds]*Job
}

func newJobs(scheduler Scheduler, notices *Notices) *Jobs {
	return &Jobs{scheduler: scheduler, notices: notices}
}

// All has the job of each kind.
func (j *Jobs) All() [jobKinds]Job {
	var all [jobKinds]Job
	for kind, job := range j.running {
		if job != nil {
			all[kind] = *job
		}
	}
	return all
}

// IsRunning reports whether there is a job of a kind.
func (j *Jobs) IsRunning(kind JobKind) bool { return j.running[kind] != nil }

// Cancel stops a job, and says so.
func (j *Jobs) Cancel(kind JobKind) {
	if j.IsRunning(kind) {
		j.notices.Tell(j.running[kind].Name + " was cancelled.")
		j.drop(kind)
	}
}

// drop stops a job that is no longer wanted.
func (j *Jobs) drop(kind JobKind) { j.running[kind] = nil }

// start runs work at once, in place of any other job of its kind, and shows its error if it has one.
func (j *Jobs) start(kind JobKind, name string, work jobFunc) {
	j.scheduler.Start(j.prepare(kind, name, work))
}

// startLater is start for work that waits for the browser, which it cannot do inside an event's handler.
func (j *Jobs) startLater(kind JobKind, name string, work jobFunc) {
	j.scheduler.Background(0, j.prepare(kind, name, work))
}

func (j *Jobs) prepare(kind JobKind, name string, work jobFunc) func() {
	job := &Job{Kind: kind, Name: name}
	j.running[kind] = job
	onProgress := func(done, total int) bool {
		job.Percent = int(100 * float64(done) / float64(max(total, 1)))
		j.scheduler.Yield()
		return j.running[kind] == job
	}
	return func() {
		err := work(onProgress)
		if j.running[kind] == job {
			j.drop(kind)
		}
		if !errors.Is(err, progress.ErrCancelled) {
			j.notices.Fail(err)
		}
	}
}

// backgroundProgress is for work that the user did not ask for. It shows nothing, and goes on while it is wanted.
func backgroundProgress(scheduler Scheduler, isWanted func() bool) progress.Func {
	return func(int, int) bool {
		scheduler.Yield()
		return isWanted()
	}
}
