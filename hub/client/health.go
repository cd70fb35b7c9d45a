package client

import (
	"context"
	"net/http"

	"errand/hub/api"
)

// Health asks whether the hub is up. It needs no token.
func (c *Client) Health(ctx context.Context) (health api.HubHealth, err error) {
	err = c.exchange(ctx, http.MethodGet, "/healthz", nil, &health)
	return health, err
}
