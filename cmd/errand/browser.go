package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/client"
)

type browserCommand struct {
	Remote
	Open   openBrowser   `cmd:"" default:"withargs" help:"Open a paired Chromium with a lasting profile of its own. This is the default."`
	List   listBrowsers  `cmd:"" help:"List the paired browsers."`
	Rename renameBrowser `cmd:"" help:"Rename a browser."`
	Revoke revokeBrowser `cmd:"" help:"Revoke a browser, and end its tasks."`
}

type openBrowser struct{ ownBrowser }

func (c openBrowser) Run(ctx context.Context, hub *client.Client, remote Remote) error {
	return c.open(ctx, hub, remote.Folder, "")
}

type listBrowsers struct{}

func (listBrowsers) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, "/browsers", "ID NAME ONLINE VERSION SEEN", func(b api.Browser) []any {
		return []any{b.ID, b.Name, b.Online, b.Version, b.LastSeenAt}
	})
}

type namedBrowser struct {
	Browser string `arg:"" help:"Its name or its id."`
}

func (c namedBrowser) find(ctx context.Context, hub *client.Client) (api.Browser, error) {
	if c.Browser == "" { // which would pick the only one
		return api.Browser{}, errors.New("the browser's name is empty")
	}
	return hub.PickBrowser(ctx, c.Browser)
}

type renameBrowser struct {
	namedBrowser
	Name string `arg:"" help:"Its new name."`
}

func (c renameBrowser) Run(ctx context.Context, hub *client.Client, out Output) error {
	browser, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	if err := hub.Do(ctx, http.MethodPatch, "/browsers/"+browser.ID, api.BrowserEdit{Name: c.Name}, &browser); err != nil {
		return err
	}
	return out.print(browser, "The browser is now called %q.", browser.Name)
}

type revokeBrowser struct{ namedBrowser }

func (c revokeBrowser) Run(ctx context.Context, hub *client.Client, out Output) error {
	browser, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	return remove(ctx, hub, out, "/browsers", browser.ID, "Browser %q is revoked.", browser.Name)
}

type pairCommand struct {
	Remote
	Name string `placeholder:"NAME" help:"What the browser will be called."`
}

func (c pairCommand) Run(ctx context.Context, hub *client.Client) error {
	var pairing auth.Pairing
	if err := hub.Do(ctx, http.MethodPost, "/pairings", api.NewPairing{Name: c.Name}, &pairing); err != nil {
		return err
	}
	if !c.JSON {
		fmt.Fprintf(os.Stderr, "Paste this into the side panel. It pairs one browser, until %s:\n", pairing.ExpiresAt.Local().Format("15:04"))
	}
	return c.print(pairing, "%s", pairing.Code)
}

type extensionCommand struct {
	Remote
	Out  string `required:"" type:"path" placeholder:"DIR" help:"An empty or new folder, or an earlier copy to update."`
	Name string `placeholder:"NAME" help:"What the browser will be called."`
}

func (c extensionCommand) Run(ctx context.Context, hub *client.Client) error {
	earlier, _ := os.ReadDir(c.Out) // only a copy of the extension is written over
	if err := hub.WriteExtension(ctx, c.Out, api.NewPairing{Name: c.Name}); err != nil {
		return err
	}
	written := map[string]string{"folder": c.Out}
	if len(earlier) > 0 {
		return c.print(written, "The extension in %s is updated. Press Reload on its card at chrome://extensions; it stays paired.", c.Out)
	}
	return c.print(written, "The extension is written. It pairs one browser, within a day:\n"+loadUnpacked, c.Out)
}
