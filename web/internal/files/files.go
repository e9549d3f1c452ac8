// Package files owns what the user has opened besides runs: a client's log, a capture, a server's log and the game file.
// A worker reads them, and the page keeps its replies.
package files

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/task"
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

// CouldNotOpen puts a file's name before an error, if there is one.
func CouldNotOpen(file task.File, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("could not open %s: %w", file.Name, err)
}
