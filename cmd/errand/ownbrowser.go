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
	"strings"

	"github.com/gofrs/flock"

	"errand/config"
	"errand/hub/chromium"
	"errand/hub/client"
)

const loadUnpacked = `  1. Open chrome://extensions and switch on Developer mode.
  2. Press "Load unpacked" and choose %s
  3. Press Alt+Shift+E, or click Errand's icon under the puzzle piece, to open the side panel.`

type ownBrowser struct {
	Chromium string `help:"The browser program. Default: Chromium or Chrome, where they are usually installed." placeholder:"PATH"`
	Headless bool   `help:"Show no window, as on a machine with no display."`
}

// open runs the browser until the user closes it or ctx ends.
func (b ownBrowser) open(ctx context.Context, hub *client.Client, folder config.Folder, startURL string) error {
	program, err := chromium.Find(ctx, b.Chromium)
	if err != nil {
		return err
	}
	dir, err := folder.Path()
	if err != nil {
		return err
	}
	options := chromium.Options{
		Profile: filepath.Join(dir, "browser", "profile"), Extension: filepath.Join(dir, "browser", "extension"),
		Headless: b.Headless || !chromium.HasDisplay(),
	}
	if program.Branded && options.Headless {
		return errors.New("branded Chrome needs a window to load the extension; install Chromium, or name one with --chromium")
	}
	if err := os.MkdirAll(options.Profile, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "browser", "lock"))
	if locked, err := lock.TryLock(); !locked {
		return cmp.Or(err, fmt.Errorf("a browser is already running on the profile %s", options.Profile))
	}
	defer lock.Close()
	if err := hub.WriteOwnExtension(ctx, options.Extension, "Errand's browser"); err != nil {
		return err
	}
	if startURL != "" && !options.Headless {
		if options.URL, err = forwardTo(startURL, filepath.Join(dir, "browser", "start.html")); err != nil {
			return err
		}
	}
	if program.Branded {
		fmt.Printf("Google Chrome does not let a program load an extension. The first time, do it in the window that opens:\n"+loadUnpacked+"\n", options.Extension)
	}
	running, err := program.Start(ctx, options)
	if err != nil {
		return err
	}
	if options.Headless {
		fmt.Println("A paired browser is running without a window. Give it a task: errand run \"your goal\"")
	} else {
		fmt.Println("A paired browser is open. Click Errand's icon, under the puzzle piece, for the side panel.")
	}
	if err := <-running.Exited; err != nil && ctx.Err() == nil {
		return fmt.Errorf("%s ended: %w; is it already open on the profile %s?", program.Path, err, options.Profile)
	}
	return nil
}

// forwardTo writes a page that leads to a secret address, since other users of the machine can read a command line.
func forwardTo(address, path string) (string, error) {
	page := `<!doctype html><meta http-equiv="refresh" content="0; url=` + html.EscapeString(address) + `">`
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return file.String(), os.WriteFile(path, []byte(page), 0o600)
}
