package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/config"
	"errand/hub"
	"errand/hub/api"
	"errand/hub/chromium"
	"errand/hub/client"
)

const pairingTimeout = time.Minute

// throwAway is a hub with one backend and a headless browser, of which nothing is left afterwards.
type throwAway struct {
	ModelURL      string        `name:"model-url" placeholder:"URL" help:"Score this model server, with a throw-away hub and a headless browser."`
	Model         string        `placeholder:"NAME" help:"With --model-url: the model. Default: the server's only one."`
	ModelKey      string        `placeholder:"KEY" help:"With --model-url: the server's key."`
	ContextTokens int           `placeholder:"N" help:"With --model-url: the context size. Default: what the server says."`
	Temperature   *float64      `placeholder:"T" help:"With --model-url: the temperature. Default: that of a new backend."`
	Thinking      *tasks.Switch `enum:"auto,on,off" placeholder:"WHEN" help:"With --model-url: whether the model thinks first: auto, on or off."`
	Hints         *tasks.Switch `enum:"auto,on,off" placeholder:"WHEN" help:"With --model-url: whether it gets the help that a weak model needs: auto, on or off."`
	Chromium      string        `placeholder:"PATH" help:"With --model-url: the browser program."`
}

func (t throwAway) withHub(ctx context.Context, use func(*client.Client) error) (err error) {
	backend, err := t.backend(ctx)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "errand-eval-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	running, err := hub.Start(ctx, config.Config{
		Folder: config.Folder{DataDir: dir}, Listen: "127.0.0.1:0", Discover: []string{"off"}, Patience: pairingTimeout,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Close()) }()
	caller := client.New(running.Contact)
	defer caller.Close()
	if err := caller.Do(ctx, http.MethodPost, "/backends", backend, nil); err != nil {
		return err
	}
	program, err := chromium.Find(ctx, t.Chromium)
	if err != nil {
		return err
	}
	browserDir, err := program.Folder(dir) // a snap has a temporary folder of its own, and cannot see dir
	if err != nil {
		return err
	}
	defer os.RemoveAll(browserDir)
	browser, err := startHeadless(ctx, caller, program, browserDir)
	if err != nil {
		return err
	}
	defer browser.Close()
	if err := awaitPairing(ctx, caller, browser); err != nil {
		return err
	}
	return use(caller)
}

func (t throwAway) backend(ctx context.Context) (api.NewBackend, error) {
	address, err := llm.NormalizeURL(t.ModelURL)
	if err != nil {
		return api.NewBackend{}, fmt.Errorf("--model-url: %w", err)
	}
	backend := api.NewBackend{Name: "Evaluated", URL: address, Model: t.Model, BackendOptions: api.BackendOptions{
		APIKey: &t.ModelKey, ContextTokens: &t.ContextTokens, Temperature: t.Temperature, Thinking: t.Thinking, Hints: t.Hints,
	}}
	if t.Model != "" {
		return backend, nil
	}
	server := llm.NewClient()
	defer server.Close()
	models, err := server.Models(ctx, llm.Backend{URL: address, APIKey: t.ModelKey})
	if err != nil {
		return backend, err
	}
	backend.Model, err = onlyModel(models)
	return backend, err
}

func startHeadless(ctx context.Context, hub *client.Client, program chromium.Program, dir string) (*chromium.Browser, error) {
	if program.Branded {
		return nil, errors.New("branded Chrome does not let a program load the extension; install Chromium, or name one with --chromium")
	}
	options := chromium.Options{Profile: filepath.Join(dir, "profile"), Extension: filepath.Join(dir, "extension"), Headless: true, Loopback: true}
	if err := hub.WriteExtension(ctx, options.Extension, api.NewPairing{Local: true}); err != nil {
		return nil, err
	}
	return program.Start(context.WithoutCancel(ctx), options) // an interrupted run still tidies up in it
}

func awaitPairing(ctx context.Context, hub *client.Client, browser *chromium.Browser) error {
	for deadline := time.Now().Add(pairingTimeout); time.Now().Before(deadline); {
		if paired, err := hub.PickBrowser(ctx, ""); err == nil && paired.Online {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-browser.Exited:
			return errors.Join(errors.New("the browser ended before it had paired"), err)
		case <-time.After(100 * time.Millisecond):
		}
	}
	return fmt.Errorf("the browser did not pair within %s", pairingTimeout)
}
