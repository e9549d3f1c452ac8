// Package jobs runs long work beside the page, with its progress and a way to cancel it.
package jobs

import (
	"errors"
	"time"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// Scheduler runs long work beside the page. There is one thread, so the two take turns.
type Scheduler interface {
	// Start runs work at once. Short work is done when it returns; the rest goes on in the background.
	Start(work func())
	// Background runs work later, after a delay.
	Background(delay time.Duration, work func())
	// Yield lets the page run if the work has had its turn. Work calls it often.
	// It is interrupted nowhere else, but where it waits for a file or a worker.
	Yield()
}

// Kind is a sort of long work. One job of each kind can run at a time.
type Kind int

// The kinds of job.
const (
	Load   Kind = iota // opens or replays a run; the open run cannot be edited meanwhile
	Search             // shrinks or explores
	Output             // makes a link or a file
	kinds
)

// Job is long work that the user started, and can cancel.
type Job struct {
	Kind    Kind
	Name    string // empty if none is running
	Percent int
}

// Func is a job's work. It stops when onProgress returns false.
type Func func(onProgress progress.Func) error

// Work is a job's work that leaves the page alone. It returns how to change the page, or nil, even with an error.
type Work func(onProgress progress.Func) (apply func(), err error)

// Jobs runs long work in the background.
type Jobs struct {
	scheduler Scheduler
	notices   *notice.Notices
	running   [kinds]*Job
}

// New returns a list with no job.
func New(scheduler Scheduler, notices *notice.Notices) *Jobs {
	return &Jobs{scheduler: scheduler, notices: notices}
}

// All has the job of each kind.
func (j *Jobs) All() [kinds]Job {
	var all [kinds]Job
	for kind, job := range j.running {
		if job != nil {
			all[kind] = *job
		}
	}
	return all
}

// IsRunning reports whether there is a job of a kind.
func (j *Jobs) IsRunning(kind Kind) bool { return j.running[kind] != nil }

// Cancel stops a job, and says so.
func (j *Jobs) Cancel(kind Kind) {
	if j.IsRunning(kind) {
		j.notices.Tell(j.running[kind].Name + " was cancelled.")
		j.Drop(kind)
	}
}

// Drop stops a job that is no longer wanted.
func (j *Jobs) Drop(kind Kind) { j.running[kind] = nil }

// Has reports whether a job, which may be nil, is still running.
func (j *Jobs) Has(job *Job) bool { return job != nil && j.running[job.Kind] == job }

// Stop is Drop for one job, if it is still running.
func (j *Jobs) Stop(job *Job) {
	if j.Has(job) {
		j.Drop(job.Kind)
	}
}

// Do runs work at once, in place of any other job of its kind. Unless the job is stopped first,
// its change is applied after it has ended, and so may edit the run. Then its error is shown.
func (j *Jobs) Do(kind Kind, name string, work Work) *Job {
	job := &Job{Kind: kind, Name: name}
	j.running[kind] = job
	onProgress := func(done, total int) bool {
		job.Percent = int(100 * float64(done) / float64(max(total, 1)))
		j.scheduler.Yield()
		return j.Has(job)
	}
	j.scheduler.Start(func() {
		apply, err := work(onProgress)
		if !j.Has(job) {
			return
		}
		j.Drop(kind)
		if apply != nil {
			apply()
		}
		j.fail(err)
	})
	return job
}

// Start is Do for work that changes the page itself. Showing a run stops the job that does so, so its error is always shown.
func (j *Jobs) Start(kind Kind, name string, work Func) *Job {
	return j.Do(kind, name, func(onProgress progress.Func) (func(), error) {
		j.fail(work(onProgress))
		return nil, nil
	})
}

func (j *Jobs) fail(err error) {
	if !errors.Is(err, progress.ErrCancelled) {
		j.notices.Fail(err)
	}
}

// BackgroundProgress is for work that the user did not ask for. It shows nothing, and goes on while it is wanted.
func BackgroundProgress(scheduler Scheduler, isWanted func() bool) progress.Func {
	return func(int, int) bool {
		scheduler.Yield()
		return isWanted()
	}
}
