package api

import (
	"context"
	"slices"
	"sync"

	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/hub/store"
)

// Discovery turns the model servers on the hub's machine into backends.
type Discovery struct {
	Store  *store.Store
	Models *llm.Client
	URLs   []string // the only addresses that it tries

	mu sync.Mutex
}

// Run adds each server that has a model and is no backend yet. It also returns the servers that have no model.
func (d *Discovery) Run(ctx context.Context) (added []tasks.Backend, empty []llm.Found, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	known, err := d.Store.Backends(ctx)
	if err != nil || len(d.URLs) == 0 {
		return nil, nil, err
	}
	for _, found := range d.Models.Discover(ctx, d.URLs) {
		if found.Model == "" {
			empty = append(empty, found)
			continue
		}
		if slices.ContainsFunc(known, func(backend tasks.Backend) bool { return backend.URL == found.URL }) {
			continue
		}
		backend := tasks.NewBackend()
		backend.Name, backend.URL, backend.Model = found.Name, found.URL, found.Model
		if err := d.Store.AddBackend(ctx, &backend); err != nil {
			return added, empty, err
		}
		added = append(added, backend)
	}
	return added, empty, nil
}
