package web

import (
	"syscall/js"
	"time"
)

// How long background work keeps the thread, in ms. The first turn is the longer,
// so that most work is done before the page is painted again, and never shows as a job.
const (
	firstTurn = 30
	laterTurn = 12
)

// scheduler runs long work in goroutines that take turns with the browser.
//
// The browser gets the thread back only when every goroutine is blocked. Two that slept on
// Go's timers could wake each other for ever, so each waits for a timer of the browser's own.
type scheduler struct {
	onProgress func() // work is letting the page run
	onDone     func() // work has ended

	turnEnds  float64       // in ms
	turnEnded chan struct{} // closed then, if Start is waiting for that

	wake    js.Func
	waiting map[int]chan struct{} // by ticket
	tickets int
}

func newScheduler(onProgress, onDone func()) *scheduler {
	s := &scheduler{onProgress: onProgress, onDone: onDone, waiting: map[int]chan struct{}{}}
	s.wake = js.FuncOf(func(_ js.Value, args []js.Value) any {
		ticket := args[0].Int()
		close(s.waiting[ticket])
		delete(s.waiting, ticket)
		return nil
	})
	return s
}

// wait blocks a goroutine while the browser runs. It must not be called in an event's handler.
func (s *scheduler) wait(delay time.Duration) {
	s.tickets++
	woken := make(chan struct{})
	s.waiting[s.tickets] = woken
	window.Call("setTimeout", s.wake, delay.Milliseconds(), s.tickets)
	<-woken
}

func (s *scheduler) Start(work func()) {
	outer := s.turnEnded // work may start more work
	ended := make(chan struct{})
	s.turnEnded = ended
	s.turnEnds = milliseconds() + firstTurn
	go func() {
		work()
		s.onDone()
		s.endTurn()
	}()
	<-ended
	s.turnEnded = outer
}

func (s *scheduler) Background(delay time.Duration, work func()) {
	go func() {
		s.wait(delay)
		s.turnEnds = milliseconds() + laterTurn
		work()
		s.onDone()
	}()
}

func (s *scheduler) Yield() {
	if milliseconds() < s.turnEnds {
		return
	}
	s.onProgress()
	s.endTurn()
	s.wait(0)
	s.turnEnds = milliseconds() + laterTurn
}

// await lets the page run until a promise settles. Like Yield, it is for the scheduler's work.
func (s *scheduler) await(promise js.Value) (js.Value, error) {
	s.onProgress()
	s.endTurn()
	result, err := await(promise)
	s.turnEnds = milliseconds() + laterTurn
	return result, err
}

// endTurn lets Start return, if it is waiting.
func (s *scheduler) endTurn() {
	if s.turnEnded != nil {
		close(s.turnEnded)
		s.turnEnded = nil
	}
}
