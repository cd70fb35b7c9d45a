package act

import (
	"context"

	"errand/agent/browser"
)

// A scene is kept for every page on which a task acts, so it is held to a size.
const (
	sceneBlockBytes = 16 << 10
	sceneTableBytes = 32 << 10
)

// Scene is a page as it was just before an action. From it, a draft learns where a typed value was read, and which
// rows of a list were left alone.
type Scene struct {
	URL    string          `json:"url"`
	Title  string          `json:"title,omitempty"`
	Blocks []browser.Block `json:"blocks,omitempty"`
	Table  *browser.Table  `json:"table,omitempty"` // the main one; Omitted counts the rows for which there was no room
	Paged  bool            `json:"paged,omitempty"` // that table goes on beyond this page
}

// scene returns nil for a page that cannot be looked at. The action that follows meets the same trouble, and reports it.
func (a *Actor) scene(ctx context.Context, session Session) *Scene {
	seen, err := a.look(ctx, session.WithoutWaiting(), browser.Op{Glance: &browser.Empty{}})
	if err != nil || seen.Content == nil || seen.Page == nil {
		return nil
	}
	scene := &Scene{URL: seen.Page.URL, Title: seen.Page.Title, Paged: seen.Pager != nil && seen.Pager.Pages > 1}
	scene.Blocks = within(sceneBlockBytes, seen.Content.Blocks, func(block browser.Block) int {
		return len(block.Text) + len(block.Lead) + bytesOf(block.Cells) + len(`{"text":"","before":0,"after":0}`)
	})
	if seen.Table != nil {
		table := *seen.Table
		table.Rows = within(sceneTableBytes, table.Rows, bytesOf)
		table.Omitted += len(seen.Table.Rows) - len(table.Rows)
		table.IDs = table.IDs[:min(len(table.IDs), len(table.Rows))]
		scene.Table = &table
	}
	return scene
}

// within returns the first items that fit in so many bytes.
func within[T any](room int, items []T, size func(T) int) []T {
	for i, item := range items {
		room -= size(item)
		if room < 0 {
			return items[:i]
		}
	}
	return items
}

func bytesOf(texts []string) (total int) {
	for _, text := range texts {
		total += len(text) + len(`"",`)
	}
	return total
}
