package direct

import (
	"context"
	"log/slog"
)

// SettleHeld asks about the requests that a browser holds back with no task left to do that, and returns when each
// has been sent or dropped.
func (c *Caller) SettleHeld(ctx context.Context, ownerID, browserID string) {
	done, err := c.takeTurn(ctx, browserID)
	if err != nil {
		return
	}
	defer done()
	if err := c.Actor.SettleHeld(ctx, c.session(ownerID, browserID)); err != nil && ctx.Err() == nil {
		slog.Warn("a held request was not settled", "browser", browserID, "error", err)
	}
}
