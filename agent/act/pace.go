package act

import (
	"context"
	"maps"
	"math/rand/v2"
	"sync"
	"time"

	"errand/internal/wake"
)

const (
	shortestPause = 700 * time.Millisecond
	meanExtra     = 600 * time.Millisecond
	longestPause  = 4 * time.Second
)

// pace spaces out a person's paced actions on each site, in however many tabs and browsers they happen.
type pace struct {
	mu   sync.Mutex
	last map[[2]string]time.Time // when the latest is due, by owner and site
}

// book returns how long an action waits, so that its pause follows those of the actions before it.
func (p *pace) book(ownerID, site string, pause time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.last == nil {
		p.last = map[[2]string]time.Time{}
	}
	now := time.Now()
	maps.DeleteFunc(p.last, func(_ [2]string, due time.Time) bool { return due.Before(now) })
	key := [2]string{ownerID, site}
	if due, queued := p.last[key]; queued {
		pause += due.Sub(now)
	}
	p.last[key] = now.Add(pause)
	return pause
}

// pause waits as a person does between two actions: mostly briefly, and now and then longer.
func (a *attempt) pause(ctx context.Context) error {
	if !a.verdict.Paced || !a.request.Tool.Acts {
		return nil
	}
	pause := min(shortestPause+time.Duration(rand.ExpFloat64()*float64(meanExtra)), longestPause)
	return wake.Sleep(ctx, a.pace.book(a.session.OwnerID, a.action.Site, pause), nil)
}
