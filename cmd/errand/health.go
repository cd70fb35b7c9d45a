package main

import (
	"context"
	"time"

	"errand/config"
	"errand/hub/client"
)

const healthTimeout = 5 * time.Second

type healthCommand struct{ Remote }

func (c healthCommand) Run(ctx context.Context) (err error) {
	contact := config.Contact{URL: c.URL} // which needs no token here
	if c.URL == "" {
		if contact, err = c.Contact(); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	health, err := client.New(contact).Health(ctx)
	if err != nil {
		return err
	}
	return c.print(health, "%s: Errand %s", health.Status, health.Version)
}
