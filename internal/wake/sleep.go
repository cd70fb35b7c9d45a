package wake

import (
	"context"
	"time"
)

// Sleep returns after a pause, or sooner when woken, which may be nil. Its error is the context's cause.
func Sleep(ctx context.Context, pause time.Duration, woken <-chan struct{}) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(pause):
	case <-woken:
	}
	return nil
}
