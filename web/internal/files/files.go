// Package files owns what the user has opened besides runs: a client's log, a capture, a server's log and the game file.
package files

import (
	"bufio"
	"io"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/lesson"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// Page is the parts of the page that the files work with.
type Page struct {
	runs.Page
	Scheduler jobs.Scheduler
	History   *runs.History
	Lesson    *lesson.Lesson
	GameFile  *GameFile
}

// WholeFile reads a file from its start, and reports how far it has come.
func WholeFile(file io.ReaderAt, size int, onProgress progress.Func) io.Reader {
	const bufferSize = 1 << 20 // each read waits for the browser
	whole := bufio.NewReaderSize(io.NewSectionReader(file, 0, int64(size)), bufferSize)
	return onProgress.Reader(whole, size)
}
