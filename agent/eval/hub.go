package eval

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"errand/agent/browser"
)

// Hub calls the REST API. The path is under /api/v1; body and reply are JSON, and either may be nil.
type Hub interface {
	Do(ctx context.Context, method, path string, body, reply any) error
}

func list[T any](ctx context.Context, hub Hub, path string) ([]T, error) {
	var reply struct{ Items []T }
	err := hub.Do(ctx, http.MethodGet, path, nil, &reply)
	return reply.Items, err
}

// useTool calls a browser tool directly.
func (r *runner) useTool(ctx context.Context, tool string, arguments map[string]any) (browser.Result, error) {
	var result browser.Result
	err := r.hub.Do(ctx, http.MethodPost, "/browsers/"+r.BrowserID+"/tools/"+tool, arguments, &result)
	if err == nil && !result.OK {
		err = fmt.Errorf("%s failed: %s", tool, result.Text)
	}
	return result, err
}

// noteTabs remembers the tabs that show the run's pages, and returns those of the remembered that are still open.
// A tab stays the run's own when the model takes it elsewhere.
func (r *runner) noteTabs(ctx context.Context) (open []int, err error) {
	listing, err := r.useTool(ctx, "list_tabs", map[string]any{})
	for _, tab := range listing.Tabs {
		if r.tabs[tab.Number] || strings.HasPrefix(tab.URL, r.pages.url+"/") {
			r.tabs[tab.Number] = true
			open = append(open, tab.Number)
		}
	}
	return open, err
}

func (r *runner) closeTabs(ctx context.Context) error {
	defer clear(r.tabs)
	open, err := r.noteTabs(ctx)
	for _, number := range open {
		if err == nil {
			_, err = r.useTool(ctx, "close_tab", map[string]any{"tab": number})
		}
	}
	return err
}
