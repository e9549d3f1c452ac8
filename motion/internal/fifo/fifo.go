// Package fifo is a queue that reuses its storage, so that a steady flow of
// pushes and pops allocates nothing.
package fifo

import "slices"

// minPopped is how many items are popped before their room is reused.
// Without it, a short queue would move its items at every other pop.
const minPopped = 64

// Queue is a first-in, first-out list. The zero value is empty.
type Queue[T any] struct {
	items []T
	head  int // the items before this index have been popped
}

// Len is the number of items queued.
func (q *Queue[T]) Len() int { return len(q.items) - q.head }

// Items returns the queue itself, head first. It is valid until the next change.
func (q *Queue[T]) Items() []T { return q.items[q.head:] }

// Push appends an item.
func (q *Queue[T]) Push(item T) {
	q.items = append(q.items, item)
}

// Pop removes the head, which must exist.
func (q *Queue[T]) Pop() T {
	item := q.items[q.head]
	q.head++

	// Move the rest to the front once half the items are popped. That costs at most one move for each pop.
	if q.head >= minPopped && 2*q.head >= len(q.items) {
		remaining := copy(q.items, q.items[q.head:])
		q.items = q.items[:remaining]
		q.head = 0
	}
	return item
}

// Truncate keeps the first n items.
func (q *Queue[T]) Truncate(n int) {
	q.items = q.items[:q.head+n]
}

// Clone returns a queue that shares no storage with q.
func (q *Queue[T]) Clone() Queue[T] {
	return Queue[T]{items: slices.Clone(q.Items())}
}
