package fakebrowser

import (
	"iter"
	"time"
)

// Scheduler queues background work. A turn ends at each Yield, apart from the first of work that is started at once.
type Scheduler struct {
	FirstTurn int // how many calls to Yield that one lasts

	queue   []*task
	running *task
}

// task is work that can be paused and resumed.
type task struct {
	resume     func() (struct{}, bool)
	pause      func(struct{}) bool
	yieldsLeft int
}

func newTask(work func()) *task {
	t := &task{}
	t.resume, _ = iter.Pull(func(pause func(struct{}) bool) {
		t.pause = pause
		work()
	})
	return t
}

// Start implements jobs.Scheduler.
func (s *Scheduler) Start(work func()) {
	t := newTask(work)
	t.yieldsLeft = s.FirstTurn
	s.run(t)
}

// Background queues work. Its delay is ignored.
func (s *Scheduler) Background(_ time.Duration, work func()) {
	s.queue = append(s.queue, newTask(work))
}

// Yield implements jobs.Scheduler.
func (s *Scheduler) Yield() {
	t := s.running
	if t == nil {
		panic("Yield was called outside background work, where a real page would hang")
	}
	if t.yieldsLeft > 0 {
		t.yieldsLeft--
	} else {
		t.pause(struct{}{})
	}
}

// wait ends the running work's turn, however much of it is left.
func (s *Scheduler) wait() {
	if s.running != nil {
		s.running.yieldsLeft = 0
	}
	s.Yield()
}

func (s *Scheduler) run(t *task) {
	outer := s.running
	s.running = t
	_, unfinished := t.resume()
	s.running = outer
	if unfinished {
		s.queue = append(s.queue, t)
	}
}

// Turn gives a turn to the work that has waited longest, if there is any.
func (s *Scheduler) Turn() {
	if len(s.queue) > 0 {
		next := s.queue[0]
		s.queue = s.queue[1:]
		s.run(next)
	}
}

// Finish runs all background work to its end.
func (s *Scheduler) Finish() {
	for len(s.queue) > 0 {
		s.Turn()
	}
}

// Abandon drops all background work, as leaving the page does.
func (s *Scheduler) Abandon() { s.queue = nil }
