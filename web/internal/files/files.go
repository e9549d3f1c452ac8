// Package files owns what the user has opened besides runs: a client's log, a capture, a server's log and the game file.
// A worker reads them, and the page keeps its replies.
package files

import (
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/lesson"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// Page is the parts of the page that the files work with.
type Page struct {
	runs.Page
	Scheduler jobs.Scheduler
	Workers   *worker.Pool
	History   *runs.History
	Lesson    *lesson.Lesson
	GameFile  *GameFile
}
