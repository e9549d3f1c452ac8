package fifo

import "slices"

// longList is the length from which moving a list to larger storage takes a noticeable time.
const longList = 4096

// Grow makes room for one more item in a long list that is full. It moves the items
// a few at a time, and calls onStep in between so that the caller can yield.
func Grow[T any](list []T, onStep func()) []T {
	const itemsPerStep = 16
	if len(list) < longList || len(list) < cap(list) {
		return list
	}
	larger := make([]T, 0, len(list)+len(list)/4)
	for chunk := range slices.Chunk(list, itemsPerStep) {
		larger = append(larger, chunk...)
		onStep()
	}
	return larger
}

// Grow is [Grow] for the queue's next Push.
func (q *Queue[T]) Grow(onStep func()) {
	if q.Len() >= longList && len(q.items) == cap(q.items) {
		*q = Queue[T]{items: Grow(q.Items(), onStep)}
	}
}
