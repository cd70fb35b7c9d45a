package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"errand/config"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/chromium"
	"errand/hub/client"
)

const loadUnpacked = `  1. Open chrome://extensions and switch on Developer mode.
  2. Press "Load unpacked" and choose %s
  3. Press Alt+Shift+E, or click Errand's icon under the puzzle piece, to open the side panel.`

// arrivalPoll is how often the hub is asked whether the browser has connected.
const arrivalPoll = 250 * time.Millisecond

type ownBrowser struct {
	Chromium string `help:"The browser program. Default: Chromium or Chrome, where they are usually installed." placeholder:"PATH"`
	Headless bool   `help:"Show no window, as on a machine with no display."`
}

// open runs the browser until the user closes it or ctx ends. Its window shows the page for a first task, and a
// loginSecret logs it in there.
func (b ownBrowser) open(ctx context.Context, hub *client.Client, folder config.Folder, loginSecret string) error {
	program, err := chromium.Find(ctx, b.Chromium)
	if err != nil {
		return err
	}
	dir, err := folder.Path()
	if err == nil {
		dir, err = program.Folder(dir)
	}
	if err != nil {
		return err
	}
	options := chromium.Options{
		Profile: filepath.Join(dir, "profile"), Extension: filepath.Join(dir, "extension"),
		Headless: b.Headless || !chromium.HasDisplay(),
	}
	if program.Branded && options.Headless {
		return errors.New("branded Chrome needs a window to load the extension; install Chromium, or name one with --chromium")
	}
	if err := os.MkdirAll(options.Profile, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); !locked {
		return cmp.Or(err, fmt.Errorf("a browser is already running on the profile %s", options.Profile))
	}
	defer lock.Close()
	// The extension knows this name, and shows it in the reader's language.
	if err := hub.WriteOwnExtension(ctx, options.Extension, auth.OwnBrowser.English); err != nil {
		return err
	}
	if !options.Headless {
		if options.URL, err = startPage(hub.URL(), loginSecret, dir); err != nil {
			return err
		}
	}
	if program.Branded {
		fmt.Printf("Google Chrome does not let a program load an extension. The first time, do it in the window that opens:\n"+loadUnpacked+"\n", options.Extension)
	}
	return b.run(ctx, hub, program, options)
}

func (b ownBrowser) run(ctx context.Context, hub *client.Client, program chromium.Program, options chromium.Options) error {
	online, err := onlineBrowsers(ctx, hub)
	if err != nil {
		return err
	}
	running, err := program.Start(ctx, options)
	if err != nil {
		return err
	}
	poll := time.NewTicker(arrivalPoll)
	defer poll.Stop()
	for {
		select {
		case <-poll.C:
			now, _ := onlineBrowsers(ctx, hub) // a hub that is away is asked again
			if slices.ContainsFunc(now, func(id string) bool { return !slices.Contains(online, id) }) {
				poll.Stop()
				fmt.Println(b.ready(options))
			}
		case err := <-running.Exited:
			if err != nil && ctx.Err() == nil {
				return fmt.Errorf("%s, on the profile %s, ended: %w", program.Path, options.Profile, err)
			}
			return nil
		}
	}
}

func onlineBrowsers(ctx context.Context, hub *client.Client) (ids []string, err error) {
	browsers, err := client.List[api.Browser](ctx, hub, "/browsers")
	for _, browser := range browsers {
		if browser.Online {
			ids = append(ids, browser.ID)
		}
	}
	return ids, err
}

func (b ownBrowser) ready(options chromium.Options) string {
	const windowless = `paired browser is running without a window. Give it a task on the admin page, or with: errand run "your goal"`
	switch {
	case b.Headless:
		return "A " + windowless
	case options.Headless:
		return "There is no display, so the " + windowless
	}
	return "A paired browser is open. Type a goal there, or press Alt+Shift+E on any page for the side panel."
}

// startPage reaches a secret address by way of a file, since other users of the machine can read a command line.
func startPage(hubURL, loginSecret, dir string) (string, error) {
	if loginSecret == "" {
		return hubURL + "/#/start", nil
	}
	path := filepath.Join(dir, "start.html")
	page := `<!doctype html><meta http-equiv="refresh" content="0; url=` + html.EscapeString(hubURL+"/#login="+loginSecret) + `">`
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return file.String(), os.WriteFile(path, []byte(page), 0o600)
}
