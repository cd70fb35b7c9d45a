package main

import (
	"context"

	"errand/config"
	"errand/hub/mcp"
)

type mcpCommand struct{ config.Client }

func (c mcpCommand) Run(ctx context.Context) error {
	if err := mcp.ServeStdio(ctx, c.Contact); ctx.Err() == nil {
		return err
	}
	return nil
}
