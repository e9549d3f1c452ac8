package fifo_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/internal/fifo"
)

func TestQueueActsLikeASlice(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var queue fifo.Queue[int]
		var want []int
		next := 0
		for range 10 {
			for range rapid.IntRange(0, 200).Draw(t, "pushes") {
				queue.Push(next)
				want = append(want, next)
				next++
			}
			for range rapid.IntRange(0, len(want)).Draw(t, "pops") {
				if got := queue.Pop(); got != want[0] {
					t.Fatalf("popped %d, want %d", got, want[0])
				}
				want = want[1:]
			}
			keep := rapid.IntRange(len(want)/2, len(want)).Draw(t, "keep")
			queue.Truncate(keep)
			want = want[:keep]

			if queue.Len() != len(want) {
				t.Fatalf("the length is %d, want %d", queue.Len(), len(want))
			}
			if !slices.Equal(queue.Items(), want) {
				t.Fatalf("the items are %v, want %v", queue.Items(), want)
			}
		}
	})
}

func TestLongClonesStayIndependent(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		queues := []*fifo.Queue[int]{{}}
		wants := [][]int{nil}
		next := 0
		for range 40 {
			i := rapid.IntRange(0, len(queues)-1).Draw(t, "queue")
			queue, want := queues[i], wants[i]
			some := rapid.IntRange(0, len(want)).Draw(t, "some")
			switch rapid.SampledFrom([]string{"push", "push", "pop", "truncate", "set", "clone"}).Draw(t, "change") {
			case "push":
				for range rapid.SampledFrom([]int{1, 20, 300}).Draw(t, "pushes") {
					next++
					queue.Push(next)
					want = append(want, next)
				}
			case "pop":
				for range some {
					queue.Pop()
				}
				want = want[some:]
			case "truncate":
				queue.Truncate(len(want) - some)
				want = want[:len(want)-some]
			case "set":
				if some < len(want) {
					next++
					queue.Set(some, next)
					want[some] = next
				}
			case "clone":
				queues = append(queues, new(queue.Clone()))
				wants = append(wants, slices.Clone(want))
			}
			wants[i] = want

			for i, queue := range queues {
				if !slices.Equal(queue.Items(), wants[i]) {
					t.Fatalf("queue %d holds %v, want %v", i, queue.Items(), wants[i])
				}
			}
		}
	})
}

func TestAShortCloneIsIndependent(t *testing.T) {
	var queue fifo.Queue[int]
	queue.Push(1)
	queue.Push(2)
	queue.Pop()

	clone := queue.Clone()
	queue.Set(0, 9)
	if got, want := clone.Items(), []int{2}; !slices.Equal(got, want) {
		t.Errorf("the clone holds %v, want %v", got, want)
	}
}

func TestASteadyFlowAllocatesNothing(t *testing.T) {
	var queue fifo.Queue[int]
	queue.Push(0)
	flow := func() {
		for i := range 10_000 {
			queue.Push(i)
			queue.Pop()
		}
	}
	if got := testing.AllocsPerRun(1, flow); got != 0 { // it runs flow once beforehand
		t.Errorf("got %v allocations, want 0", got)
	}
}
