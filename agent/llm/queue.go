package llm

import (
	"context"
	"slices"
	"sync"
)

// queue admits a limited number of requests at once. Parties take turns, so that one with many requests starves nobody.
type queue struct {
	mu      sync.Mutex
	limit   int
	running int
	waiting []*waiter
	turns   int
	served  map[string]int // the last turn of each party, since the queue was last idle
}

type waiter struct {
	party    string
	admitted chan struct{}
}

func (q *queue) enter(ctx context.Context, party string, limit int) (release func(), err error) {
	w := &waiter{party, make(chan struct{})}
	q.change(func() { q.limit, q.waiting = limit, append(q.waiting, w) })
	leave := func() {
		q.change(func() {
			if i := slices.Index(q.waiting, w); i >= 0 {
				q.waiting = slices.Delete(q.waiting, i, i+1)
			} else {
				q.running--
			}
		})
	}
	select {
	case <-w.admitted:
		return leave, nil
	case <-ctx.Done():
		leave()
		return nil, ctx.Err()
	}
}

// change applies an edit, and then admits whoever fits, the party served longest ago first.
func (q *queue) change(edit func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.running == 0 {
		q.served = map[string]int{}
	}
	edit()
	for q.running < q.limit && len(q.waiting) > 0 {
		next := slices.MinFunc(q.waiting, func(a, b *waiter) int { return q.served[a.party] - q.served[b.party] })
		q.waiting = slices.DeleteFunc(q.waiting, func(w *waiter) bool { return w == next })
		q.running++
		q.turns++
		q.served[next.party] = q.turns
		close(next.admitted)
	}
}

func (q *queue) load() (running, queued int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.running, len(q.waiting)
}
