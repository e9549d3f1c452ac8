package app

import (
	"errors"

	"github.com/acmotion/motionlab/internal/progress"
)

// Job is long work that the user started, and can cancel.
type Job struct {
	Name      string
	Percent   int
	cancelled bool
}

// Cancel asks the job to stop.
func (j *Job) Cancel() { j.cancelled = true }

// start runs work in the background, in place of any other job.
func (a *App) start(name string, work func(progress.Func) error) {
	if a.Job != nil {
		a.Job.Cancel()
	}
	job := &Job{Name: name}
	a.Job, a.Menu = job, NoMenu
	a.browser.Background(0, func() {
		err := work(func(done, total int) bool {
			job.Percent = int(100 * float64(done) / float64(max(total, 1)))
			a.browser.Breathe()
			return !job.cancelled
		})
		if a.Job != job {
			return
		}
		if a.Job = nil; errors.Is(err, progress.ErrCancelled) {
			a.Tell(name + " was cancelled.")
		} else {
			a.Fail(err)
		}
	})
}

// quietly is the progress of work that the user did not ask for. It goes on while wanted says so.
func (a *App) quietly(wanted func() bool) progress.Func {
	return func(int, int) bool {
		a.browser.Breathe()
		return wanted()
	}
}
