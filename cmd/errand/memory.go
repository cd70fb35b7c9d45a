package main

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"errand/hub/api"
	"errand/hub/client"
	"errand/search"
)

type memoryCommand struct {
	Remote
	List   listMemories   `cmd:"" help:"List memories, the last written first."`
	Search searchMemories `cmd:"" help:"Search memories, the best match first."`
	Show   showMemory     `cmd:"" help:"Print a memory's whole text."`
	Add    addMemory      `cmd:"" help:"Add a memory."`
	Remove removeMemory   `cmd:"" help:"Remove a memory."`
	Export exportMemories `cmd:"" help:"Print all memories as JSON."`
	Import importMemories `cmd:"" help:"Add the memories of an exported file."`
}

type memoryFilter struct {
	Type search.Type `env:"-" enum:",${memoryTypes}" default:"" placeholder:"TYPE" help:"Only one of ${memoryTypes}."`
	Site string      `env:"-" placeholder:"HOST" help:"Only those from this site and its subdomains."`
	Limited
}

func (f memoryFilter) list(ctx context.Context, hub *client.Client, out Output, words string) error {
	query := url.Values{"q": {words}, "type": {string(f.Type)}, "site": {f.Site}}
	return printList(ctx, hub, out, "/memories"+f.query()+"&"+query.Encode(), "ID TYPE WRITTEN TEXT", func(hit search.Hit) []any {
		return []any{hit.ID, hit.Type, hit.UpdatedAt, hit.Text}
	})
}

type listMemories struct{ memoryFilter }

func (c listMemories) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.list(ctx, hub, out, "")
}

type searchMemories struct {
	Words []string `arg:"" help:"Plain words."`
	memoryFilter
}

func (c searchMemories) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.list(ctx, hub, out, strings.Join(c.Words, " "))
}

type namedMemory struct {
	ID string `arg:"" help:"The memory's id."`
}

type showMemory struct{ namedMemory }

func (c showMemory) Run(ctx context.Context, hub *client.Client, out Output) error {
	var memory search.Memory
	if err := hub.Do(ctx, http.MethodGet, "/memories/"+url.PathEscape(c.ID), nil, &memory); err != nil {
		return err
	}
	return out.print(memory, "%s", memory.Text)
}

type addMemory struct {
	Text   []string    `arg:"" help:"What to remember."`
	Type   search.Type `env:"-" enum:"${memoryTypes}" default:"preference" help:"One of ${memoryTypes}."`
	Source string      `env:"-" placeholder:"URL" help:"The page that it came from."`
	Pinned bool        `env:"-" help:"It never expires. A pinned preference comes first when not all fit in a task."`
}

func (c addMemory) Run(ctx context.Context, hub *client.Client, out Output) error {
	var memory search.Memory
	wish := api.NewMemory{Type: c.Type, Text: strings.Join(c.Text, " "), URL: c.Source, Pinned: c.Pinned}
	if err := hub.Do(ctx, http.MethodPost, "/memories", wish, &memory); err != nil {
		return err
	}
	return out.print(memory, "%s", memory.ID)
}

type removeMemory struct{ namedMemory }

func (c removeMemory) Run(ctx context.Context, hub *client.Client, out Output) error {
	return remove(ctx, hub, out, "/memories", c.ID, "The memory is removed.")
}

type exportMemories struct{}

func (exportMemories) Run(ctx context.Context, hub *client.Client) error {
	return printFile(ctx, hub, "/memory/export")
}

type importMemories struct{ importedFile }

func (c importMemories) Run(ctx context.Context, hub *client.Client, out Output) error {
	var count search.Imported
	if err := hub.Do(ctx, http.MethodPost, "/memory/import", c.File, &count); err != nil {
		return err
	}
	return out.print(count, "Added: %d, of which %d had a secret taken out. Known already: %d.", count.Added, count.Redacted, count.Known)
}
