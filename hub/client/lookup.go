package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent/workflow"
	"errand/hub/api"
)

// AllWorkflows is the path of the longest list of workflows.
const AllWorkflows = "/workflows?limit=500"

// Pick returns the item of a list that has that id or, whatever its case, that name. kind is what an item is called.
func Pick[T any](ctx context.Context, c *Client, path, kind, wanted string, identify func(T) (id, name string)) (picked T, err error) {
	items, err := List[T](ctx, c, path)
	if err != nil {
		return picked, err
	}
	return pick(items, kind, wanted, identify)
}

func pick[T any](items []T, kind, wanted string, identify func(T) (id, name string)) (picked T, err error) {
	var names, ids []string
	for _, item := range items {
		id, name := identify(item)
		if id == wanted {
			return item, nil
		}
		names = append(names, name)
		if strings.EqualFold(name, strings.TrimSpace(wanted)) {
			picked, ids = item, append(ids, id)
		}
	}
	switch len(ids) {
	case 0:
		return picked, fmt.Errorf("there is no %s %q; there are %q", kind, wanted, names[:min(len(names), 20)])
	case 1:
		return picked, nil
	}
	return picked, fmt.Errorf("%d %ss are named %q; give one of their ids: %s", len(ids), kind, wanted, strings.Join(ids, ", "))
}

// BrowserChoice says that the caller has to name a browser, or to name it better.
type BrowserChoice struct{ Among string }

func (e BrowserChoice) Error() string { return "name one of these with --browser: " + e.Among }

// PickBrowser returns the browser with that name or id. With neither, it is the only one that is online, or the only
// one that there is.
func (c *Client) PickBrowser(ctx context.Context, wanted string) (api.Browser, error) {
	paired, err := List[api.Browser](ctx, c, "/browsers")
	switch {
	case err != nil:
		return api.Browser{}, err
	case len(paired) == 0:
		return api.Browser{}, errors.New("no browser is paired; run `errand browser`, or pair one on the admin page")
	case wanted != "":
		return pick(paired, "browser", wanted, func(b api.Browser) (id, name string) { return b.ID, b.Name })
	case len(paired) == 1:
		return paired[0], nil
	}
	if online := slices.DeleteFunc(slices.Clone(paired), func(b api.Browser) bool { return !b.Online }); len(online) == 1 {
		return online[0], nil
	}
	names := make([]string, len(paired))
	for i, b := range paired {
		names[i] = fmt.Sprintf("%q", b.Name)
		if !b.Online {
			names[i] += " (offline)"
		}
	}
	return api.Browser{}, BrowserChoice{strings.Join(names, ", ")}
}

// PickBackend returns the id of the backend with that name or id, or "" for none.
func (c *Client) PickBackend(ctx context.Context, wanted string) (string, error) {
	if wanted == "" {
		return "", nil
	}
	backend, err := Pick(ctx, c, "/backends", "backend", wanted, IdentifyBackend)
	return backend.ID, err
}

// IdentifyBackend is for Pick.
func IdentifyBackend(b api.Backend) (id, name string) { return b.ID, b.Name }

// PickWorkflow returns the workflow with that name or id. It prefers a kept one to the drafts that share its name.
func (c *Client) PickWorkflow(ctx context.Context, wanted string) (workflow.Workflow, error) {
	identify := func(saved workflow.Workflow) (id, name string) { return saved.ID, saved.Name }
	if kept, err := Pick(ctx, c, AllWorkflows+"&kind=kept", "workflow", wanted, identify); err == nil {
		return kept, nil
	}
	return Pick(ctx, c, AllWorkflows, "workflow", wanted, identify)
}

// FinishedItems lists all of a workflow's items, or those that wait for the user.
func (c *Client) FinishedItems(ctx context.Context, workflowID string, waiting bool) ([]workflow.FinishedItem, error) {
	const pageSize = 500
	path := fmt.Sprintf("/workflows/%s/finished?limit=%d", workflowID, pageSize)
	if waiting {
		path += "&state=waiting"
	}
	items := []workflow.FinishedItem{}
	for before := ""; ; before = "&before=" + items[len(items)-1].ID {
		page, err := List[workflow.FinishedItem](ctx, c, path+before)
		items = append(items, page...)
		if err != nil || len(page) < pageSize {
			return items, err
		}
	}
}
