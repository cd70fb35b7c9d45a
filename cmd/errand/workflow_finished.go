package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/client"
)

type listFinished struct {
	namedWorkflow
	Waiting bool `env:"-" help:"Only those that wait for you."`
}

func (c listFinished) Run(ctx context.Context, hub *client.Client, out Output) error {
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	if err != nil {
		return err
	}
	items, err := hub.FinishedItems(ctx, saved.ID, c.Waiting)
	if err != nil {
		return err
	}
	return printTable(out, items, "KEY STATE STEP WHEN ID", func(item workflow.FinishedItem) []any {
		return []any{whole(item.Key), item.State, item.Step, item.UpdatedAt, item.ID}
	})
}

type namedItems struct {
	namedWorkflow
	Item string `arg:"" optional:"" help:"The item's key or its id."`
	All  bool   `env:"-" help:"Instead of one item, all of them."`
}

// Validate is for kong.
func (c namedItems) Validate() error {
	if c.Workflow != "" && c.All == (c.Item != "") {
		return errors.New("name one item, or give --all")
	}
	return nil
}

// pick returns the path of the workflow's items, and the id of the one that is named, if any.
func (c namedItems) pick(ctx context.Context, hub *client.Client) (path, id string, err error) {
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	path = "/workflows/" + saved.ID + "/finished"
	if err != nil || c.All {
		return path, "", err
	}
	items, err := hub.FinishedItems(ctx, saved.ID, false)
	if err != nil {
		return "", "", err
	}
	items = slices.DeleteFunc(items, func(item workflow.FinishedItem) bool { return item.Key != c.Item && item.ID != c.Item })
	switch len(items) {
	case 0:
		return "", "", fmt.Errorf("the workflow has no item %q; see `errand workflow finished`", c.Item)
	case 1:
		return path, items[0].ID, nil
	}
	return "", "", fmt.Errorf("several loops have an item %q; give its id, from `errand workflow finished`", c.Item)
}

type clearFinished struct{ namedItems }

func (c clearFinished) Run(ctx context.Context, hub *client.Client, out Output) error {
	path, id, err := c.pick(ctx, hub)
	if err != nil {
		return err
	}
	if id != "" {
		return remove(ctx, hub, out, path, id, "The next run does %q again.", c.Item)
	}
	if err := hub.Do(ctx, http.MethodDelete, path, nil, nil); err != nil {
		return err
	}
	return out.print(struct{}{}, "The next run does every item again.")
}

type settleFinished struct {
	namedItems
	Unconfirmed tasks.Choice `env:"-" enum:"taken,again" required:"" placeholder:"taken|again" help:"What you found on the site: it has the item, or that is to be sent again."`
}

func (c settleFinished) Run(ctx context.Context, hub *client.Client, out Output) error {
	path, id, err := c.pick(ctx, hub)
	if err != nil {
		return err
	}
	settlement := api.Settlement{Item: id, Unconfirmed: c.Unconfirmed}
	if err := hub.Do(ctx, http.MethodPost, path+"/settle", settlement, nil); err != nil {
		return err
	}
	return out.print(settlement, "It is settled. The next run does what is left.")
}
