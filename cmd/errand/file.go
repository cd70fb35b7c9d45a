package main

import (
	"context"
	"net/url"

	"errand/agent/workflow/logbook"
	"errand/hub/client"
)

type fileCommand struct {
	Remote
	List   listFiles  `cmd:"" help:"List the files that workflows append to."`
	Get    getFile    `cmd:"" help:"Print a file as it is now, to be sent into one on your disk."`
	Remove removeFile `cmd:"" help:"Remove a file. The next append starts it anew."`
}

type listFiles struct{}

func (listFiles) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, "/standing-files", "NAME ROWS CHANGED", func(file logbook.StandingFile) []any {
		return []any{file.Name, file.RowCount, file.UpdatedAt}
	})
}

type namedFile struct {
	Name string `arg:"" help:"The file's name, such as orders.xlsx."`
}

type getFile struct{ namedFile }

func (c getFile) Run(ctx context.Context, hub *client.Client) error {
	return printFile(ctx, hub, "/standing-files/"+url.PathEscape(c.Name))
}

type removeFile struct{ namedFile }

func (c removeFile) Run(ctx context.Context, hub *client.Client, out Output) error {
	return remove(ctx, hub, out, "/standing-files", c.Name, "%q is removed.", c.Name)
}
