package workspace

import "github.com/acmotion/motionlab/motion/progress"

// Job is long work that the user started, and can cancel.
type Job struct {
	Name    string
	Percent int
}

// Jobs runs one job at a time, in the background.
type Jobs struct {
	scheduler Scheduler
	notices   *Notices
	current   *Job
}

func newJobs(scheduler Scheduler, notices *Notices) *Jobs {
	return &Jobs{scheduler: scheduler, notices: notices}
}

// Current is the job that is running, if one is.
func (j *Jobs) Current() (Job, bool) {
	if j.current == nil {
		return Job{}, false
	}
	return *j.current, true
}

// Cancel stops the job that is running.
func (j *Jobs) Cancel() {
	if j.current != nil {
		j.notices.Tell(j.current.Name + " was cancelled.")
		j.current = nil
	}
}

// start runs work in place of any other job, and shows its error if it has one.
func (j *Jobs) start(name string, work func(onProgress progress.Func) error) {
	job := &Job{Name: name}
	j.current = job
	onProgress := func(done, total int) bool {
		job.Percent = int(100 * float64(done) / float64(max(total, 1)))
		j.scheduler.Yield()
		return j.current == job
	}
	j.scheduler.Background(0, func() {
		if j.current != job {
			return
		}
		err := work(onProgress)
		if j.current == job {
			j.current = nil
			j.notices.Fail(err)
		}
	})
}

// backgroundProgress is for work that the user did not ask for. It shows nothing, and goes on while it is wanted.
func backgroundProgress(scheduler Scheduler, isWanted func() bool) progress.Func {
	return func(int, int) bool {
		scheduler.Yield()
		return isWanted()
	}
}
