// Package fifo is a queue that reuses its storage, so that a steady flow of
// pushes and pops allocates nothing. Copies of a long queue share their items.
package fifo

import "slices"

const (
	// minPopped is how many items are popped before their room is reused.
	// Without it, a short queue would move its items at every other pop.
	minPopped = 64
	// minShared is the length from which Clone shares the items.
	minShared = 128
)

// Queue is a first-in, first-out list. The zero value is empty.
type Queue[T any] struct {
	items  []T
	head   int // the items before this index have been popped
	shared int // the items before this index belong to a copy too, and must not be written
}

// Len is the number of items queued.
func (q *Queue[T]) Len() int { return len(q.items) - q.head }

// Items returns the queue itself, head first, for reading. It is valid until the next change.
func (q *Queue[T]) Items() []T { return q.items[q.head:] }

// Set replaces an item. The head's index is 0.
func (q *Queue[T]) Set(index int, item T) {
	if q.head+index < q.shared {
		q.move()
	}
	q.items[q.head+index] = item
}

// Push appends an item.
func (q *Queue[T]) Push(item T) {
	end := len(q.items)
	if q.shared > 0 && (end < q.shared || end == cap(q.items)) {
		q.move()
	}
	q.items = append(q.items, item)
}

// move takes the items to storage of the queue's own, with room to grow.
func (q *Queue[T]) move() {
	items := make([]T, q.Len(), q.Len()+q.Len()/4+minPopped)
	copy(items, q.Items())
	*q = Queue[T]{items: items}
}

// Pop removes the head, which must exist.
func (q *Queue[T]) Pop() T {
	item := q.items[q.head]
	q.head++

	// Move the rest to the front once half the items are popped. That costs at most one move for each pop.
	if q.shared == 0 && q.head >= minPopped && 2*q.head >= len(q.items) {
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

// Clone returns an independent queue. If it is long, the two share their items until one must write to them.
func (q *Queue[T]) Clone() Queue[T] {
	if q.Len() < minShared {
		return Queue[T]{items: slices.Clone(q.Items())}
	}
	if q.shared < len(q.items) { // so that cloning an unchanged clone only reads it
		q.shared = len(q.items)
	}
	return Queue[T]{items: slices.Clip(q.Items()), shared: q.Len()}
}
