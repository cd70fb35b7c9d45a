package auth

import (
	"context"
	"sync"
	"time"

	"errand/internal/wake"

	"golang.org/x/time/rate"
)

const (
	freeFailures = 10
	forgiveEvery = 6 * time.Second
	failurePause = 150 * time.Millisecond
	maxAddresses = 4096
)

// throttle counts each address's failures.
type throttle struct {
	mu        sync.Mutex
	allowance map[string]*rate.Limiter
}

// spend takes one from the address's allowance, and reports whether any was left.
func (t *throttle) spend(address string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.allowance == nil {
		t.allowance = map[string]*rate.Limiter{}
	}
	if t.allowance[address] == nil && len(t.allowance) >= maxAddresses {
		for known, allowance := range t.allowance {
			if allowance.Tokens() >= freeFailures {
				delete(t.allowance, known)
			}
		}
		if len(t.allowance) >= maxAddresses {
			address = "" // the rest share one
		}
	}
	if t.allowance[address] == nil {
		t.allowance[address] = rate.NewLimiter(rate.Every(forgiveEvery), freeFailures)
	}
	return t.allowance[address].Allow()
}

func (t *throttle) forgive(address string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.allowance, address)
}

// fail returns the error for a failed attempt, after a pause once the address has had its share.
func (t *throttle) fail(ctx context.Context, address string) error {
	if t.spend(address) {
		return ErrRefused
	}
	_ = wake.Sleep(ctx, failurePause, nil) // a caller that has gone is refused all the same
	return ErrSlowDown
}
